#include "engine/sql/functions/Function.h"
#include "engine/sql/optimizer/Estimates.h"
#include "engine/sql/optimizer/Rule.h"

#include <algorithm>

namespace stagelight::sql {
namespace {

bool isPlainProject(const Plan &plan) {
    return plan.is(Plan::Project) &&
           std::ranges::all_of(plan.expressions, [](const ExprPtr &item) { return isDeterministic(*item); });
}

bool isGlobalLimit(const Plan &plan) {
    return plan.is(Plan::Limit) && plan.isGlobal;
}

PlanPtr limitedTo(const PlanPtr &child, std::int64_t count, bool isGlobal, Span span) {
    return settle(
        {.kind = Plan::Limit, .span = span, .children = {child}, .count = count, .isGlobal = isGlobal});
}

PlanPtr withoutIdleLimit(const PlanPtr &plan) {
    if (!isGlobalLimit(*plan)) {
        return nullptr;
    }
    if (mostRows(*plan->child()) <= static_cast<double>(plan->count)) {
        return plan->child();
    }
    return isGlobalLimit(*plan->child()) ? withChildren(plan, plan->child()->children) : nullptr;
}

PlanPtr limitAboveProject(const PlanPtr &plan) {
    if (!isPlainProject(*plan) || !isGlobalLimit(*plan->child())) {
        return nullptr;
    }
    return withChildren(plan->child(), {withChildren(plan, plan->child()->children)});
}

/// The node beneath a limit, with a limit on each partition of the inputs whose every row gives a row.
PlanPtr withLocalLimits(const PlanPtr &node, const Plan &limit) {
    if (node->is(Plan::Project)) {
        return withChildren(node, {withLocalLimits(node->child(), limit)});
    }
    // Any one row stands for a group of its own.
    if (limit.count == 1 && node->is(Plan::Aggregate) && !node->keys.empty() &&
        !contains(node->expressions, isAggregateCall)) {
        return projected(node->child(), node->expressions, node->span);
    }
    Plans inputs = node->children;
    for (std::size_t side = 0; side < inputs.size(); ++side) {
        const bool isPairing =
            node->is(Plan::Join) && !node->condition && (side == 0 || !onlyTestsRight(node->joinType));
        const bool isKept =
            node->is(Plan::Join) && node->joinType == (side == 0 ? JoinType::Left : JoinType::Right);
        if ((node->is(Plan::Union) || isPairing || isKept) &&
            mostRows(*inputs[side]) > static_cast<double>(limit.count)) {
            inputs[side] = limitedTo(inputs[side], limit.count, false, limit.span);
        }
    }
    return withChildren(node, std::move(inputs));
}

PlanPtr limitMovedDown(const PlanPtr &plan) {
    return isGlobalLimit(*plan) ? withChildren(plan, {withLocalLimits(plan->child(), *plan)}) : nullptr;
}

PlanPtr withoutSortBeneath(const PlanPtr &plan, bool mayDropGlobal) {
    if (plan->is(Plan::Sort) && (mayDropGlobal || !plan->isGlobal)) {
        return withoutSortBeneath(plan->child(), mayDropGlobal);
    }
    const bool repartitions = plan->is(Plan::Repartition) || plan->is(Plan::Coalesce);
    const bool ignoresOrder = repartitions || isPlainProject(*plan) ||
                              (plan->is(Plan::Filter) && isDeterministic(*plan->condition));
    return ignoresOrder
               ? withChildren(plan, {withoutSortBeneath(plan->child(), mayDropGlobal || repartitions)})
               : plan;
}

PlanPtr withoutIdleSorts(const PlanPtr &plan) {
    if (plan->is(Plan::Sort) && mostRows(*plan->child()) <= 1) {
        return plan->child();
    }
    const bool forgetsOrder =
        plan->is(Plan::Sort) || plan->is(Plan::Join) ||
        (plan->is(Plan::Aggregate) && std::ranges::none_of(aggregateCalls(plan->expressions), mindsOrder));
    Plans inputs = plan->children;
    for (PlanPtr &input : inputs) {
        input = forgetsOrder ? withoutSortBeneath(input, plan->isGlobal) : input;
    }
    return withChildren(plan, std::move(inputs));
}

PlanPtr withOneRepartition(const PlanPtr &plan) {
    if (!plan->is(Plan::Repartition) && !plan->is(Plan::Coalesce)) {
        return nullptr;
    }
    const PlanPtr &lower = plan->child();
    if (plan->is(Plan::Coalesce) && lower->is(Plan::Repartition)) {
        return plan->count >= lower->count ? lower : nullptr;
    }
    const bool isUndone = lower->is(Plan::Repartition) || lower->is(Plan::Coalesce) ||
                          (!plan->keys.empty() && lower->is(Plan::Sort) && lower->isGlobal);
    return isUndone ? withChildren(plan, lower->children) : nullptr;
}

/// The highest rank that can meet the condition, or 0.
std::int64_t highestRank(const Expr &condition, const Expr &rank) {
    const bool isStrict = isCall(condition, "<");
    if ((!isStrict && !isCall(condition, "<=") && !isCall(condition, "=")) ||
        !condition.children[0]->is(Expr::Column) || condition.children[0]->id != rank.id ||
        !condition.children[1]->is(Expr::Literal)) {
        return 0;
    }
    return condition.children[1]->value.asInteger() - (isStrict ? 1 : 0);
}

/// Notes the rank in the window's `count`, and the ranking function in its `name`.
PlanPtr withGroupLimit(const PlanPtr &plan) {
    constexpr std::int64_t mostKept = 1000;
    const auto growsWithRows = [](const ExprPtr &item) {
        const Expr &window = *item->children.front();
        return window.frame == WindowFrame{.end = 0} && !isCall(*window.children[0], "ntile") &&
               !isCall(*window.children[0], "percent_rank");
    };
    if (!plan->is(Plan::Filter) || !plan->child()->is(Plan::Window) ||
        !std::ranges::all_of(plan->child()->expressions, growsWithRows)) {
        return nullptr;
    }
    Plan window = *plan->child();
    for (const ExprPtr &item : window.expressions) {
        const Expr &function = *item->children.front()->children.front();
        for (const ExprPtr &condition : function.function->window ? conjuncts(plan->condition) : Exprs()) {
            if (const std::int64_t rank = highestRank(*condition, *item); rank > 0 && rank <= mostKept) {
                const Expr &ranking = *item->children.front();
                if (ranking.id == 0 && isCall(function, "row_number")) {
                    const Exprs orders(ranking.children.begin() + 1, ranking.children.end());
                    const PlanPtr ordered = settle({.kind = Plan::Sort,
                                                    .span = window.span,
                                                    .children = window.children,
                                                    .keys = orders});
                    window.children = {limitedTo(ordered, rank, true, window.span)};
                } else {
                    window.count = rank;
                    window.name = function.name;
                }
                return withChildren(plan, {settle(std::move(window))});
            }
        }
    }
    return nullptr;
}

} // namespace

namespace rules {

const Rule eliminateLimits{"EliminateLimits",
                           "A limit that cannot be reached, or that another makes needless, goes.",
                           withoutIdleLimit, Rule::Order::BottomUp};
const Rule pushProjectionThroughLimit{"PushProjectionThroughLimit",
                                      "The limit moves to the top, where it lets the query stop early.",
                                      limitAboveProject, Rule::Order::BottomUp};
const Rule limitPushDown{"LimitPushDown",
                         "Each partition of an input need give no more rows than the limit above it.",
                         limitMovedDown};
const Rule eliminateSorts{"EliminateSorts",
                          "A sort whose order nothing above it keeps is wasted work, so it goes.",
                          withoutIdleSorts, Rule::Order::BottomUp};
const Rule collapseRepartition{"CollapseRepartition",
                               "Of two ways to lay out the partitions in a row, only the last counts.",
                               withOneRepartition, Rule::Order::BottomUp};
const Rule inferWindowGroupLimit{
    "InferWindowGroupLimit",
    "Only the first few rows of each window are wanted, so the rest are dropped before the shuffle.",
    withGroupLimit};

} // namespace rules
} // namespace stagelight::sql
