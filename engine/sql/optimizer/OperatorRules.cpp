#include "engine/eval/Runtime.h"
#include "engine/sql/functions/Evaluator.h"
#include "engine/sql/functions/Typing.h"
#include "engine/sql/optimizer/Estimates.h"
#include "engine/sql/optimizer/Rule.h"
#include "engine/sql/plan/DistinctKeys.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/plan/Plans.h"

#include <algorithm>

namespace stagelight::sql {
namespace {

JoinHint hintBeneath(const Plan &plan) {
    if (plan.is(Plan::Hint)) {
        return plan.name == "broadcast" ? JoinHint::Broadcast : JoinHint::Merge;
    }
    return plan.children.size() == 1 ? hintBeneath(*plan.child()) : JoinHint::None;
}

PlanPtr withoutHints(const PlanPtr &plan) {
    if (plan->is(Plan::Hint)) {
        const PlanPtr inner = withoutHints(plan->child());
        return inner ? inner : plan->child();
    }
    if (!plan->is(Plan::Join)) {
        return nullptr;
    }
    Plan join = *plan;
    join.hints = {hintBeneath(*plan->child()), hintBeneath(*plan->children[1])};
    return join.hints == plan->hints ? nullptr : settle(std::move(join));
}

/// Counts each different row on both sides, and then gives it as often as the counts say.
PlanPtr setOperationByCounting(const Plan &plan) {
    Plan both{.kind = Plan::Union, .span = plan.span};
    for (const PlanPtr &side : plan.children) {
        const bool isLeft = both.children.empty();
        const Exprs marks{named(integerLiteral(isLeft ? 1 : 0), "left"),
                          named(integerLiteral(isLeft ? 0 : 1), "right")};
        both.children.push_back(projected(side, joinedLists(marks, side->output), plan.span));
    }
    const PlanPtr all = settle(std::move(both));
    const Exprs columns(all->output.begin() + 2, all->output.end());
    const ExprPtr times = named(applied(plan.is(Plan::Except) ? "-" : "least",
                                        {applied("sum", {all->output[0]}), applied("sum", {all->output[1]})}),
                                "times");
    const PlanPtr counted = aggregated(all, columns, joinedLists(columns, {times}), plan.span);
    const PlanPtr repeated = settle(
        {.kind = Plan::Generate,
         .span = plan.span,
         .children = {counted},
         .condition = applied("explode", {applied("array_repeat", {booleanLiteral(true), columnFor(times)})}),
         .made = {newColumn({"copy", DataType::Boolean})}});
    return projected(repeated, columns, plan.span);
}

PlanPtr setOperationAsJoin(const PlanPtr &plan) {
    if (!plan->is(Plan::Intersect) && !plan->is(Plan::Except)) {
        return nullptr;
    }
    if (plan->keepsAll) {
        return setOperationByCounting(*plan);
    }
    auto other = plan->children[1]->output.begin();
    const Exprs conditions =
        mapped(plan->output, [&](const ExprPtr &column) { return applied("<=>", {column, *other++}); });
    const PlanPtr join =
        joined(plan->child(), plan->children[1], plan->is(Plan::Except) ? JoinType::Anti : JoinType::Semi,
               conditions, plan->span);
    return aggregated(join, plan->output, plan->output, plan->span);
}

PlanPtr distinctAsAggregate(const PlanPtr &plan) {
    if (!plan->is(Plan::Deduplicate)) {
        return nullptr;
    }
    const Exprs keys = distinctKeys(*plan);
    const Exprs outputs = mapped(plan->output, [&](const ExprPtr &column) {
        return indexOf(keys, *column) >= 0 ? column
                                           : named(applied("first", {column}), column->name, column->id);
    });
    return aggregated(plan->child(), keys.empty() ? Exprs{booleanLiteral(true)} : keys, outputs, plan->span);
}

/// Gives each row once for each set of DISTINCT arguments, and once more for the other aggregates. A first
/// aggregate then leaves each different value once, and a second gathers them.
class DistinctExpansion {
public:
    explicit DistinctExpansion(const Plan &plan) : plan(plan), calls(aggregateCalls(plan.expressions)) {
        for (const ExprPtr &call : calls) {
            if (call->distinct && groupOf(*call) == 0) {
                groups.push_back(distinctArguments(*call));
            }
        }
    }

