#include "ui/window/PictureFile.h"

#include "ui/document/DiskFiles.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

#include <cmath>

namespace stagelight {
namespace {

constexpr int pictureDotsPerInch = 96;

QSize wholeSize(QSizeF size) {
    return {qCeil(size.width()), qCeil(size.height())};
}

void paintOn(QPaintDevice &device, const Picture &picture, qreal scale = 1) {
    QPainter painter(&device);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    painter.scale(scale, scale);
    painter.fillRect(QRect({}, wholeSize(picture.size)), Qt::white);
    picture.paint(painter);
}

void writePng(const Picture &picture, QIODevice &output) {
    // Twice the size on screen, so that it is sharp on a slide, unless that would be enormous.
    constexpr qreal mostPixels = 64e6;
    constexpr qreal longestSide = 32000;
    const auto [width, height] = std::pair(picture.size.width(), picture.size.height());
    const qreal scale =
        std::min({2.0, std::sqrt(mostPixels / (width * height)), longestSide / std::max(width, height)});
    // With an alpha channel, text is not tinted to suit one screen's subpixels.
    QImage image(wholeSize(picture.size * scale), QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::white);
    paintOn(image, picture, scale);
    image.convertToFormat(QImage::Format_RGB32).save(&output, "png");
}

void writeSvg(const Picture &picture, const QString &title, QBuffer &output) {
    QSvgGenerator svg;
    svg.setOutputDevice(&output);
    svg.setResolution(pictureDotsPerInch);
    svg.setSize(wholeSize(picture.size));
    svg.setViewBox(QRect({}, wholeSize(picture.size)));
    svg.setTitle(title);
    svg.setDescription(QCoreApplication::applicationName());
    paintOn(svg, picture);
    // Qt names only the first family, and the reader may not have it.
    output.buffer()
        .replace(R"(font-family="Inter")", R"(font-family="Inter, Segoe UI, Helvetica, sans-serif")")
        .replace(
            R"(font-family="JetBrains Mono")",
            R"(style="font-variant-ligatures:none" font-family="JetBrains Mono, Menlo, Consolas, monospace")");
}

void writePdf(const Picture &picture, const QString &title, QIODevice &output) {
    QPdfWriter pdf(&output);
    pdf.setTitle(title);
    pdf.setCreator(QCoreApplication::applicationName());
    pdf.setResolution(pictureDotsPerInch);
    pdf.setPageSize(QPageSize(wholeSize(picture.size * 72 / pictureDotsPerInch), {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    paintOn(pdf, picture);
}

} // namespace

void writePicture(const Picture &picture, const QString &title, const QString &path) {
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    if (path.endsWith(".svg", Qt::CaseInsensitive)) {
        writeSvg(picture, title, bytes);
    } else if (path.endsWith(".pdf", Qt::CaseInsensitive)) {
        writePdf(picture, title, bytes);
    } else {
        writePng(picture, bytes);
    }
    writeWholeFile(path, bytes.data());
}

} // namespace stagelight
