#include "engine/trace/ResultFigure.h"

#include "engine/trace/Bins.h"
#include "engine/trace/Cells.h"
#include "engine/trace/Palettes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <unordered_map>

namespace stagelight::trace {
namespace {

constexpr std::size_t mostChartGroups = 12;

std::string withCommas(std::size_t count) {
    return fmt::to_string(fmt::group_digits(count));
}

std::string labelOf(const Cell &cell) {
    return cell.kind == Cell::Kind::Missing ? "(missing)" : cell.text;
}

std::string hexColour(Rgb colour) {
    return fmt::format("#{:06x}", colour);
}

class FigureMaker {
public:
    FigureMaker(const Result &result, const ChartPlan &plan)
        : result(result), table(result.table), plan(plan) {}

    Figure make() {
        if (table.rows.empty() || table.columns.empty()) {
            return {.title = plan.title, .note = "The result is empty."};
        }
        if (plan.kind == ChartKind::Histogram && plan.y.empty()) {
            return {.title = plan.title, .note = "A histogram needs a column of numbers."};
        }
        noteSource();
        nameSeries();
        gatherEntries();
        if (plan.kind == ChartKind::Histogram) {
            fillBins();
        } else {
            keepTop();
            arrange();
            fillSeries();
        }
        dress();
        return {.note = fmt::format("{}", fmt::join(notes, " ")), .axes = {std::move(axes)}};
    }

private:
    /// One label or position, with a value for each series.
    struct Entry {
        std::string label;
        double position = NAN;
        std::vector<double> values;
        double total = 0;
    };

    void noteSource() {
        if (result.isGlimpse) {
            notes.push_back(fmt::format("Only the {} rows that were shown.", withCommas(table.rows.size())));
        } else if (table.rowCount > std::ssize(table.rows)) {
            notes.push_back(fmt::format("From the first {} of {} rows.", withCommas(table.rows.size()),
                                        withCommas(table.rowCount)));
        }
    }

    void nameSeries() {
        if (plan.group < 0) {
            for (const int column : plan.y) {
                axes.series.push_back({.name = columnTitle(table, column)});
            }
            axes.series.resize(std::max<std::size_t>(plan.y.size(), 1));
            if (plan.y.size() == 1) {
                axes.series.front().name = table.columns[plan.y.front()];
            }
            return;
        }
        std::map<std::string, std::size_t> sizes;
        for (const std::vector<Cell> &row : table.rows) {
            ++sizes[labelOf(row[plan.group])];
        }
        std::vector<std::pair<std::string, std::size_t>> groups(sizes.begin(), sizes.end());
        if (groups.size() > mostChartGroups) {
            notes.push_back(fmt::format("The {} groups with most rows, of {}.", mostChartGroups,
                                        withCommas(groups.size())));
            std::ranges::stable_sort(groups, std::greater(), [](const auto &each) { return each.second; });
            groups.resize(mostChartGroups);
        }
        std::ranges::sort(groups, {}, [](const auto &each) {
            return std::pair(numberIn(each.first), std::string_view(each.first));
        });
        for (const auto &[name, size] : groups) {
            seriesOfGroup.emplace(name, axes.series.size());
            axes.series.push_back({.name = name.empty() ? "(empty)" : name});
        }
        axes.legendTitle = table.columns[plan.group];
    }

    /// Nothing for a row of a group that is not drawn.
    std::optional<Entry> entryOf(std::size_t index) const {
        const std::vector<Cell> &row = table.rows[index];
        Entry entry{.values = std::vector<double>(axes.series.size(), NAN)};
        const auto group =
            plan.group < 0 ? seriesOfGroup.end() : seriesOfGroup.find(labelOf(row[plan.group]));
        if (plan.group >= 0 && group == seriesOfGroup.end()) {
            return std::nullopt;
        }
        const std::size_t first = plan.group < 0 ? 0 : group->second;
        entry.values[first] = 1;
        for (std::size_t each = 0; each < plan.y.size(); ++each) {
            entry.values[first + each] = measureOf(row[plan.y[each]]).value_or(NAN);
        }
        entry.label = plan.x < 0 ? std::to_string(index + 1) : labelOf(row[plan.x]);
        entry.position =
            plan.x < 0 ? static_cast<double>(index + 1)
                       : (plan.hasDates ? daysIn(row[plan.x].text) : measureOf(row[plan.x])).value_or(NAN);
        return entry;
    }

