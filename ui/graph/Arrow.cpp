#include "ui/graph/Arrow.h"

#include <QPainter>

namespace stagelight {
namespace {

/// The path up to `length` along it, as a polyline. QPainterPath cannot be cut.
QPolygonF leadingPart(const QPainterPath &path, qreal length) {
    constexpr qreal smoothness = 8;
    QPolygonF points = path.toSubpathPolygons(QTransform::fromScale(smoothness, smoothness)).value(0);
    points = QTransform::fromScale(1 / smoothness, 1 / smoothness).map(points);
    for (qsizetype at = 1; at < points.size(); ++at) {
        const QLineF piece(points[at - 1], points[at]);
        if (piece.length() >= length) {
            points[at] = piece.pointAt(length / piece.length());
            points.resize(at + 1);
        }
        length -= piece.length();
    }
    return points;
}

} // namespace

void paintArrow(QPainter &painter, const QPainterPath &path, const QColor &colour, qreal width,
                Qt::PenStyle style) {
    const qreal length = path.length();
    if (length < 1) {
        return;
    }
    const qreal headLength = std::min(5 + 1.4 * width, 0.8 * length);
    const QPolygonF shaft = leadingPart(path, length - headLength);
    const QPointF tip = path.currentPosition();
    const QPointF along = tip - shaft.last();
    const QPointF across = QPointF(-along.y(), along.x()) * 0.6;

    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour, width, style, Qt::FlatCap, Qt::RoundJoin));
    painter.drawPolyline(shaft);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    // The head starts a little before the shaft ends, or a seam would show.
    const QPointF base = shaft.last() - along * 0.05;
    painter.drawPolygon(QPolygonF({tip, base + across, base - across}));
    painter.restore();
}

QPainterPath curveBetween(QPointF from, QPointF to, Qt::Orientation direction) {
    const QPointF half = (to - from) / 2;
    const QPointF pull = direction == Qt::Horizontal ? QPointF(half.x(), 0) : QPointF(0, half.y());
    QPainterPath path(from);
    path.cubicTo(from + pull, to - pull, to);
    return path;
}

} // namespace stagelight
