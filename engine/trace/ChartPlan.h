#pragma once

#include "engine/trace/ChartSettings.h"
#include "engine/trace/Trace.h"

namespace stagelight::trace {

/// How one result is charted: the user's settings, with a sensible choice made wherever they say nothing.
/// Columns are indices, and -1 is none.
struct ChartPlan {
    ChartKind kind = ChartKind::Bar;
    int x = -1;
    std::vector<int> y; ///< Empty to count rows.
    int group = -1;
    int top = 0; ///< 0 for all.
    ChartOrder order = ChartOrder::Result;
    int bins = 0;
    std::string title;
    std::string xLabel; ///< For the axis of labels or positions, whichever way it lies.
    std::string yLabel;
    bool valueLabels = false;
    std::string palette;

    std::vector<bool> isNumeric; ///< For each column.
    bool hasDates = false;       ///< Column x holds only days of the calendar.
    std::string problem; ///< A sentence on a setting that the result does not fit, and that was passed over.

    /// Its marks are at numbers or dates along an axis, and not one to a label.
    bool hasPositions() const;
};

ChartPlan planChart(const Result &result, const ChartSettings &settings);

/// What a cell draws as: its number, or for a collection how many items it has, which it keeps as its number.
std::optional<double> measureOf(const Cell &cell);

/// "column 2" where it has no name.
std::string columnTitle(const Table &table, int column);
/// The way to name a column that lasts best through changes to the program.
ChartColumn referenceTo(const Table &table, int column);

} // namespace stagelight::trace
