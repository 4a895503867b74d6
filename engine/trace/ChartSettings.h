#pragma once

#include "engine/syntax/Diagnostic.h"

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace stagelight::trace {

enum class ChartKind : std::uint8_t { Bar, HorizontalBar, GroupedBar, Line, Scatter, Pie, Histogram };
enum class ChartOrder : std::uint8_t { Result, Descending, Ascending, Label };

/// As a comment and the command line spell them, in the order of the enumerations.
constexpr std::array<std::string_view, 7> chartKindNames{
    "bar", "horizontal-bar", "grouped-bar", "line", "scatter", "pie", "histogram"};
constexpr std::array<std::string_view, 4> chartOrderNames{"result", "descending", "ascending", "label"};
constexpr int mostChartBins = 1000;

/// A column by its name, or else by its number from 1. Number 0 is no column.
struct ChartColumn {
    int number = 0;
    std::string name;
    bool operator==(const ChartColumn &) const = default;
};

/// What the user chose for a result's chart. Whatever is absent is chosen from the result.
struct ChartSettings {
    std::optional<ChartKind> kind;
    std::optional<ChartColumn> x; ///< Labels or positions. No column means the row's number.
    std::vector<ChartColumn> y;   ///< Values. No column means the count of rows.
    std::optional<ChartColumn> group;
    std::optional<int> top; ///< 0 for all.
    std::optional<ChartOrder> order;
    std::optional<int> bins; ///< 0 for round ones.
    std::optional<std::string> title;
    std::optional<std::string> xLabel;
    std::optional<std::string> yLabel;
    std::optional<bool> valueLabels;
    std::optional<std::string> palette;
    int action = 1; ///< Which of its statement's actions it is for.
    bool operator==(const ChartSettings &) const = default;
};

struct ReadSettings {
    ChartSettings settings;          ///< All that could be read.
    std::optional<Diagnostic> error; ///< The first part that could not. Its span is within the text given.
};

/// Reads what follows `chart:`, such as `bar top=10 title="Top words"`.
ReadSettings readChartSettings(std::string_view text);
/// One line, which reads back as the same settings.
std::string writeChartSettings(const ChartSettings &settings);

} // namespace stagelight::trace
