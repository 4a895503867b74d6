#pragma once

#include <QColor>
#include <QFont>
#include <QRectF>

class QPainter;

/// The few strokes that every view is made of. Each leaves the painter as it found it.
namespace stagelight {

/// A rounded box. The outline, if any, lies inside it.
void paintBox(QPainter &painter, const QRectF &box, qreal radius, const QColor &fill,
              const QColor &outline = {}, qreal outlineWidth = 1, Qt::PenStyle outlineStyle = Qt::SolidLine);

/// One line of plain text, centred vertically in the box and cut with … where it does not fit.
void paintText(QPainter &painter, const QRectF &box, const QString &text, const QFont &font,
               const QColor &colour, Qt::Alignment horizontal = Qt::AlignLeft);

/// The width that paintText needs to show all of the text.
qreal textWidth(const QString &text, const QFont &font);

/// Plain text from the top left of the box, wrapped to its width.
void paintParagraph(QPainter &painter, const QRectF &box, const QString &text, const QFont &font,
                    const QColor &colour);
/// The room that paintParagraph takes. A word that is too long makes it wider than `width`.
QSizeF paragraphSize(const QString &text, const QFont &font, qreal width);

} // namespace stagelight
