#pragma once

#include "engine/trace/Figure.h"

#include <QColor>
#include <QPainterPath>
#include <QPen>

class QPainter;

/// Paints bars, lines, points and slices that have their places already. Qt Charts draws them; but it makes
/// an item of each, so a crowd is reduced to what the pixels can show and painted in one go.
namespace stagelight {

struct BarMark {
    QRectF box;
    QColor colour;
    QColor edge; ///< Invalid for none.
};

struct PointMark {
    QPointF centre;
    qreal radius = 0;
    QColor colour;
};

struct SliceMark {
    double share = 0;
    double offset = 0;
    QColor colour;
};

void paintBars(QPainter &painter, const std::vector<BarMark> &bars, Qt::Orientation direction);
/// A point that is not finite leaves a gap. The line is cut at `plot`, since SVG files get no clipping from
/// Qt.
void paintLine(QPainter &painter, const QPolygonF &points, const QPen &pen, const QRectF &plot);
void paintPoints(QPainter &painter, const std::vector<PointMark> &points, trace::Series::Marker marker,
                 const QColor &edge);
/// Clockwise from `start`, in degrees from north.
void paintSlices(QPainter &painter, const std::vector<SliceMark> &slices, const QRectF &circle, qreal start,
                 const QColor &edge);

QPainterPath markerShape(trace::Series::Marker marker, QPointF centre, qreal radius);

} // namespace stagelight
