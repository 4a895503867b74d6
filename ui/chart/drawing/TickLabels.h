#pragma once

#include "ui/chart/drawing/AxisScale.h"

#include <QColor>
#include <QRectF>
#include <QStringList>

class QPainter;

namespace stagelight {

struct Theme;

/// The ticks of one axis, with their labels wrapped, turned, cut or thinned out until they fit.
class TickLabels {
public:
    TickLabels() = default;
    /// For an axis that is `length` long, with at most `depth` to spare across it.
    TickLabels(const trace::Axis &axis, const AxisScale &scale, Qt::Orientation direction, qreal length,
               qreal depth);

    /// How much room they take across the axis.
    qreal depth() const { return used; }
    /// How far the last of them reaches past the end of a horizontal axis.
    qreal overhang() const;
    /// From 0 to 1 along the axis.
    std::vector<double> shares() const;
    /// Beside `plot` and within `bounds`.
    void paint(QPainter &painter, const QRectF &plot, const QRectF &bounds, const Theme &theme) const;

private:
    struct Label {
        double share = 0;
        QStringList lines;
    };

    void take(const AxisScale &scale, double count);
    void wrap(qreal width, int mostLines);
    /// Labels that would be alike with their ends cut off lose their middles instead.
    void keepApart(qreal width);
    qreal widest() const;
    qreal closestGap() const;
    void fitBelow(const trace::Axis &axis, const AxisScale &scale, qreal depth);
    void paintTurned(QPainter &painter, QPointF anchor, const QString &text, const QRectF &bounds,
                     const QColor &ink) const;

    std::vector<Label> labels;
    Qt::Orientation direction = Qt::Horizontal;
    qreal length = 0;
    qreal used = 0;
    qreal angle = 0;
    bool areNames = false;
};

} // namespace stagelight
