#include "ui/chart/drawing/SeriesLayout.h"

#include "ui/chart/drawing/ChartStyle.h"

#include <algorithm>
#include <array>
#include <map>

namespace stagelight {
namespace {

using SeriesKind = trace::Series::Kind;

/// The least distance between two positions.
double pitchOf(const trace::Series &series) {
    std::vector<double> sorted = series.positions;
    std::erase_if(sorted, [](double each) { return !std::isfinite(each); });
    std::ranges::sort(sorted);
    double pitch = HUGE_VAL;
    for (std::size_t index = 1; index < sorted.size(); ++index) {
        pitch =
            sorted[index] > sorted[index - 1] ? std::min(pitch, sorted[index] - sorted[index - 1]) : pitch;
    }
    return std::isfinite(pitch) ? pitch : 1;
}

SeriesLayout::Mark markOf(const trace::Series &series, std::size_t index, double pitch) {
    const auto positionAt = [&](std::size_t at) {
        return series.positions.empty()       ? static_cast<double>(at)
               : at < series.positions.size() ? series.positions[at]
                                              : NAN;
    };
    SeriesLayout::Mark mark{
        .index = index, .position = positionAt(index), .thickness = series.thickness.value_or(pitch)};
    if (series.kind == SeriesKind::Histogram) {
        mark.thickness = positionAt(index + 1) - mark.position;
        mark.position += mark.thickness / 2;
    }
    mark.base = series.bases.empty() ? 0 : series.bases[index % series.bases.size()];
    const bool isThere =
        std::isfinite(mark.position + mark.thickness) && std::isfinite(series.values[index] + mark.base);
    mark.end = isThere ? mark.base + series.values[index] : NAN;
    return mark;
}

} // namespace

bool SeriesLayout::isBars() const {
    return series->kind != SeriesKind::Line && series->kind != SeriesKind::Scatter;
}

bool SeriesLayout::hasFreeThickness() const {
    return isBars() && series->kind != SeriesKind::Histogram && !series->thickness;
}

std::vector<SeriesLayout> layOutSeries(const trace::Axes &axes) {
    std::vector<SeriesLayout> layouts;
    double pitch = HUGE_VAL;
    int lanes = 0;
    for (const trace::Series &series : axes.series) {
        SeriesLayout &layout = layouts.emplace_back(SeriesLayout{.series = &series});
        if (layout.hasFreeThickness()) {
            const bool isNamed = !(layout.isSideways() ? axes.y : axes.x).categories.empty();
            pitch = std::min(pitch, isNamed ? 1 : pitchOf(series));
            layout.lane = axes.stacked || !series.bases.empty() ? 0 : lanes++;
        }
    }
    // By position and sign, how high the stack is so far.
    std::map<std::pair<double, bool>, double> stacks;
    for (SeriesLayout &layout : layouts) {
        const bool isFree = layout.hasFreeThickness();
        layout.lanes = isFree ? std::max(lanes, 1) : 1;
        for (std::size_t index = 0; index < layout.series->values.size(); ++index) {
            SeriesLayout::Mark &mark =
                layout.marks.emplace_back(markOf(*layout.series, index, isFree ? pitch : 0));
            if (axes.stacked && layout.isBars() && !std::isnan(mark.end)) {
                const double value = layout.series->values[index];
                double &height = stacks[{mark.position, value < 0}];
                mark.base += height;
                mark.end += height;
                height += value;
            }
        }
    }
    return layouts;
}

AxisExtent extentOf(const std::vector<SeriesLayout> &layouts, const trace::Axis &axis,
                    Qt::Orientation direction) {
    AxisExtent extent{.isTight = true};
    const auto add = [&](double number) { extent.add(axis.logarithmic && number <= 0 ? NAN : number); };
    for (const SeriesLayout &layout : layouts) {
        const bool holdsValues = (direction == Qt::Horizontal) == layout.isSideways();
        extent.holdsBars |= holdsValues && layout.isBars();
        extent.isTight &= !holdsValues && layout.hasFreeThickness();
        for (const SeriesLayout::Mark &mark : layout.marks) {
            const double middle = holdsValues ? mark.end : mark.position;
            if (!std::isfinite(middle)) {
                continue;
            }
            const bool isBin = !holdsValues && layout.series->kind == SeriesKind::Histogram;
            const double telling = isBin ? middle - mark.thickness / 2 : middle;
            extent.isWhole &= telling == std::floor(telling) || (isBin && mark.thickness == 1);
            add(holdsValues ? middle : middle - mark.thickness / 2);
            add(!holdsValues ? middle + mark.thickness / 2 : layout.isBars() ? mark.base : middle);
        }
    }
    if (!axis.categories.empty()) {
        add(-0.5);
        add(static_cast<double>(axis.categories.size()) - 0.5);
        extent.isTight |= axis.categories.size() < 30;
    }
    return extent;
}

QPen linePen(const trace::Series &series, const QColor &colour) {
    constexpr std::array styles{Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine};
    const qreal usual = series.values.size() > 1000 ? 1 : series.values.size() > 150 ? 1.5 : 2.25;
    const qreal width =
        series.strokeWidth ? std::clamp(*series.strokeWidth * chartPixelsPerPoint, 0.1, 40.0) : usual;
    const Qt::PenStyle style = styles.at(static_cast<std::size_t>(series.stroke));
    return {colour, width, style, style == Qt::SolidLine ? Qt::RoundCap : Qt::FlatCap, Qt::RoundJoin};
}

} // namespace stagelight
