#include "engine/sql/plan/Plans.h"

#include "engine/eval/Runtime.h"
#include "engine/sql/plan/ExprTrees.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/plan/PlanTrees.h"
#include "engine/sql/types/Errors.h"

#include <fmt/format.h>

#include <numeric>

namespace stagelight::sql {
namespace {

PlanPtr plannedHere(Plan plan) {
    plan.span = Runtime::current().at;
    return share(std::move(plan));
}

PlanPtr leafOf(Plan::Kind kind, Source source) {
    Exprs columns = newColumns(source.schema);
    return plannedHere({.kind = kind,
                        .made = std::move(columns),
                        .source = std::make_shared<const Source>(std::move(source))});
}

PlanPtr countedPlan(Plan::Kind kind, PlanPtr child, std::int64_t count) {
    if (count < 0) {
        reject({}, "INVALID_LIMIT_LIKE_EXPRESSION.IS_NEGATIVE",
               fmt::format("A number of rows cannot be {}.", count));
    }
    return plannedHere({.kind = kind, .children = {std::move(child)}, .count = count});
}

} // namespace

PlanPtr table(std::string name) {
    return plannedHere({.kind = Plan::Table, .name = std::move(name)});
}

PlanPtr with(std::string name, PlanPtr definition, PlanPtr body) {
    return plannedHere(
        {.kind = Plan::With, .children = {std::move(definition), std::move(body)}, .name = std::move(name)});
}

PlanPtr oneRow() {
    return plannedHere({});
}

PlanPtr localRelation(Schema schema, std::vector<Value> rows) {
    return leafOf(Plan::LocalRelation, {.schema = std::move(schema), .rows = std::move(rows)});
}

PlanPtr inlineTable(const std::vector<Exprs> &rows) {
    Plan plan{.kind = Plan::Values, .count = std::ssize(rows.front())};
    for (const Exprs &row : rows) {
        if (std::ssize(row) != plan.count) {
            reject(row.front()->span, "INVALID_INLINE_TABLE.NUM_COLUMNS_MISMATCH",
                   fmt::format("This row has {} values, but the first has {}.", row.size(), plan.count));
        }
        plan.expressions = joinedLists(std::move(plan.expressions), row);
    }
    return plannedHere(std::move(plan));
}

PlanPtr range(std::int64_t start, std::int64_t end, std::int64_t step, int slices) {
    if (step == 0) {
        fail("IllegalArgumentException", "requirement failed: step (0) cannot be 0");
    }
    return leafOf(Plan::Range, {.schema = {{"id", DataType::Long, false}},
                                .start = start,
                                .end = end,
                                .step = step,
                                .slices = slices});
}

PlanPtr rddRelation(Schema schema, std::shared_ptr<Rdd> rdd, Value encode) {
    return leafOf(Plan::RddRelation,
                  {.schema = std::move(schema), .rdd = std::move(rdd), .encode = std::move(encode)});
}

PlanPtr fileRelation(Schema schema, std::shared_ptr<const FileFormat> format, std::vector<FileEntry> files,
                     std::string path) {
    return leafOf(Plan::FileRelation, {.schema = std::move(schema),
                                       .format = std::move(format),
                                       .files = std::move(files),
                                       .path = std::move(path)});
}

PlanPtr project(PlanPtr child, Exprs expressions) {
    return plannedHere(
        {.kind = Plan::Project, .children = {std::move(child)}, .expressions = std::move(expressions)});
}

PlanPtr filter(PlanPtr child, ExprPtr condition) {
    return plannedHere(
        {.kind = Plan::Filter, .children = {std::move(child)}, .condition = std::move(condition)});
}

PlanPtr typed(PlanPtr child, TypedFunction function, const Schema &schema, Exprs keys) {
    return plannedHere({.kind = Plan::Typed,
                        .children = {std::move(child)},
                        .keys = std::move(keys),
                        .made = newColumns(schema),
                        .typed = std::make_shared<const TypedFunction>(std::move(function))});
}

PlanPtr generate(PlanPtr child, ExprPtr generator, bool isOuter, std::string qualifier,
                 std::vector<std::string> names) {
    return plannedHere({.kind = Plan::Generate,
                        .children = {std::move(child)},
                        .condition = std::move(generator),
                        .name = std::move(qualifier),
                        .names = std::move(names),
                        .isOuter = isOuter});
}

GroupingSetList groupingSetsFor(Grouping grouping, int keys) {
    constexpr int mostCubed = 12;
    if (keys > (grouping == Grouping::Cube ? mostCubed : 62) && grouping != Grouping::Plain) {
        unsupported("a cube or rollup of so many columns");
    }
    GroupingSetList sets;
    for (int kept = keys; kept >= 0 && grouping == Grouping::Rollup; --kept) {
        std::vector<int> &set = sets.emplace_back(kept);
        std::iota(set.begin(), set.end(), 0);
    }
    for (int absent = 0; grouping == Grouping::Cube && absent < 1 << keys; ++absent) {
        std::vector<int> &set = sets.emplace_back();
        for (int key = 0; key < keys; ++key) {
            if ((absent >> (keys - 1 - key) & 1) == 0) {
                set.push_back(key);
            }
        }
    }
    return sets;
}

PlanPtr aggregate(PlanPtr child, Exprs keys, Exprs outputs, Grouping grouping) {
    std::vector<std::vector<int>> sets = groupingSetsFor(grouping, static_cast<int>(keys.size()));
    return plannedHere({.kind = Plan::Aggregate,
                        .children = {std::move(child)},
                        .expressions = std::move(outputs),
                        .keys = std::move(keys),
                        .groupingSets = std::move(sets)});
}

PlanPtr pivot(PlanPtr child, Exprs keys, ExprPtr column, Exprs values, Exprs aggregates) {
    return plannedHere({.kind = Plan::Pivot,
                        .children = {std::move(child)},
                        .expressions = std::move(aggregates),
                        .keys = std::move(keys),
                        .condition = std::move(column),
                        .values = std::move(values)});
}

PlanPtr join(PlanPtr left, PlanPtr right, JoinType type, ExprPtr condition) {
    return plannedHere({.kind = Plan::Join,
                        .children = {std::move(left), std::move(right)},
                        .condition = std::move(condition),
                        .joinType = type});
}

PlanPtr joinUsing(PlanPtr left, PlanPtr right, JoinType type, std::vector<std::string> names) {
    return plannedHere({.kind = Plan::Join,
                        .children = {std::move(left), std::move(right)},
                        .names = std::move(names),
                        .joinType = type});
}

PlanPtr naturalJoin(PlanPtr left, PlanPtr right, JoinType type) {
    return plannedHere({.kind = Plan::Join,
                        .children = {std::move(left), std::move(right)},
                        .joinType = type,
                        .isNatural = true});
}

PlanPtr sort(PlanPtr child, const Exprs &orders, bool isGlobal) {
    return plannedHere({.kind = Plan::Sort,
                        .children = {std::move(child)},
                        .keys = sortOrders(orders),
                        .isGlobal = isGlobal});
}

PlanPtr limit(PlanPtr child, std::int64_t count) {
    return countedPlan(Plan::Limit, std::move(child), count);
}

PlanPtr offset(PlanPtr child, std::int64_t count) {
    return countedPlan(Plan::Offset, std::move(child), count);
}

PlanPtr distinct(PlanPtr child) {
    return dropDuplicates(std::move(child), {});
}

PlanPtr dropDuplicates(PlanPtr child, Exprs keys) {
    return plannedHere({.kind = Plan::Deduplicate, .children = {std::move(child)}, .keys = std::move(keys)});
}

PlanPtr unionAll(PlanPtr left, PlanPtr right) {
    return plannedHere({.kind = Plan::Union, .children = {std::move(left), std::move(right)}});
}

PlanPtr intersect(PlanPtr left, PlanPtr right, bool keepsAll) {
    return plannedHere(
        {.kind = Plan::Intersect, .children = {std::move(left), std::move(right)}, .keepsAll = keepsAll});
}

PlanPtr except(PlanPtr left, PlanPtr right, bool keepsAll) {
    return plannedHere(
        {.kind = Plan::Except, .children = {std::move(left), std::move(right)}, .keepsAll = keepsAll});
}

PlanPtr repartition(PlanPtr child, int partitions, Exprs keys) {
    return plannedHere({.kind = Plan::Repartition,
                        .children = {std::move(child)},
                        .keys = std::move(keys),
                        .count = partitions});
}

PlanPtr coalesce(PlanPtr child, int partitions) {
    return plannedHere({.kind = Plan::Coalesce, .children = {std::move(child)}, .count = partitions});
}

PlanPtr sample(PlanPtr child, double low, double high, bool withReplacement, std::int64_t seed) {
    constexpr double slack = 1e-6;
    if (high - low < -slack || (!withReplacement && high - low > 1 + slack)) {
        fail("IllegalArgumentException",
             fmt::format("requirement failed: a sample's fraction cannot be {}", high - low),
             "Give a fraction from 0 to 1.");
    }
    return plannedHere({.kind = Plan::Sample,
                        .children = {std::move(child)},
                        .count = seed,
                        .withReplacement = withReplacement,
                        .low = low,
                        .high = high});
}

PlanPtr alias(PlanPtr child, std::string name, std::vector<std::string> columns) {
    return plannedHere({.kind = Plan::Alias,
                        .children = {std::move(child)},
                        .name = std::move(name),
                        .names = std::move(columns)});
}

PlanPtr hint(PlanPtr child, std::string name, std::vector<std::string> tables) {
    return plannedHere({.kind = Plan::Hint,
                        .children = {std::move(child)},
                        .name = std::move(name),
                        .names = std::move(tables)});
}

} // namespace stagelight::sql
