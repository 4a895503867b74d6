#include "ui/theme/Painting.h"

#include "ui/theme/Shaping.h"

#include <QFontMetricsF>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace stagelight {
namespace {

/// Control characters become their pictures, such as ␊: they would break the line, and XML forbids them.
QString visibleLine(QString text) {
    constexpr char16_t firstControlPicture = 0x2400;
    for (QChar &character : text) {
        if (character < u' ') {
            character = QChar(firstControlPicture + character.unicode());
        } else if (character.unicode() >= 0xfffe) {
            character = QChar::ReplacementCharacter;
        }
    }
    return text;
}

QString visibleLines(const QString &text) {
    QStringList lines = text.split(u'\n');
    std::ranges::transform(lines, lines.begin(), visibleLine);
    return lines.join(u'\n');
}

} // namespace

void paintBox(QPainter &painter, const QRectF &box, qreal radius, const QColor &fill, const QColor &outline,
              qreal outlineWidth, Qt::PenStyle outlineStyle) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(fill.isValid() ? QBrush(fill) : QBrush());
    painter.setPen(outline.isValid() ? QPen(outline, outlineWidth, outlineStyle) : QPen(Qt::NoPen));
    const qreal inset = outline.isValid() ? outlineWidth / 2 : 0;
    painter.drawRoundedRect(box.adjusted(inset, inset, -inset, -inset), radius - inset, radius - inset);
    painter.restore();
}

void paintText(QPainter &painter, const QRectF &box, const QString &text, const QFont &font,
               const QColor &colour, Qt::Alignment horizontal) {
    const QFont shaped = shapedFor(text, font);
    const QFontMetricsF metrics(shaped);
    QString line = visibleLine(text);
    qreal width = metrics.horizontalAdvance(line);
    if (width > box.width() + 0.5) {
        line = metrics.elidedText(line, Qt::ElideRight, box.width());
        width = metrics.horizontalAdvance(line);
    }
    qreal x = box.left();
    if (horizontal.testFlag(Qt::AlignHCenter)) {
        x += (box.width() - width) / 2;
    } else if (horizontal.testFlag(Qt::AlignRight)) {
        x += box.width() - width;
    }
    painter.save();
    painter.setFont(shaped);
    painter.setPen(colour);
    // Centring the capitals looks right in any font; centring ascent and descent does not.
    painter.drawText(QPointF(x, std::floor(box.center().y() + metrics.capHeight() / 2)), line);
    painter.restore();
}

void paintParagraph(QPainter &painter, const QRectF &box, const QString &text, const QFont &font,
                    const QColor &colour) {
    painter.save();
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(box, Qt::TextWordWrap | Qt::TextDontClip, visibleLines(text));
    painter.restore();
}

QSizeF paragraphSize(const QString &text, const QFont &font, qreal width) {
    const QRectF taken =
        QFontMetricsF(font).boundingRect({0, 0, width, 0}, Qt::TextWordWrap, visibleLines(text));
    return {taken.width(), std::ceil(taken.height())};
}

qreal textWidth(const QString &text, const QFont &font) {
    return std::ceil(QFontMetricsF(shapedFor(text, font)).horizontalAdvance(visibleLine(text)));
}

} // namespace stagelight
