#pragma once

#include <QColor>
#include <QPainterPath>

class QPainter;

namespace stagelight {

constexpr qreal narrowArrowWidth = 1.5;
constexpr qreal wideArrowWidth = 3;

/// Strokes the path and ends it in a head whose tip is the path's last point.
void paintArrow(QPainter &painter, const QPainterPath &path, const QColor &colour,
                qreal width = narrowArrowWidth, Qt::PenStyle style = Qt::SolidLine);

/// An S-curve that leaves and arrives along the given direction: for arrows and ribbons.
QPainterPath curveBetween(QPointF from, QPointF to, Qt::Orientation direction);

} // namespace stagelight
