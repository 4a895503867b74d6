// groupBy and its relatives, and what can follow them.

#include "engine/api/frames/FrameMethods.h"
#include "engine/api/frames/Show.h"
#include "engine/library/scala/Library.h"
#include "engine/sql/analysis/Analyser.h"
#include "engine/sql/plan/ExprTrees.h"
#include "engine/sql/types/Errors.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::frames {
namespace {

struct Groups {
    Frame frame;
    Exprs keys;
    sql::Grouping grouping = sql::Grouping::Plain;
    ExprPtr pivotColumn;
    Exprs pivotValues;

    Frame aggregated(Exprs aggregates) const {
        return frame.with(
            pivotColumn ? sql::pivot(frame.plan, keys, pivotColumn, pivotValues, std::move(aggregates))
                        : sql::aggregate(frame.plan, keys, sql::joinedLists(keys, aggregates), grouping));
    }
};

class GroupsObject final : public DriverObject {
public:
    explicit GroupsObject(Groups groups) : DriverObject(*types().grouped), groups(std::move(groups)) {}

    std::optional<std::string> repr() const override {
        std::vector<std::string> keys;
        for (const sql::Field &key :
             groups.frame.with(sql::project(groups.frame.plan, groups.keys)).plan->schema()) {
            keys.push_back(isPython() ? key.name : key.name + ": " + key.type.simpleString());
        }
        const char *kind = groups.pivotColumn
                               ? "Pivot"
                               : std::array{"GroupBy", "RollUp", "Cube"}[static_cast<int>(groups.grouping)];
        return fmt::format("{}[grouping expressions: [{}], value: {}, type: {}]",
                           isPython() ? "GroupedData" : "RelationalGroupedDataset: ", fmt::join(keys, ", "),
                           briefSchema(groups.frame.plan->schema(), 2), kind);
    }

    const Groups groups;
};

const Groups &groupsOf(const SparkCall &c) {
    return c.self<GroupsObject>().groups;
}

template <sql::Grouping Kind>
Value groupRows(SparkCall &c) {
    preview(c, frameOf(c));
    const Exprs &columns = frameOf(c).plan->output;
    Exprs keys;
    for (const Value &key : spread(c.call.rest)) {
        const bool isPosition =
            c.isPython() && key.isInteger() && key.asInteger() >= 1 && key.asInteger() <= std::ssize(columns);
        keys.push_back(isPosition ? columns[key.asInteger() - 1] : toColumn(key));
    }
    return make<GroupsObject>(Groups{frameOf(c), std::move(keys), Kind});
}

/// PySpark hands a dict over as a Java HashMap, whose order the columns then have.
void sortAsJavaMap(std::vector<std::pair<Value, Value>> &entries) {
    std::size_t buckets = 16;
    while (entries.size() * 4 > buckets * 3) {
        buckets *= 2;
    }
    std::ranges::stable_sort(entries, {}, [&](const std::pair<Value, Value> &entry) {
        const auto hash =
            static_cast<std::uint32_t>(scalalib::hashCodeOf(Value::string(toName(entry.first))));
        return (hash ^ (hash >> 16)) % buckets;
    });
}

Exprs aggregateArguments(const SparkCall &c) {
    const std::span<const Value> given = c.call.rest;
    if (given.empty()) {
        fail("AssertionError", "exprs should not be empty");
    }
    const bool isMap = given.front().is(Kind::Dict);
    if (!isMap && (c.isPython() || tryColumn(given.front()))) {
        Exprs columns;
        for (const Value &each : given) {
            if (!columns.emplace_back(tryColumn(each))) {
                fail("AssertionError", "all exprs should be Column",
                     "Write agg(sum('price')), or agg({'price': 'sum'}).");
            }
        }
        return columns;
    }
    std::vector<std::pair<Value, Value>> entries =
        toEntries(isMap ? given.front() : makeList({given.begin(), given.end()}));
    if (c.isPython()) {
        sortAsJavaMap(entries);
    }
    static const std::map<std::string, std::string> otherNames{
        {"mean", "avg"}, {"average", "avg"}, {"std", "stddev"}, {"size", "count"}};
    Exprs columns;
    for (const auto &[column, function] : entries) {
        const std::string name = sql::foldName(toName(function));
        columns.push_back(
            sql::call(otherNames.contains(name) ? otherNames.at(name) : name, {toColumn(column)}));
    }
    return columns;
}

/// sum, avg and the like, of the named columns or of all that hold numbers.
Value aggregateNumbers(SparkCall &c) {
    const Groups &groups = groupsOf(c);
    const Exprs columns = c.call.rest.empty()
                              ? sql::selected(groups.frame.plan->output,
                                              [](const sql::Expr &column) { return column.type.isNumeric(); })
                              : chosenColumns(groups.frame, makeList(spread(c.call.rest)));
    const std::string name(c.call.native.spec.name == "mean" ? "avg" : c.call.native.spec.name);
    return made(c, groups.aggregated(sql::mapped(columns, [&](const ExprPtr &column) {
        if (!column->type.isNumeric()) {
            fail("AnalysisException",
                 fmt::format("\"{}\" is not a numeric column. Aggregation function can only be applied on a "
                             "numeric column.",
                             column->name),
                 "Read the file with inferSchema, or cast the column.");
        }
        return sql::call(name, {column});
    })));
}

Exprs distinctValues(const Frame &frame, const ExprPtr &column) {
    constexpr int mostValues = 10'000;
    const PlanPtr values =
        sql::limit(sql::distinct(sql::project(frame.plan, {sql::alias(column, "value")})), mostValues + 1);
    const PlanPtr sorted = frame.with(sql::sort(values, {sql::columnName({"value"})})).plan;
    Exprs found;
    for (const Value &row : sql::Query(*frame.context, sorted).collect("pivot").rows) {
        found.push_back(sql::literal(itemsOf(row)[0], sorted->output.front()->type));
    }
    if (found.size() > mostValues) {
        fail("AnalysisException",
             fmt::format("The pivot column has more than {} distinct values.", mostValues));
    }
    return found;
}

Value pivotGroups(SparkCall &c) {
    Groups groups = groupsOf(c);
    if (groups.pivotColumn || groups.grouping != sql::Grouping::Plain) {
        sql::raise("SparkUnsupportedOperationException", "UNSUPPORTED_FEATURE.PIVOT_AFTER_GROUP_BY",
                   "PIVOT can only follow groupBy, once.");
    }
    groups.pivotColumn = toColumn(c.call[1]);
    if (c.has("values")) {
        std::ranges::transform(c.items("values"), std::back_inserter(groups.pivotValues), toOperand);
    } else {
        groups.pivotValues = distinctValues(groups.frame, groups.pivotColumn);
    }
    preview(c, groups.frame);
    return make<GroupsObject>(std::move(groups));
}

Value crossTabulate(SparkCall &c) {
    const auto label = [&](std::size_t index) {
        return sql::call("coalesce", {sql::cast(toColumn(c.call[index]), sql::DataType::String),
                                      sql::stringLiteral("null")});
    };
    const std::string corner = c.text("col1") + "_" + c.text("col2");
    const Frame labels = frameOf(c).with(
        sql::project(frameOf(c).plan, {sql::alias(label(1), corner), sql::alias(label(2), "label")}));
    const Exprs &columns = labels.plan->output;
    const Frame counts = Groups{.frame = labels,
                                .keys = {columns[0]},
                                .pivotColumn = columns[1],
                                .pivotValues = distinctValues(labels, columns[1])}
                             .aggregated({sql::call("count", {sql::star()})});
    return made(c, counts.with(withChangedColumns(counts, [](const ExprPtr &column) {
        return column->type.isNumeric() ? sql::call("coalesce", {column, sql::integerLiteral(0)}) : nullptr;
    })));
}

} // namespace

