// na.fill, na.drop and na.replace.

#include "engine/api/frames/FrameMethods.h"
#include "engine/sql/analysis/Analyser.h"
#include "engine/sql/plan/ExprTrees.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::frames {
namespace {

/// Null where the column is null or NaN.
ExprPtr withoutNan(const ExprPtr &column) {
    return column->type.isReal() ? sql::call("nanvl", {column, sql::nullLiteral(column->type)}) : column;
}

bool isOfSameSort(const sql::DataType &column, const sql::DataType &value) {
    return column.isNumeric() ? value.isNumeric() : column.kind == value.kind;
}

Value fillMissing(SparkCall &c) {
    const Frame &frame = frameOf(c);
    const Value &value = c.call[1];
    sql::Substitutions fillers;
    if (value.is(Kind::Dict)) {
        for (const auto &[name, filler] : toEntries(value)) {
            fillers[sql::columnOf(frame.plan, toName(name))->id] = toOperand(filler);
        }
    } else if (value.isNumber() || value.isString()) {
        const ExprPtr filler = toOperand(value);
        for (const ExprPtr &column : chosenColumns(frame, c.raw("subset"))) {
            fillers[column->id] = isOfSameSort(column->type, filler->type) ? filler : nullptr;
        }
    } else {
        wrongArgument("NOT_BOOL_OR_DICT_OR_FLOAT_OR_INT_OR_STR", "a number, a string, a bool or a dict",
                      value);
    }
    return derived(c, withChangedColumns(frame, [&](const ExprPtr &column) {
                       const ExprPtr &filler = fillers[column->id];
                       return filler ? sql::call("coalesce",
                                                 {withoutNan(column), sql::cast(filler, column->type)})
                                     : nullptr;
                   }));
}

Value dropMissing(SparkCall &c) {
    // Scala takes how, a count and the columns in any of several orders.
    Value how = c.raw("how");
    Value least = c.raw("thresh");
    Value subset = c.raw("subset");
    for (const Value &each : c.call.rest) {
        (each.isString() ? how : each.isInteger() ? least : subset) = each;
    }
    const std::string rule = how.isBound() ? toName(how) : "any";
    if (rule != "any" && rule != "all") {
        fail(c.isPython() ? "PySparkValueError" : "IllegalArgumentException",
             fmt::format("[VALUE_NOT_ANY_OR_ALL] Value for `how` must be 'any' or 'all', got '{}'.", rule));
    }
    const Exprs present = sql::mapped(chosenColumns(frameOf(c), subset), [](const ExprPtr &column) {
        return sql::cast(sql::call("isnotnull", {withoutNan(column)}), sql::DataType::Int);
    });
    // Adding in pairs keeps the expression shallow for a wide table.
    Exprs sums = sql::joinedLists(present, present.empty() ? Exprs{sql::integerLiteral(0)} : Exprs());
    for (std::size_t next = 0; next + 1 < sums.size(); next += 2) {
        sums.push_back(sql::call("+", {sums[next], sums[next + 1]}));
    }
    const std::int64_t wanted = least.isInteger() ? least.asInteger()
                                : rule == "all"   ? 1
                                                  : std::ssize(present);
    return derived(c,
                   sql::filter(frameOf(c).plan, sql::call(">=", {sums.back(), sql::integerLiteral(wanted)})));
}

std::vector<std::pair<Value, Value>> replacementsOf(const SparkCall &c) {
    const Value from = c.raw("to_replace");
    const Value to = c.raw("value");
    if (from.is(Kind::Dict)) {
        return toEntries(from);
    }
    if (!to.isBound()) {
        fail("PySparkTypeError",
             "[ARGUMENT_REQUIRED] Argument `value` is required when `to_replace` is not a dict.");
    }
    const std::vector<Value> olds = spread({&from, 1});
    const std::vector<Value> news = isSequence(to) ? spread({&to, 1}) : std::vector(olds.size(), to);
    if (olds.size() != news.size()) {
        fail("PySparkValueError",
             "[LENGTH_SHOULD_BE_THE_SAME] to_replace and value should be of the same length.");
    }
    std::vector<std::pair<Value, Value>> pairs(olds.size());
    std::ranges::transform(olds, news, pairs.begin(),
                           [](const Value &old, const Value &fresh) { return std::pair(old, fresh); });
    return pairs;
}

Value replaceValues(SparkCall &c) {
    const Value subset = c.raw("subset");
    const sql::ColumnSet chosen = sql::idsOf(
        chosenColumns(frameOf(c), subset.isString() && subset.asString() == "*" ? Value() : subset));
    const std::vector<std::pair<Value, Value>> replacements = replacementsOf(c);
    return derived(c, withChangedColumns(frameOf(c), [&](const ExprPtr &column) {
                       Exprs branches;
                       for (const auto &[old, fresh] : replacements) {
                           if (const ExprPtr wanted = toOperand(old);
                               chosen.contains(column->id) && isOfSameSort(column->type, wanted->type)) {
                               branches.insert(branches.end(), {sql::call("=", {column, wanted}),
                                                                sql::cast(toOperand(fresh), column->type)});
                           }
                       }
                       return branches.empty() ? nullptr
                                               : sql::caseWhen(sql::joinedLists(branches, {column}));
                   }));
}

} // namespace

const MethodTable &missingValueMethods() {
    static const MethodTable table{
        {"fill", "value, subset?", same, "Puts a value in place of nulls, in the columns of its type.",
         "df.na.fill(0)", fillMissing},
        {"drop", "how?, thresh?, subset?", "*rules", "Drops the rows that have nulls.", "df.na.drop()",
         dropMissing},
        {"replace", "to_replace, value?, subset?", "subset, to_replace",
         "Puts one value in place of another.", "df.na.replace('n/a', None)", replaceValues},
    };
    return table;
}

MethodTable missingValueShortcuts() {
    MethodTable rows = missingValueMethods();
    rows[0].name = "fillna";
    rows[1].name = "dropna";
    for (SparkMethod &row : rows) {
        row.scala = nullptr;
    }
    return rows;
}

} // namespace stagelight::frames
