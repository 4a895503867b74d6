#include "engine/trace/ChartPlan.h"

#include "engine/trace/Cells.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_set>

namespace stagelight::trace {
namespace {

constexpr std::size_t mostPlainBars = 30;

struct ColumnProfile {
    bool isNumeric = false;
    bool isWritten = false; ///< As text, whatever that spells.
    bool isCollection = false;
    bool isWhole = true;
    bool isDate = true;
    bool rises = true;
    bool falls = true;
    std::size_t distinct = 0;
    std::size_t longest = 0; ///< In bytes.
    double low = HUGE_VAL;
    double high = -HUGE_VAL;

    double magnitude() const { return std::max(std::abs(low), std::abs(high)); }
};

bool startsAsDate(std::string_view text) {
    return text.size() >= 7 && text.find_first_not_of("0123456789") == 4 && text[4] == '-' &&
           std::isdigit(static_cast<unsigned char>(text[5])) != 0;
}

/// Such a column's numbers name things, and measure nothing.
bool namesId(std::string_view name) {
    return name == "id" || name.ends_with("_id") || name.ends_with("Id") || name == "ID" ||
           name.ends_with("_ID");
}

/// A key and then only collections, as groupByKey and cogroup give: their sizes are what can be drawn.
bool holdsGroups(const Table &table) {
    return std::ranges::all_of(table.rows, [](const std::vector<Cell> &row) {
        return row.size() > 1 && std::all_of(row.begin() + 1, row.end(), [](const Cell &cell) {
                   return cell.isCollection || cell.kind == Cell::Kind::Missing;
               });
    });
}

ColumnProfile profileOf(const Table &table, std::size_t column, bool measuresGroups) {
    ColumnProfile profile;
    std::unordered_set<std::string_view> seen;
    std::size_t numbers = 0;
    std::size_t words = 0;
    for (const std::vector<Cell> &row : table.rows) {
        const Cell &cell = row[column];
        seen.insert(cell.text);
        profile.isWritten |= cell.kind == Cell::Kind::Text;
        profile.isCollection |= cell.isCollection;
        profile.isDate &= cell.kind == Cell::Kind::Missing || startsAsDate(cell.text);
        profile.longest = std::max(profile.longest, cell.text.size());
        if (const std::optional<double> number = measuresGroups ? measureOf(cell) : numberOf(cell)) {
            ++numbers;
            profile.isWhole &= *number == std::floor(*number);
            profile.rises &= *number >= profile.high;
            profile.falls &= *number <= profile.low;
            profile.low = std::min(profile.low, *number);
            profile.high = std::max(profile.high, *number);
        } else if (cell.kind == Cell::Kind::Text && !cell.text.empty()) {
            ++words;
        }
    }
    // A header line or a stray "n/a" does not make a column of numbers text.
    profile.isNumeric = numbers > 0 && words * 5 <= numbers;
    profile.isDate &= words > 0;
    profile.distinct = seen.size();
    return profile;
}

/// Makes each choice in turn, from the settings or from those made before it.
class ChartPlanner {
public:
    ChartPlanner(const Result &result, const ChartSettings &settings)
        : result(result), table(result.table), settings(settings) {
        const bool hasGroups = holdsGroups(table);
        for (std::size_t column = 0; column < table.columns.size(); ++column) {
            profiles.push_back(profileOf(table, column, hasGroups && column > 0));
            plan.isNumeric.push_back(profiles.back().isNumeric);
        }
    }

    ChartPlan choose() {
        const std::optional<std::vector<int>> givenY = givenValues();
        const std::optional<int> givenX = find(settings.x);
        const std::optional<int> givenGroup = find(settings.group);
        plan.y = givenY.value_or(std::vector<int>());
        plan.group = givenGroup.value_or(-1);
        plan.x = settings.kind == ChartKind::Histogram ? -1 : givenX ? *givenX : likelyLabels();
        if (!givenY) {
            plan.y = likelyValues();
        }
        if (!givenGroup) {
            plan.group = likelyGroup();
        }
        plan.kind = settings.kind.value_or(likelyKind());
        fitColumnsToKind();
        plan.hasDates = plan.x >= 0 && profiles[plan.x].isDate &&
                        std::ranges::all_of(table.rows, [this](const std::vector<Cell> &row) {
                            return row[plan.x].kind == Cell::Kind::Missing || daysIn(row[plan.x].text);
                        });
        chooseRows();
        chooseWords();
        return plan;
    }

private:
    std::optional<int> find(const std::optional<ChartColumn> &column) {
        if (!column || table.rows.empty()) {
            return std::nullopt;
        }
        const auto index = column->name.empty()
                               ? column->number - 1
                               : std::ranges::find(table.columns, column->name) - table.columns.begin();
        if (index < std::ssize(table.columns)) {
            return static_cast<int>(index);
        }
        plan.problem =
            fmt::format("The result has no column {}.",
                        column->name.empty() ? std::to_string(column->number) : "“" + column->name + "”");
        return std::nullopt;
    }

