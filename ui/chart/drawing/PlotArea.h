#pragma once

#include "ui/chart/drawing/DrawnMark.h"
#include "ui/chart/drawing/SeriesLayout.h"

class QPainter;

namespace stagelight {

struct Theme;

/// The rectangle between a pair of axes, and the marks in it. It refers to the axes.
class PlotArea {
public:
    PlotArea(const trace::Axes &axes, const QRectF &plot, const AxisScale &x, const AxisScale &y);

    void paintSeries(QPainter &painter, const SeriesLayout &layout, const Theme &theme);
    /// Over all the series: values, as far as they stay clear of one another, and annotations.
    void paintLabels(QPainter &painter, const QRectF &bounds, const Theme &theme) const;

    std::size_t markCount() const { return placed.size(); }
    std::optional<std::size_t> markAt(QPointF point) const;
    DrawnMark describe(std::size_t mark) const;

private:
    struct Placed {
        const trace::Series *series = nullptr;
        std::size_t index = 0;
        double position = 0;
        QRectF box;
        QPointF outward; ///< From a bar's base to its end, of length 1. Null for a point.
        bool isPale = false;
    };

    QPointF pointAt(double across, double up) const;
    std::optional<Placed> placeBar(const SeriesLayout &layout, const SeriesLayout::Mark &mark) const;
    void paintBarSeries(QPainter &painter, const SeriesLayout &layout, const std::vector<QColor> &colours,
                        const Theme &theme);
    void paintPointSeries(QPainter &painter, const SeriesLayout &layout, const std::vector<QColor> &colours,
                          const Theme &theme);

    const trace::Axes *axes;
    QRectF plot;
    AxisScale x;
    AxisScale y;
    std::vector<Placed> placed;
};

/// Whether bars rest on one another, so that their values go inside them.
bool hasStackedBars(const trace::Axes &axes);

} // namespace stagelight
