// The methods that combine two DataFrames.

#include "engine/api/frames/FrameMethods.h"
#include "engine/api/frames/UnionByName.h"
#include "engine/sql/plan/ExprTrees.h"
#include "engine/sql/types/Errors.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::frames {
namespace {

sql::JoinType joinTypeOf(const SparkCall &c) {
    using enum sql::JoinType;
    static const std::map<std::string_view, sql::JoinType> spellings{
        {"inner", Inner},      {"cross", Cross}, {"outer", Full},     {"full", Full},
        {"fullouter", Full},   {"left", Left},   {"leftouter", Left}, {"right", Right},
        {"rightouter", Right}, {"semi", Semi},   {"leftsemi", Semi},  {"anti", Anti},
        {"leftanti", Anti}};
    std::string name = c.has("how")        ? sql::foldName(c.text("how"))
                       : c.has("joinType") ? sql::foldName(c.text("joinType"))
                                           : "inner";
    std::erase(name, '_');
    const auto found = spellings.find(name);
    if (found == spellings.end()) {
        sql::reject({}, "UNSUPPORTED_JOIN_TYPE", fmt::format("Unsupported join type '{}'.", name),
                    "Write inner, left, right, outer, cross, left_semi or left_anti.");
    }
    return found->second;
}

Value joinFrames(SparkCall &c) {
    const PlanPtr &left = frameOf(c).plan;
    const PlanPtr &right = frameArgument(c, 1).plan;
    const std::vector<Value> on = c.call.given(2) ? spread({&c.call[2], 1}) : std::vector<Value>();
    if (!on.empty() && on.front().isString()) {
        return derived(c, sql::joinUsing(left, right, joinTypeOf(c), toNames(on)));
    }
    ExprPtr condition;
    for (const Value &part : on) {
        condition = condition ? sql::call("and", {condition, toColumn(part)}) : toColumn(part);
    }
    return derived(c, sql::join(left, right, joinTypeOf(c), condition));
}

/// Pairs of whole objects: a join, with each side's columns gathered into one.
Value joinObjects(SparkCall &c) {
    const std::array sides{frameOf(c), frameArgument(c, 1)};
    const sql::JoinType type = joinTypeOf(c);
    if (type == sql::JoinType::Semi || type == sql::JoinType::Anti) {
        sql::reject({}, "INVALID_JOIN_TYPE_FOR_JOINWITH", "Invalid join type in joinWith.");
    }
    std::array<PlanPtr, 2> marked;
    std::vector<Encoder> elements;
    for (std::size_t side = 0; side < sides.size(); ++side) {
        const Exprs &columns = sides[side].plan->output;
        elements.push_back(sides[side].element.value_or(Encoder::forRows(sides[side].plan->schema())));
        elements.back().field.nullable = true;
        const ExprPtr whole = elements.back().isFlat() ? columns.front() : sql::call("struct", columns);
        marked[side] = sql::project(
            sides[side].plan, sql::joinedLists(columns, {sql::alias(whole, fmt::format("side {}", side))}));
    }
    Frame pairs = frameOf(c).with(sql::project(
        sql::join(marked[0], marked[1], type, toColumn(c.call[2])),
        {sql::alias(sql::columnName({"side 0"}), "_1"), sql::alias(sql::columnName({"side 1"}), "_2")}));
    pairs.element = Encoder::holding(Encoder::Form::Product, std::move(elements));
    return made(c, std::move(pairs));
}

Value uniteByPosition(SparkCall &c) {
    return kept(c, sql::unionAll(frameOf(c).plan, frameArgument(c, 1).plan));
}

Value uniteByName(SparkCall &c) {
    return kept(c, unionByName(frameOf(c).plan, frameArgument(c, 1).plan, c.flag("allowMissingColumns")));
}

template <PlanPtr (*Combine)(PlanPtr, PlanPtr, bool), bool KeepsAll>
Value compareFrames(SparkCall &c) {
    return kept(c, Combine(frameOf(c).plan, frameArgument(c, 1).plan, KeepsAll));
}

} // namespace

MethodTable combiningMethods() {
    return {
        {"join", "other, on?, how?", "right, usingColumns?, joinType?",
         "Pairs the rows of two tables that match: by shuffling both, or by sending a small one to every "
         "task.",
         "orders.join(shops, 'shop', 'left')", joinFrames},
        {"crossJoin", "other", same, "Pairs every row with every row of another table.",
         "orders.crossJoin(shops)",
         [](SparkCall &c) {
             return derived(
                 c, sql::join(frameOf(c).plan, frameArgument(c, 1).plan, sql::JoinType::Cross, nullptr));
         }},
        {"joinWith", nullptr, "other, condition, joinType?",
         "Joins two Datasets into pairs of their objects.", "", joinObjects},
        {"union", "other", same, "The rows of both, with columns matched by position. Repeats stay.",
         "monday.union(tuesday)", uniteByPosition},
        {"unionAll", "other", same, "The same as union.", "", uniteByPosition},
        {"unionByName", "other, allowMissingColumns?", same,
         "The rows of both, with columns matched by name.", "monday.unionByName(tuesday)", uniteByName},
        {"intersect", "other", same, "The rows that are in both, once each.", "monday.intersect(tuesday)",
         compareFrames<sql::intersect, false>},
        {"intersectAll", "other", same, "The rows that are in both, with repeats.", "",
         compareFrames<sql::intersect, true>},
        {"subtract", "other", nullptr, "The rows that the other lacks, once each.",
         "monday.subtract(tuesday)", compareFrames<sql::except, false>},
        {"except", nullptr, "other", "The rows that the other lacks, once each.", "",
         compareFrames<sql::except, false>},
        {"exceptAll", "other", same, "The rows that the other lacks, with repeats.", "",
         compareFrames<sql::except, true>},
    };
}

} // namespace stagelight::frames