    /// Rows with one label stay apart, unless they are being counted or spread over groups.
    void gatherEntries() {
        const bool merges =
            plan.y.empty() || (plan.group >= 0 && plan.kind != ChartKind::Scatter && !plan.hasPositions());
        std::unordered_map<std::string, std::size_t> indexOfLabel;
        std::size_t unusable = 0;
        bool hasAdded = false;
        for (std::size_t index = 0; index < table.rows.size(); ++index) {
            std::optional<Entry> entry = entryOf(index);
            if (!entry) {
                continue;
            }
            const bool isPie = plan.kind == ChartKind::Pie;
            const bool lacksValue = std::ranges::all_of(
                entry->values, [&](double value) { return std::isnan(value) || (isPie && value < 0); });
            const bool lacksPosition = plan.hasPositions() && std::isnan(entry->position);
            unusable += lacksValue || lacksPosition ? 1 : 0;
            if (lacksPosition || (lacksValue && (isPie || plan.group >= 0))) {
                continue;
            }
            const std::size_t place =
                merges ? indexOfLabel.try_emplace(entry->label, entries.size()).first->second
                       : entries.size();
            if (place == entries.size()) {
                entries.push_back(std::move(*entry));
                continue;
            }
            for (std::size_t series = 0; series < axes.series.size(); ++series) {
                double &sum = entries[place].values[series];
                if (const double value = entry->values[series]; !std::isnan(value)) {
                    hasAdded |= !std::isnan(sum) && !plan.y.empty();
                    sum = std::isnan(sum) ? value : sum + value;
                }
            }
        }
        if (hasAdded) {
            notes.emplace_back("Rows with the same label and group are added up.");
        }
        if (unusable > 0) {
            notes.push_back(fmt::format("{} {} no number{} to draw.", withCommas(unusable),
                                        unusable == 1 ? "row has" : "rows have",
                                        plan.kind == ChartKind::Pie ? " above zero" : ""));
        }
    }

    void keepTop() {
        for (Entry &entry : entries) {
            entry.total = -HUGE_VAL;
            for (const double value : entry.values) {
                entry.total = std::isnan(value)         ? entry.total
                              : std::isinf(entry.total) ? value
                                                        : entry.total + value;
            }
        }
        const auto top = static_cast<std::size_t>(plan.top);
        if (top == 0 || top >= entries.size()) {
            return;
        }
        std::vector<std::size_t> ranked(entries.size());
        std::iota(ranked.begin(), ranked.end(), 0);
        std::ranges::stable_sort(ranked, std::greater(),
                                 [&](std::size_t index) { return entries[index].total; });
        if (plan.kind == ChartKind::Pie) {
            // Without the rest, the shares would be false.
            rest = Entry{.label = fmt::format("{} other{}", withCommas(ranked.size() - top),
                                              ranked.size() - top == 1 ? "" : "s"),
                         .values = {0}};
            std::for_each(ranked.begin() + plan.top, ranked.end(),
                          [&](std::size_t index) { rest->values[0] += entries[index].total; });
        } else {
            notes.push_back(
                fmt::format("The {} largest of {}.", withCommas(top), withCommas(entries.size())));
        }
        ranked.resize(top);
        std::ranges::sort(ranked);
        std::vector<Entry> kept;
        std::ranges::transform(ranked, std::back_inserter(kept),
                               [&](std::size_t index) { return std::move(entries[index]); });
        entries = std::move(kept);
    }

    void arrange() {
        const ChartOrder order = !plan.hasPositions()           ? plan.order
                                 : plan.kind == ChartKind::Line ? ChartOrder::Label
                                                                : ChartOrder::Result;
        if (order == ChartOrder::Descending) {
            std::ranges::stable_sort(entries, std::greater(), &Entry::total);
        } else if (order == ChartOrder::Ascending) {
            std::ranges::stable_sort(entries, {}, &Entry::total);
        } else if (order == ChartOrder::Label) {
            std::ranges::stable_sort(entries, std::less(),
                                     [](const Entry &each) { return SortKey{each.position, each.label}; });
        }
        if (rest) {
            entries.push_back(*rest);
        }
    }