    std::optional<std::vector<int>> givenValues() {
        std::vector<int> columns;
        for (const ChartColumn &each : settings.y) {
            const std::optional<int> column = find(each);
            if (column == -1) {
                return std::vector<int>();
            }
            if (column && profiles[*column].isNumeric) {
                columns.push_back(*column);
            } else if (column) {
                plan.problem =
                    fmt::format("There are no numbers to draw in “{}”.", columnTitle(table, *column));
            }
        }
        return columns.empty() ? std::nullopt : std::optional(columns);
    }

    /// Those that are not in use yet, and that hold numbers or do not.
    std::vector<int> freeColumns(bool numeric) const {
        std::vector<int> columns;
        for (int column = 0; column < std::ssize(profiles); ++column) {
            if (profiles[column].isNumeric == numeric && column != plan.x && column != plan.group &&
                std::ranges::count(plan.y, column) == 0) {
                columns.push_back(column);
            }
        }
        return columns;
    }

    int likelyLabels() const {
        const std::vector<int> words = freeColumns(false);
        const std::vector<int> numbers = freeColumns(true);
        const bool hasSpareNumbers = numbers.size() > (plan.y.empty() ? 1U : 0U);
        if (!words.empty() && !(settings.kind == ChartKind::Scatter && hasSpareNumbers)) {
            const int best = *std::ranges::max_element(words, {}, [&](int column) {
                const ColumnProfile &profile = profiles[column];
                return std::tuple(!profile.isCollection, profile.isDate, profile.distinct);
            });
            return profiles[best].isCollection && hasSpareNumbers ? numbers.front() : best;
        }
        if (!hasSpareNumbers) {
            return -1;
        }
        // In (count, id) pairs that were swapped to be sorted, the first column repeats and the second does
        // not.
        const auto isUnique = [&](int column) { return profiles[column].distinct == table.rows.size(); };
        const bool isSwapped = numbers.size() == 2 && profiles[numbers[0]].falls && isUnique(numbers[1]) &&
                               profiles[numbers[1]].isWhole && !profiles[numbers[1]].falls &&
                               !profiles[numbers[1]].rises;
        return numbers[isSwapped ? 1 : 0];
    }

    std::vector<int> likelyValues() const {
        std::vector<int> numbers = freeColumns(true);
        const auto isId = [&](int column) { return namesId(table.columns[column]); };
        if (!std::ranges::all_of(numbers, isId)) {
            std::erase_if(numbers, isId);
        }
        if (numbers.size() <= 1) {
            return numbers;
        }
        const auto [least, most] =
            std::ranges::minmax(numbers, {}, [&](int column) { return profiles[column].magnitude(); });
        const bool shareAnAxis =
            numbers.size() <= 4 && profiles[most].magnitude() <= 10 * profiles[least].magnitude();
        const bool takesSeveral = settings.kind == ChartKind::GroupedBar ||
                                  (shareAnAxis && (!settings.kind || settings.kind == ChartKind::Line));
        // A sort from largest to smallest says which column the program is about.
        const auto ranked = std::ranges::find_if(
            numbers, [&](int column) { return profiles[column].falls && !profiles[column].rises; });
        if (!takesSeveral && result.sortedBy && settings.kind != ChartKind::Scatter &&
            ranked != numbers.end()) {
            return {*ranked};
        }
        numbers.resize(takesSeveral ? std::min<std::size_t>(numbers.size(), 8) : numbers.size());
        return takesSeveral
                   ? numbers
                   : std::vector{settings.kind == ChartKind::Scatter ? numbers.front() : numbers.back()};
    }

    /// A column of a few names that tells apart rows with the same label.
    int likelyGroup() const {
        if (plan.x < 0 || plan.y.size() != 1 ||
            (!profiles[plan.x].isNumeric && profiles[plan.x].distinct == table.rows.size())) {
            return -1;
        }
        for (const bool numeric : {false, true}) {
            for (const int column : freeColumns(numeric)) {
                const ColumnProfile &profile = profiles[column];
                if (profile.distinct > 1 && profile.distinct <= 8 && profile.distinct < table.rows.size() &&
                    !profile.isCollection &&
                    (!numeric || profile.distinct * profiles[plan.x].distinct == table.rows.size())) {
                    return column;
                }
            }
        }
        return -1;
    }

    ChartKind likelyKind() const {
        const std::size_t rows = table.rows.size();
        const bool hasSeveral = plan.y.size() > 1 || plan.group >= 0;
        if (plan.x < 0) {
            return rows > 12 && plan.y.size() == 1 ? ChartKind::Histogram
                   : hasSeveral                    ? ChartKind::GroupedBar
                                                   : ChartKind::Bar;
        }
        const ColumnProfile &x = profiles[plan.x];
        const bool isUnique = x.distinct == rows || plan.y.empty();
        if (x.isDate && x.distinct > 2) {
            return ChartKind::Line;
        }
        if (x.isNumeric && !(x.isWhole && (isUnique || plan.group >= 0) &&
                             (x.distinct <= mostPlainBars || x.isWritten || isRanking()))) {
            const bool isRun = x.isWhole && x.high - x.low < 1.5 * static_cast<double>(x.distinct);
            return isUnique && (x.rises || isRun) ? ChartKind::Line : ChartKind::Scatter;
        }
        if (hasSeveral) {
            return ChartKind::GroupedBar;
        }
        return !x.isNumeric && (x.longest > 14 || x.distinct > 12) ? ChartKind::HorizontalBar
                                                                   : ChartKind::Bar;
    }

