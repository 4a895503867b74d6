#include "ui/chart/drawing/AxesPainting.h"

#include "ui/chart/drawing/ChartStyle.h"
#include "ui/chart/drawing/Legend.h"
#include "ui/chart/drawing/PlotArea.h"
#include "ui/chart/drawing/TickLabels.h"
#include "ui/theme/Painting.h"

#include <QPainter>

#include <memory>

namespace stagelight {
namespace {

constexpr qreal axisTitleDepth = 26;

/// The share of an axis to keep free past the outermost marks, for their labels if they have any.
double axisMargin(const trace::Axes &axes, const std::vector<SeriesLayout> &layouts, const AxisExtent &extent,
                  Qt::Orientation direction, qreal length) {
    const bool isLabelled = std::ranges::any_of(layouts, [&](const SeriesLayout &each) {
        const bool holdsValues = (direction == Qt::Horizontal) == each.isSideways();
        return holdsValues &&
               ((each.series->valueLabels && !hasStackedBars(axes)) || !axes.annotations.empty());
    });
    const qreal widest = std::max(textWidth(briefNumber(extent.low), chartValueFont()),
                                  textWidth(briefNumber(extent.high), chartValueFont()));
    const qreal room = direction == Qt::Vertical ? 26 : std::max(widest, 28.0) + 16;
    return std::clamp(isLabelled ? room / length : 0, direction == Qt::Vertical ? 0.05 : 0.03, 0.3);
}

/// Sharp at the screen's own scale.
void paintRule(QPainter &painter, const QRectF &plot, Qt::Orientation axis, double share,
               const QColor &colour) {
    painter.fillRect(
        axis == Qt::Horizontal
            ? QRectF(std::round(plot.left() + share * plot.width()) - 1, plot.top(), 1, plot.height())
            : QRectF(plot.left(), std::round(plot.bottom() - share * plot.height()), plot.width(), 1),
        colour);
}

void paintAxisTitles(QPainter &painter, const trace::Axes &axes, const QRectF &room, const QRectF &plot,
                     const Theme &theme) {
    if (!axes.x.label.empty()) {
        paintText(painter, {plot.left(), room.bottom() - chartLineHeight, plot.width(), chartLineHeight},
                  chartText(axes.x.label), chartAxisFont(), theme.muted, Qt::AlignHCenter);
    }
    if (!axes.y.label.empty()) {
        painter.save();
        painter.translate(room.left(), plot.bottom());
        painter.rotate(-90);
        paintText(painter, {0, 0, plot.height(), chartLineHeight}, chartText(axes.y.label), chartAxisFont(),
                  theme.muted, Qt::AlignHCenter);
        painter.restore();
    }
}

} // namespace

DrawnMarks paintAxes(QPainter &painter, QRectF room, const trace::Axes &axes, const Theme &theme) {
    paintLegend(painter, room, axes, theme);
    const std::vector<SeriesLayout> layouts = layOutSeries(axes);
    const AxisExtent across = extentOf(layouts, axes.x, Qt::Horizontal);
    const AxisExtent up = extentOf(layouts, axes.y, Qt::Vertical);
    const QRectF inner = room.adjusted(axes.y.label.empty() ? 0 : axisTitleDepth, 6, 0,
                                       axes.x.label.empty() ? 0 : -axisTitleDepth);
    if (inner.width() < 40 || inner.height() < 30) {
        return {};
    }

    // Each axis's labels take room from the other, so they are fitted twice.
    QRectF plot = inner;
    AxisScale x(axes.x, across, 0);
    AxisScale y(axes.y, up, 0);
    TickLabels below;
    TickLabels beside;
    for (int pass = 0; pass < 2; ++pass) {
        y = AxisScale(axes.y, up, axisMargin(axes, layouts, up, Qt::Vertical, plot.height()));
        beside = TickLabels(axes.y, y, Qt::Vertical, plot.height(), inner.width() * 0.34);
        plot.setLeft(std::round(inner.left() + beside.depth()));
        x = AxisScale(axes.x, across, axisMargin(axes, layouts, across, Qt::Horizontal, plot.width()));
        below = TickLabels(axes.x, x, Qt::Horizontal, plot.width(), std::min(inner.height() * 0.32, 130.0));
        plot.setBottom(std::round(inner.bottom() - below.depth()));
        plot.setRight(std::round(
            std::min(plot.right(), inner.right() - std::min(below.overhang(), inner.width() / 5))));
    }

    const bool isSideways = across.holdsBars;
    const QColor gridColour = blend(theme.border, theme.card, theme.isDark ? 0.1 : 0.3);
    const bool isScatter = std::ranges::any_of(
        axes.series, [](const auto &each) { return each.kind == trace::Series::Kind::Scatter; });
    for (const double share :
         axes.x.grid.value_or(isSideways || isScatter) ? below.shares() : std::vector<double>()) {
        paintRule(painter, plot, Qt::Horizontal, share, gridColour);
    }
    for (const double share : axes.y.grid.value_or(!isSideways) ? beside.shares() : std::vector<double>()) {
        paintRule(painter, plot, Qt::Vertical, share, gridColour);
    }
    if (!isSideways && !up.holdsBars) {
        paintRule(painter, plot, Qt::Vertical, 0, theme.faint);
    }
    if (!isSideways && (!up.holdsBars || !x.isNamed())) {
        for (const double share : below.shares()) {
            paintRule(painter, {plot.bottomLeft(), QSizeF(plot.width(), 4)}, Qt::Horizontal, share,
                      theme.faint);
        }
    }

    auto area = std::make_shared<PlotArea>(axes, plot, x, y);
    for (const SeriesLayout &layout : layouts) {
        area->paintSeries(painter, layout, theme);
    }
    if (const AxisScale &values = isSideways ? x : y; isSideways || up.holdsBars) {
        paintRule(painter, plot, isSideways ? Qt::Horizontal : Qt::Vertical,
                  values.holds(0) ? values.shareOf(0) : 0, theme.faint);
    }
    area->paintLabels(painter, room, theme);
    below.paint(painter, plot, room, theme);
    beside.paint(painter, plot, room, theme);
    paintAxisTitles(painter, axes, room, plot, theme);
    return {plot.adjusted(-8, -8, 8, 8), area->markCount(), std::bind_front(&PlotArea::markAt, area),
            std::bind_front(&PlotArea::describe, area)};
}

} // namespace stagelight