    bool isNeeded() const { return groups.size() > 1; }

    PlanPtr build() {
        const Exprs keys =
            mapped(plan.keys, [](const ExprPtr &key) { return newColumn({asNamed(key)->name, key->type}); });
        for (const ExprPtr &call : calls) {
            Exprs &values = call->distinct ? distinctValues : plainValues;
            values = withoutRepeats(joinedLists(values, distinctArguments(*call)));
        }
        const auto columnsFor = [](const Exprs &values) {
            return mapped(
                values, [](const ExprPtr &value) { return newColumn({asNamed(value)->name, value->type}); });
        };
        distinctColumns = columnsFor(distinctValues);
        plainColumns = columnsFor(plainValues);
        const Exprs innerKeys = joinedLists(joinedLists(keys, distinctColumns), {groupColumn});
        innerOutputs = innerKeys;
        const Exprs outputs = mapped(plan.expressions, [&](const ExprPtr &output) {
            const ExprPtr value = rewriteDown(output, [&](const ExprPtr &part) {
                const int key = indexOf(plan.keys, *part);
                return isAggregateCall(*part) ? outerCall(part) : key >= 0 ? keys[key] : nullptr;
            });
            return named(value, output->name, output->id);
        });
        const PlanPtr expanded = settle({.kind = Plan::Expand,
                                         .span = plan.span,
                                         .children = plan.children,
                                         .expressions = expandedRows(),
                                         .made = joinedLists(innerKeys, plainColumns)});
        return aggregated(aggregated(expanded, innerKeys, innerOutputs, plan.span), keys, outputs, plan.span);
    }

private:
    /// From 1, or 0 for a call without DISTINCT.
    std::int64_t groupOf(const Expr &call) const {
        const Exprs own = distinctArguments(call);
        const auto found = std::ranges::find_if(groups, [&](const Exprs &group) {
            return group.size() == own.size() && withoutRepeats(joinedLists(group, own)).size() == own.size();
        });
        return call.distinct && found != groups.end() ? found - groups.begin() + 1 : 0;
    }

    Exprs expandedRows() const {
        Exprs rows;
        const bool hasPlain = !std::ranges::all_of(calls, &Expr::distinct);
        for (std::int64_t group = hasPlain ? 0 : 1; group <= std::ssize(groups); ++group) {
            const auto keptIf = [](bool isKept, const ExprPtr &value) {
                return isKept ? value : nullLiteral(value->type);
            };
            rows = joinedLists(joinedLists(std::move(rows), plan.keys),
                               mapped(distinctValues, [&](const ExprPtr &value) {
                                   return keptIf(group > 0 && indexOf(groups[group - 1], *value) >= 0, value);
                               }));
            rows.push_back(integerLiteral(group));
            rows = joinedLists(std::move(rows), mapped(plainValues, [&](const ExprPtr &value) {
                                   return keptIf(group == 0, value);
                               }));
        }
        return rows;
    }

    ExprPtr outerCall(const ExprPtr &call) {
        const ExprPtr isOwn = applied("=", {groupColumn, integerLiteral(groupOf(*call))});
        Expr moved = *call;
        moved.distinct = false;
        moved.children = mapped(call->children, [&](const ExprPtr &argument) -> ExprPtr {
            const int index = indexOf(call->distinct ? distinctValues : plainValues, *argument);
            return indexOf(distinctArguments(*call), *argument) < 0 ? nullptr
                   : call->distinct                                 ? choose({isOwn, distinctColumns[index]})
                                                                    : plainColumns[index];
        });
        if (call->distinct) {
            return share(std::move(moved));
        }
        const ExprPtr result = columnFor(innerOutputs.emplace_back(asNamed(share(std::move(moved)))));
        return applied("coalesce", {applied("first", {choose({isOwn, result}), booleanLiteral(true)}),
                                    resultOfNoRows(call)});
    }

