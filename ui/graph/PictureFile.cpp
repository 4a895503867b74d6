#include "ui/graph/PictureFile.h"

#include <QApplication>
#include <QBuffer>
#include <QLoggingCategory>
#include <QPainter>
#include <QPdfWriter>
#include <QRegularExpression>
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

void writeSvg(const Picture &picture, const QString &title, QBuffer &output) {
    QSvgGenerator svg;
    svg.setOutputDevice(&output);
    svg.setResolution(pictureDotsPerInch);
    svg.setSize(wholeSize(picture.size));
    svg.setViewBox(QRect({}, wholeSize(picture.size)));
    svg.setTitle("title");
    svg.setDescription(QCoreApplication::applicationName());
    paintOn(svg, picture);
    // Some versions of Qt leave a title unescaped.
    const QString safeTitle =
        QString(title).remove(QRegularExpression(R"([\x00-\x1f\x{fffe}\x{ffff}])")).toHtmlEscaped();
    output.buffer().replace("<title>title</title>", "<title>" + safeTitle.toUtf8() + "</title>");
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

QImage pictureImage(const Picture &picture, qreal scale) {
    constexpr qreal mostPixels = 64e6;
    constexpr qreal longestSide = 32000;
    const auto [width, height] = std::pair(picture.size.width(), picture.size.height());
    scale =
        std::min({scale, std::sqrt(mostPixels / (width * height)), longestSide / std::max(width, height)});
    // With an alpha channel, text is not tinted to suit one screen's subpixels.
    QImage image(wholeSize(picture.size * scale), QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::white);
    paintOn(image, picture, scale);
    // A word processor then places it at the same size whatever the scale.
    constexpr qreal inchesPerMetre = 39.37;
    image.setDotsPerMeterX(qRound(pictureDotsPerInch * inchesPerMetre * scale));
    image.setDotsPerMeterY(image.dotsPerMeterX());
    return std::move(image).convertToFormat(QImage::Format_RGB32);
}

QByteArray pictureBytes(const Picture &picture, const QString &title, const QString &ending, qreal scale) {
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    if (ending == "svg") {
        writeSvg(picture, title, bytes);
    } else if (ending == "pdf") {
        writePdf(picture, title, bytes);
    } else {
        pictureImage(picture, scale).save(&bytes, "png");
    }
    return bytes.data();
}

HeadlessApplication::HeadlessApplication() {
    if (!QCoreApplication::instance()) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        // Qt's remarks on the desktop session, which this does not have, would bury a program's own errors.
        QLoggingCategory::setFilterRules("default.warning=false");
        application = std::make_unique<QApplication>(argumentCount, arguments.data());
    }
}

HeadlessApplication::~HeadlessApplication() = default;

} // namespace stagelight
