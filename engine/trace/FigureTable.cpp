#include "engine/trace/FigureTable.h"

#include "engine/trace/Cells.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace stagelight::trace {
namespace {

const Axis &positionAxisOf(const Axes &axes, const Series &series) {
    return series.kind == Series::Kind::HorizontalBars ? axes.y : axes.x;
}

Cell positionCell(const Axis &axis, const Series &series, std::size_t index) {
    const double position =
        index < series.positions.size() ? series.positions[index] : static_cast<double>(index);
    if (series.kind == Series::Kind::Histogram && index + 1 < series.positions.size()) {
        return cellOfText(fmt::format("{:.6g} to {:.6g}", position, series.positions[index + 1]));
    }
    if (axis.ticks) {
        const auto tick = std::ranges::find_if(
            *axis.ticks, [&](const Axis::Tick &each) { return std::abs(each.position - position) < 0.5; });
        if (tick != axis.ticks->end() && !tick->label.empty() && series.kind != Series::Kind::Scatter) {
            return cellOfText(tick->label);
        }
    }
    const double whole = std::round(position);
    return whole >= 0 && whole < static_cast<double>(axis.categories.size())
               ? cellOfText(axis.categories[static_cast<std::size_t>(whole)])
               : cellOfNumber(position);
}

} // namespace

std::string titleOf(const Figure &figure) {
    const auto titled =
        std::ranges::find_if(figure.axes, [](const Axes &axes) { return !axes.title.empty(); });
    return figure.title.empty() && titled != figure.axes.end() ? titled->title : figure.title;
}

Table tableOf(const Figure &figure) {
    std::vector<std::pair<const Axes *, const Series *>> all;
    for (const Axes &axes : figure.axes) {
        for (const Series &series : axes.series) {
            all.emplace_back(&axes, &series);
        }
    }
    Table table{.columns = {"label", "value"}};
    if (figure.axes.size() == 1 && !all.empty()) {
        const Axes &axes = figure.axes.front();
        const Axis &positions = positionAxisOf(axes, *all.front().second);
        const Axis &values = &positions == &axes.x ? axes.y : axes.x;
        table.columns = {positions.label.empty() ? "label" : positions.label,
                         values.label.empty() ? "value" : values.label};
    }
    if (all.size() > 1) {
        table.columns.insert(table.columns.begin(), "series");
    }
    int number = 0;
    for (const auto &[axes, series] : all) {
        const std::string numbered = std::to_string(++number);
        const std::string &name = !series->name.empty()                              ? series->name
                                  : axes->series.size() == 1 && !axes->title.empty() ? axes->title
                                                                                     : numbered;
        for (std::size_t index = 0; index < series->values.size(); ++index) {
            std::vector<Cell> &row = table.rows.emplace_back();
            if (all.size() > 1) {
                row.push_back(cellOfText(name));
            }
            row.push_back(positionCell(positionAxisOf(*axes, *series), *series, index));
            row.push_back(cellOfNumber(series->values[index]));
        }
    }
    table.rowCount = std::ssize(table.rows);
    return table;
}

} // namespace stagelight::trace