    /// The program put the rows in the order of their values, and not of their labels.
    bool isRanking() const {
        if (plan.y.empty() || plan.x < 0 || (profiles[plan.x].isNumeric && profiles[plan.x].rises)) {
            return false;
        }
        const ColumnProfile &y = profiles[plan.y.front()];
        return y.falls != y.rises;
    }

    void fitColumnsToKind() {
        if (plan.kind == ChartKind::Pie || plan.group >= 0) {
            plan.y.resize(std::min<std::size_t>(plan.y.size(), 1));
        }
        if (plan.kind == ChartKind::Pie) {
            plan.group = -1;
        }
        if (plan.kind == ChartKind::Histogram) {
            plan.x = -1;
        }
    }

    void chooseRows() {
        constexpr int mostSlices = 8;
        const bool isBars = plan.kind <= ChartKind::GroupedBar;
        const std::size_t labels = plan.x >= 0 && (plan.group >= 0 || plan.y.empty())
                                       ? profiles[plan.x].distinct
                                       : table.rows.size();
        const bool isSequence =
            plan.x >= 0 && (profiles[plan.x].isNumeric || profiles[plan.x].isDate) && !isRanking();
        const bool isCut = isBars && labels > (isSequence || plan.x < 0 ? 400 : mostPlainBars);
        const int forBars = !isCut ? 0 : plan.kind == ChartKind::GroupedBar ? 10 : 20;
        plan.top = settings.top.value_or(plan.kind == ChartKind::Pie && labels > mostSlices ? mostSlices - 1
                                                                                            : forBars);

        // A shuffle leaves keys in an order that means nothing.
        const bool isOrderMeant = result.sortedBy || isRanking() || plan.x < 0;
        const bool isPlainBars = isBars && plan.kind != ChartKind::GroupedBar;
        const bool ranks =
            plan.top > 0 || plan.kind == ChartKind::Pie || (isPlainBars && !isOrderMeant && !isSequence);
        plan.order = settings.order.value_or(ranks                         ? ChartOrder::Descending
                                             : isSequence && !isOrderMeant ? ChartOrder::Label
                                                                           : ChartOrder::Result);
        plan.bins = settings.bins.value_or(0);
        const std::size_t lanes =
            plan.group >= 0 ? profiles[plan.group].distinct : std::max<std::size_t>(plan.y.size(), 1);
        const std::size_t marks = lanes * (plan.top > 0 ? std::min<std::size_t>(plan.top, labels) : labels);
        plan.valueLabels = settings.valueLabels.value_or(
            isBars && marks <= (plan.kind == ChartKind::HorizontalBar ? 40 : 16));
    }

    void chooseWords() {
        const std::string ofValues = plan.y.empty()                          ? "count"
                                     : profiles[plan.y.front()].isCollection ? "number of items"
                                     : plan.y.size() == 1                    ? table.columns[plan.y.front()]
                                                                             : "";
        const bool isHistogram = plan.kind == ChartKind::Histogram;
        plan.title = settings.title.value_or("");
        plan.xLabel = settings.xLabel.value_or(isHistogram  ? ofValues
                                               : plan.x < 0 ? (table.rows.size() > 1 ? "row" : "")
                                                            : table.columns[plan.x]);
        plan.yLabel = settings.yLabel.value_or(isHistogram ? "count" : ofValues);
        plan.palette = settings.palette.value_or("default");
    }

    const Result &result;
    const Table &table;
    const ChartSettings &settings;
    std::vector<ColumnProfile> profiles;
    ChartPlan plan;
};

} // namespace

std::optional<double> measureOf(const Cell &cell) {
    return cell.isCollection ? cell.number : numberOf(cell);
}

bool ChartPlan::hasPositions() const {
    return (kind == ChartKind::Line || kind == ChartKind::Scatter) && (x < 0 || isNumeric[x] || hasDates);
}

ChartPlan planChart(const Result &result, const ChartSettings &settings) {
    return ChartPlanner(result, settings).choose();
}

std::string columnTitle(const Table &table, int column) {
    return table.columns[column].empty() ? fmt::format("column {}", column + 1) : table.columns[column];
}

ChartColumn referenceTo(const Table &table, int column) {
    const bool isNamed = column >= 0 && !table.columns[column].empty() &&
                         std::ranges::count(table.columns, table.columns[column]) == 1;
    return isNamed ? ChartColumn{.name = table.columns[column]} : ChartColumn{.number = column + 1};
}

} // namespace stagelight::trace