    const Plan &plan;
    const Exprs calls;
    std::vector<Exprs> groups;
    const ExprPtr groupColumn = newColumn({"gid", DataType::Int, false});
    Exprs distinctValues;
    Exprs distinctColumns;
    Exprs plainValues;
    Exprs plainColumns;
    Exprs innerOutputs;
};

PlanPtr expandedForDistinct(const PlanPtr &plan) {
    if (!plan->is(Plan::Aggregate)) {
        return nullptr;
    }
    DistinctExpansion expansion(*plan);
    return expansion.isNeeded() ? expansion.build() : nullptr;
}

void addUnionInputs(const PlanPtr &plan, bool isDistinct, Plans &inputs) {
    const bool isRepeated =
        isDistinct && plan->is(Plan::Deduplicate) && plan->keys.empty() && plan->child()->is(Plan::Union);
    if (!plan->is(Plan::Union) && !isRepeated) {
        inputs.push_back(plan);
        return;
    }
    for (const PlanPtr &child : plan->children) {
        addUnionInputs(child, isDistinct, inputs);
    }
}

PlanPtr flattenedUnion(const PlanPtr &plan) {
    const bool isDistinct = plan->is(Plan::Deduplicate) && plan->keys.empty();
    const PlanPtr &all = isDistinct ? plan->child() : plan;
    if (!all->is(Plan::Union)) {
        return nullptr;
    }
    Plans inputs;
    addUnionInputs(all, isDistinct, inputs);
    return isDistinct ? withChildren(plan, {withChildren(all, inputs)}) : withChildren(all, inputs);
}

bool ignoresDuplicates(const ExprPtr &call) {
    constexpr std::array names{"min", "max", "bool_and", "bool_or", "first", "last", "collect_set"};
    return call->distinct ||
           std::ranges::any_of(names, [&](const char *name) { return isCall(*call, name); });
}

PlanPtr withoutRedundantAggregate(const PlanPtr &plan) {
    const Exprs calls = aggregateCalls(plan->expressions);
    if (!plan->is(Plan::Aggregate) || !std::ranges::all_of(calls, ignoresDuplicates)) {
        return nullptr;
    }
    const PlanPtr &lower = plan->child();
    if (calls.empty() && !plan->keys.empty() &&
        isUniqueOn(*lower,
                   idsOf(selected(plan->keys, [](const Expr &key) { return key.is(Expr::Column); })))) {
        return projected(lower, plan->expressions, plan->span);
    }
    const Exprs lowerKeys = selected(lower->expressions, [](const Expr &item) {
        return !containsAggregate(item) && isDeterministic(item);
    });
    const bool usesOnlyKeys = lower->is(Plan::Aggregate) && !lower->keys.empty() &&
                              std::ranges::includes(idsOf(lowerKeys), references(expressionsOf(*plan)));
    return usesOnlyKeys ? withChildren(plan, {projected(lower->child(), lowerKeys, lower->span)}) : nullptr;
}

std::vector<Value> evaluateLocally(const Exprs &exprs, const Plan &relation) {
    Binder binder;
    const Exprs bound = binder.bind(exprs, relation.output);
    // A udf moves the runtime to its own place, but what follows belongs to the call that runs the query.
    const Span call = Runtime::current().at;
    std::vector<Value> rows = evaluateRows(bound, binder, relation.source->rows, relation.output.size());
    Runtime::current().at = call;
    return rows;
}

PlanPtr evaluatedLocally(const PlanPtr &plan) {
    if (plan->children.size() != 1 || !plan->child()->is(Plan::LocalRelation) ||
        !subqueriesIn(expressionsOf(*plan)).empty()) {
        return nullptr;
    }
    const std::vector<Value> &rows = plan->child()->source->rows;
    std::vector<Value> kept;
    if (plan->is(Plan::Project)) {
        kept = evaluateLocally(plan->expressions, *plan->child());
    } else if (plan->is(Plan::Filter)) {
        const std::vector<Value> tests = evaluateLocally({plan->condition}, *plan->child());
        auto test = tests.begin();
        std::ranges::copy_if(rows, std::back_inserter(kept),
                             [&](const Value &) { return itemsOf(*test++).front().asBool(); });
    } else if (plan->is(Plan::Limit) && plan->isGlobal) {
        kept.assign(rows.begin(), rows.begin() + std::min(plan->count, std::ssize(rows)));
    } else {
        return nullptr;
    }
    return localRows(plan->output, std::move(kept), plan->child()->span);
}

bool isEmptyRelation(const PlanPtr &plan) {
    return plan->is(Plan::LocalRelation) && plan->source->rows.empty();
}

bool isKnownEmpty(const Plan &plan) {
    switch (plan.kind) {
    case Plan::Join:
        return (isEmptyRelation(plan.child()) && !keepsUnmatchedRight(plan.joinType)) ||
               (isEmptyRelation(plan.children[1]) &&
                (isInnerJoin(plan.joinType) || plan.joinType == JoinType::Semi ||
                 plan.joinType == JoinType::Right));
    case Plan::Aggregate: return !plan.keys.empty() && isEmptyRelation(plan.child());
    case Plan::Limit: return plan.count == 0 || isEmptyRelation(plan.child());
    case Plan::Typed: return false;
    default: return !plan.children.empty() && std::ranges::all_of(plan.children, isEmptyRelation);
    }
}

PlanPtr withoutEmptyInputs(const PlanPtr &plan) {
    if (isKnownEmpty(*plan)) {
        return localRows(plan->output, {}, plan->span);
    }
    if (!plan->is(Plan::Union) || std::ranges::none_of(plan->children, isEmptyRelation)) {
        return nullptr;
    }
    Plans inputs = plan->children;
    std::erase_if(inputs, isEmptyRelation);
    const PlanPtr rest = inputs.size() == 1 ? inputs.front() : withChildren(plan, inputs);
    auto own = rest->output.begin();
    return projected(
        rest,
        mapped(plan->output, [&](const ExprPtr &column) { return named(*own++, column->name, column->id); }),
        plan->span);
}

} // namespace

namespace rules {

const Rule eliminateAliases{
    "EliminateSubqueryAliases",
    "The names of tables have done their job once every column is known, so they go.",
    [](const PlanPtr &plan) { return plan->is(Plan::Alias) ? plan->child() : nullptr; },
    Rule::Order::BottomUp};
const Rule eliminateHints{"EliminateResolvedHint", "A hint becomes a note on the join that it is about.",
                          withoutHints};
const Rule replaceIntersectAndExcept{"ReplaceIntersectAndExcept",
                                     "INTERSECT and EXCEPT are worked out by joining or counting equal rows.",
                                     setOperationAsJoin};
const Rule replaceDistinct{"ReplaceDistinctWithAggregate",
                           "Removing duplicates is the same as grouping by those columns.",
                           distinctAsAggregate};
const Rule rewriteDistinctAggregates{
    "RewriteDistinctAggregates",
    "Several DISTINCT aggregates need a copy of each row apiece, and two rounds of grouping.",
    expandedForDistinct, Rule::Order::BottomUp};
const Rule combineUnions{"CombineUnions", "A union of unions becomes one union of all their inputs.",
                         flattenedUnion};
const Rule removeRedundantAggregates{
    "RemoveRedundantAggregates",
    "Duplicates make no difference to the step above, so they need not be removed first.",
    withoutRedundantAggregate, Rule::Order::BottomUp};
const Rule convertToLocalRelation{
    "ConvertToLocalRelation",
    "The driver already holds these rows, so it does this step itself, without a job.", evaluatedLocally,
    Rule::Order::BottomUp};
const Rule propagateEmptyRelation{
    "PropagateEmptyRelation", "An input is known to be empty, so the steps that depend on it are dropped.",
    withoutEmptyInputs, Rule::Order::BottomUp};

} // namespace rules
} // namespace stagelight::sql
