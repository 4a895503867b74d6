#pragma once

#include "ui/chart/drawing/AxisScale.h"

#include <QPen>

namespace stagelight {

/// Where the marks of one series lie in the data's own units, once bars have been stacked or set side by
/// side.
struct SeriesLayout {
    struct Mark {
        std::size_t index = 0; ///< In the series.
        double position = 0;
        double thickness = 0; ///< Of a bar, or of the group that it is in.
        double base = 0;
        double end = 0; ///< NaN for a gap.
    };

    const trace::Series *series = nullptr;
    std::vector<Mark> marks;
    int lane = 0; ///< Its place in each group of bars.
    int lanes = 1;

    bool isBars() const;
    bool isSideways() const { return series->kind == trace::Series::Kind::HorizontalBars; }
    /// Its bars may be as thin as looks best.
    bool hasFreeThickness() const;
};

std::vector<SeriesLayout> layOutSeries(const trace::Axes &axes);
/// What the x or the y axis has to hold.
AxisExtent extentOf(const std::vector<SeriesLayout> &layouts, const trace::Axis &axis,
                    Qt::Orientation direction);

QPen linePen(const trace::Series &series, const QColor &colour);

} // namespace stagelight
