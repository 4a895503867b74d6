// describe, summary and the methods of `df.stat`.

#include "engine/api/frames/FrameMethods.h"
#include "engine/library/NumberText.h"
#include "engine/sql/plan/ExprTrees.h"

#include <algorithm>
#include <cmath>

namespace stagelight::frames {
namespace {

ExprPtr quantileOf(const ExprPtr &column, double share) {
    return sql::call("percentile_approx", {column, sql::literal(Value::real(share), sql::DataType::Double)});
}

ExprPtr statisticOf(const std::string &name, const ExprPtr &column) {
    const ExprPtr number = column->type.isNumeric() ? column : sql::cast(column, sql::DataType::Double, true);
    if (const std::optional<double> percent =
            name.ends_with('%') ? parseDouble(name.substr(0, name.size() - 1)) : std::nullopt) {
        return quantileOf(number, *percent / 100);
    }
    if (name == "mean" || name == "stddev") {
        return sql::call(name, {number});
    }
    if (name != "count" && name != "min" && name != "max" && !name.ends_with("count_distinct")) {
        fail("IllegalArgumentException",
             "[UNRECOGNIZED_STATISTIC] " + name + " is not a recognised statistic.");
    }
    return name == "count_distinct" ? sql::call("count", {column}, true) : sql::call(name, {column});
}

/// One aggregate works out every cell, and its one row is then unfolded into a row for each statistic.
Value summarise(const SparkCall &c, const Frame &frame, const std::vector<std::string> &statistics) {
    const Exprs columns = sql::selected(frame.plan->output, [](const sql::Expr &column) {
        return column.type.isNumeric() || column.type.is(sql::DataType::String);
    });
    Exprs rows;
    std::vector<std::string> names{"summary"};
    std::ranges::transform(columns, std::back_inserter(names), &sql::Expr::name);
    for (const std::string &statistic : statistics) {
        Exprs cells{sql::stringLiteral(statistic)};
        for (const ExprPtr &column : columns) {
            cells.push_back(sql::cast(statisticOf(statistic, column), sql::DataType::String));
        }
        rows.push_back(sql::call("array", std::move(cells)));
    }
    const PlanPtr table =
        sql::aggregate(frame.plan, {}, {sql::alias(sql::call("array", std::move(rows)), "table")});
    const PlanPtr lines =
        sql::project(table, {sql::alias(sql::call("explode", {sql::columnName({"table"})}), "cells")});
    Exprs cells;
    for (const std::string &name : names) {
        cells.push_back(
            sql::alias(sql::item(sql::columnName({"cells"}), sql::integerLiteral(std::ssize(cells))), name));
    }
    return made(c, frame.with(sql::project(lines, std::move(cells))));
}

Value describeColumns(SparkCall &c) {
    const Frame &all = frameOf(c);
    return summarise(c, c.call.rest.empty() ? all : all.with(sql::project(all.plan, toColumns(c.call.rest))),
                     {"count", "mean", "stddev", "min", "max"});
}

Value summariseColumns(SparkCall &c) {
    const std::vector<std::string> usual{"count", "mean", "stddev", "min", "25%", "50%", "75%", "max"};
    return summarise(c, frameOf(c), c.call.rest.empty() ? usual : toNames(c.call.rest));
}

sql::Query::Result aggregateNow(const SparkCall &c, Exprs aggregates) {
    const Frame totals = frameOf(c).with(sql::aggregate(frameOf(c).plan, {}, std::move(aggregates)));
    return sql::Query(*totals.context, totals.plan).collect(std::string(c.call.native.spec.name));
}

/// corr and cov, for which Spark takes a null as zero.
Value relateColumns(SparkCall &c) {
    if (c.has("method") && c.text("method") != "pearson") {
        fail("ValueError", "[VALUE_NOT_PEARSON] Value for `method` only supports the 'pearson'.");
    }
    const auto number = [&](std::size_t index) {
        return sql::call("coalesce",
                         {sql::cast(toColumn(c.call[index]), sql::DataType::Double), sql::integerLiteral(0)});
    };
    const bool isCorrelation = c.call.native.spec.name == "corr";
    const sql::Query::Result result =
        aggregateNow(c, {sql::call(isCorrelation ? "corr" : "covar_samp", {number(1), number(2)})});
    const Value &answer = itemsOf(result.rows.front())[0];
    return result.action.returned(answer.isNone() ? Value::real(isCorrelation ? NAN : 0) : answer);
}

Value sampleStrata(SparkCall &c) {
    Exprs branches;
    for (const auto &[stratum, fraction] : toEntries(c.raw("fractions"))) {
        if (!fraction.isNumber() || std::clamp(fraction.asNumber(), 0.0, 1.0) != fraction.asNumber()) {
            fail("IllegalArgumentException", "requirement failed: Fractions must be in [0, 1].");
        }
        branches.insert(branches.end(),
                        {sql::call("<=>", {toColumn(c.call[1]), toOperand(stratum)}), toOperand(fraction)});
    }
    const ExprPtr share = branches.empty() ? sql::integerLiteral(0) : sql::caseWhen(std::move(branches));
    return derived(c,
                   sql::filter(frameOf(c).plan,
                               sql::call("<", {sql::call("rand", {sql::integerLiteral(c.seed())}), share})));
}

Value findFrequent(SparkCall &c) {
    const double support = c.has("support") ? c.number("support") : 0.01;
    if (std::clamp(support, 1e-4, 1.0) != support) {
        fail("IllegalArgumentException", "requirement failed: Support must be in [1e-4, 1].");
    }
    const ExprPtr most = sql::integerLiteral(static_cast<std::int64_t>(1 / support));
    return derived(
        c, sql::aggregate(frameOf(c).plan, {},
                          sql::mapped(chosenColumns(frameOf(c), c.call[1]), [&](const ExprPtr &column) {
                              return sql::alias(sql::call("frequent.items", {column, most}),
                                                column->name + "_freqItems");
                          })));
}

/// Spark groups the values by the position of their column.
Value findQuantiles(SparkCall &c) {
    Exprs shares;
    for (const Value &share : c.items("probabilities")) {
        if (!share.isNumber()) {
            wrongArgument("NOT_LIST_OF_FLOAT_OR_INT", "a number from 0 to 1", share);
        }
        shares.push_back(sql::literal(Value::real(share.asNumber()), sql::DataType::Double));
    }
    const Exprs columns = sql::mapped(chosenColumns(frameOf(c), c.call[1]), [](const ExprPtr &column) {
        return sql::call("nanvl", {sql::cast(column, sql::DataType::Double), sql::nullLiteral()});
    });
    const PlanPtr cells =
        sql::project(frameOf(c).plan, {sql::call("posexplode", {sql::call("array", columns)})});
    const ExprPtr position = sql::columnName({"pos"});
    const Frame totals = frameOf(c).with(sql::aggregate(
        cells, {position},
        {position, sql::call("percentile_approx", {sql::columnName({"col"}), sql::call("array", shares)})}));
    const sql::Query::Result result = sql::Query(*totals.context, totals.plan).collect("approxQuantile");
    std::vector<Value> lists(columns.size(), c.array({}));
    for (const Value &row : result.rows) {
        if (const Value &found = itemsOf(row)[1]; !found.isNone()) {
            lists[itemsOf(row)[0].asInteger()] = c.array(found.as<List>().items());
        }
    }
    return result.action.returned(c.call[1].isString() ? lists.front() : c.array(std::move(lists)));
}

} // namespace

MethodTable summaryMethods() {
    return {
        {"describe", "*cols", same, "The count, mean, standard deviation, least and greatest of each column.",
         "df.describe()", describeColumns},
        {"summary", "*statistics", same, "Like describe, with quartiles.", "df.summary()", summariseColumns},
    };
}

const MethodTable &statisticMethods() {
    static const MethodTable table{
        {"corr", "col1, col2, method?", same, "The correlation of two columns.", "df.corr('age', 'height')",
         relateColumns},
        {"cov", "col1, col2", same, "The sample covariance of two columns.", "df.cov('age', 'height')",
         relateColumns},
        {"approxQuantile", "col, probabilities, relativeError", same,
         "The values below which these shares of a column lie.", "df.approxQuantile('age', [0.5], 0)",
         findQuantiles},
        crosstabMethod(),
        {"sampleBy", "col, fractions, seed?", same,
         "Keeps a random share of the rows for each value of a column.",
         "df.sampleBy('city', {'Leeds': 0.5}, 42)", sampleStrata},
        {"freqItems", "cols, support?", same,
         "The values that fill at least this share of each column, and perhaps others.",
         "df.freqItems(['city'], 0.4)", findFrequent},
    };
    return table;
}

} // namespace stagelight::frames