    void fillSeries() {
        using Kind = Series::Kind;
        constexpr std::array kinds{Kind::Bars, Kind::HorizontalBars, Kind::Bars,
                                   Kind::Line, Kind::Scatter,        Kind::Pie};
        Axis &labels = plan.kind == ChartKind::HorizontalBar ? axes.y : axes.x;
        labels.reversed = plan.kind == ChartKind::HorizontalBar;
        if (!plan.hasPositions()) {
            std::ranges::transform(entries, std::back_inserter(labels.categories), &Entry::label);
        } else if (plan.hasDates) {
            labels.ticks.emplace();
            for (const Entry &entry : entries) {
                labels.ticks->push_back({entry.position, entry.label});
            }
        }
        if (plan.x < 0 && table.rows.size() == 1) {
            labels.ticks.emplace();
        }
        for (std::size_t index = 0; index < axes.series.size(); ++index) {
            Series &series = axes.series[index];
            series.kind = kinds.at(static_cast<std::size_t>(plan.kind));
            for (const Entry &entry : entries) {
                if (plan.hasPositions() && plan.group >= 0 && std::isnan(entry.values[index])) {
                    continue;
                }
                series.values.push_back(entry.values[index]);
                if (plan.hasPositions()) {
                    series.positions.push_back(entry.position);
                }
            }
        }
    }

    void fillBins() {
        std::vector<std::vector<double>> values(axes.series.size());
        std::vector<double> all;
        for (const Entry &entry : entries) {
            for (std::size_t series = 0; series < values.size(); ++series) {
                values[series].push_back(entry.values[series]);
                all.push_back(entry.values[series]);
            }
        }
        const std::vector<double> edges = plan.bins > 0 ? evenBinEdges(all, plan.bins) : roundBinEdges(all);
        for (std::size_t index = 0; index < values.size(); ++index) {
            Series &series = axes.series[index];
            series.kind = Series::Kind::Histogram;
            series.positions = edges;
            series.values = countsInBins(values[index], edges);
            series.opacity = values.size() > 1 ? 0.6 : 1;
        }
    }

    void dress() {
        const bool isSideways = plan.kind == ChartKind::HorizontalBar;
        axes.title = plan.title;
        (isSideways ? axes.y : axes.x).label = plan.xLabel;
        (isSideways ? axes.x : axes.y).label = plan.yLabel;
        axes.palette = plan.palette == "default" ? "" : plan.palette;
        for (Series &series : axes.series) {
            series.valueLabels = plan.valueLabels;
        }
        if (plan.kind == ChartKind::Pie) {
            axes.percentDecimals = 1;
            colourSlices(axes.series.front());
        } else if (axes.series.size() == 1 && isRamp(plan.palette)) {
            colourByValue(axes.series.front());
        } else {
            axes.coloursByMark =
                axes.series.size() == 1 && plan.kind <= ChartKind::GroupedBar && !axes.palette.empty();
        }
    }

    /// A ramp's far end goes to the first slice, which is usually the largest.
    void colourSlices(Series &series) const {
        std::vector<Rgb> colours = paletteColours(plan.palette, series.values.size() - (rest ? 1 : 0));
        if (isRamp(plan.palette)) {
            std::ranges::reverse(colours);
        }
        std::ranges::transform(colours, std::back_inserter(series.colours), hexColour);
        if (rest) {
            series.colours.emplace_back("#b8c0cc");
        }
    }

    /// The further along the ramp, the larger the value.
    void colourByValue(Series &series) const {
        if (plan.kind == ChartKind::Scatter) {
            series.shades = series.values;
            return;
        }
        double low = 0;
        double high = 0;
        for (const double value : series.values) {
            low = std::fmin(low, value);
            high = std::fmax(high, value);
        }
        constexpr std::size_t steps = 100;
        const std::vector<Rgb> ramp = paletteColours(plan.palette, steps);
        for (const double value : plan.kind == ChartKind::Line ? std::vector{high} : series.values) {
            const double share = (value - low) / (high - low);
            series.colours.push_back(
                hexColour(ramp[15 + std::lround(std::isfinite(share) ? 72 * share : 0)]));
        }
    }

    const Result &result;
    const Table &table;
    const ChartPlan &plan;
    Axes axes;
    std::unordered_map<std::string, std::size_t> seriesOfGroup;
    std::vector<Entry> entries;
    std::optional<Entry> rest; ///< Of a pie: what is not among the top.
    std::vector<std::string> notes;
};

} // namespace

Figure figureOf(const Result &result, const ChartPlan &plan) {
    return FigureMaker(result, plan).make();
}

} // namespace stagelight::trace