SparkMethod crosstabMethod() {
    return {"crosstab",
            "col1, col2",
            same,
            "Counts the rows for each pair of two columns' values.",
            "df.crosstab('city', 'year')",
            crossTabulate};
}

MethodTable groupingMethods() {
    using enum sql::Grouping;
    return {
        {"groupBy", "*cols", same,
         "Groups rows by these columns for an aggregate, which each partition starts on before the shuffle.",
         "df.groupBy('city').count()", groupRows<Plain>},
        {"groupby", "*cols", nullptr, "The same as groupBy.", "", groupRows<Plain>},
        {"rollup", "*cols", same, "Like groupBy, with subtotals and a total.",
         "df.rollup('city', 'shop').count()", groupRows<Rollup>},
        {"cube", "*cols", same, "Like groupBy, with totals for every choice of the columns.",
         "df.cube('city', 'year').count()", groupRows<Cube>},
        {"agg", "*exprs", same, "Works out aggregates of all the rows.", "df.agg(max('age'))",
         [](SparkCall &c) { return made(c, Groups{frameOf(c)}.aggregated(aggregateArguments(c))); }},
    };
}

const MethodTable &groupedDataMethods() {
    static const MethodTable table{
        {"agg", "*exprs", same, "Works out aggregates for each group.", "df.groupBy('city').agg(avg('age'))",
         [](SparkCall &c) { return made(c, groupsOf(c).aggregated(aggregateArguments(c))); }},
        {"count", "", same, "Counts each group's rows.", "df.groupBy('city').count()",
         [](SparkCall &c) {
             return made(c, groupsOf(c).aggregated({sql::alias(sql::call("count", {sql::star()}), "count")}));
         }},
        {"sum", "*cols", same, "Adds up columns for each group.", "df.groupBy('city').sum('qty')",
         aggregateNumbers},
        {"avg", "*cols", same, "The mean of columns for each group.", "df.groupBy('city').avg('age')",
         aggregateNumbers},
        {"mean", "*cols", same, "The same as avg.", "", aggregateNumbers},
        {"min", "*cols", same, "The smallest value of columns for each group.",
         "df.groupBy('city').min('age')", aggregateNumbers},
        {"max", "*cols", same, "The largest value of columns for each group.",
         "df.groupBy('city').max('age')", aggregateNumbers},
        {"pivot", "pivot_col, values?", same,
         "Gives each value of a column a column of its own. Without a list of the values, a job finds them.",
         "df.groupBy('city').pivot('year').count()", pivotGroups},
    };
    return table;
}

} // namespace stagelight::frames
