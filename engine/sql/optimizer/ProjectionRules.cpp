#include "engine/sql/optimizer/Rule.h"

#include <algorithm>

namespace stagelight::sql {
namespace {

Exprs neededOf(const Exprs &columns, const ColumnSet &needed) {
    return selected(columns, [&](const Expr &column) { return needed.contains(column.id); });
}

PlanPtr pruned(const PlanPtr &plan, ColumnSet needed);

/// Exactly these columns, in this order.
PlanPtr prunedTo(const PlanPtr &plan, const Exprs &columns, Span span) {
    const PlanPtr inner = pruned(plan, idsOf(columns));
    return std::ranges::equal(inner->output, columns, {}, &Expr::id, &Expr::id)
               ? inner
               : projected(inner, columns, span);
}

/// Keeps the items of each run of `columns.size()` whose column is needed.
Exprs atNeededPositions(const Exprs &items, const Exprs &columns, const ColumnSet &needed) {
    std::size_t position = 0;
    return selected(items,
                    [&](const Expr &) { return needed.contains(columns[position++ % columns.size()]->id); });
}

/// Gives at least the needed columns.
PlanPtr pruned(const PlanPtr &plan, ColumnSet needed) {
    Plan result = *plan;
    if (plan->is(Plan::Expand)) {
        result.expressions = atNeededPositions(plan->expressions, plan->made, needed);
        result.made = neededOf(plan->made, needed);
    } else {
        result.expressions = neededOf(plan->expressions, needed);
    }
    if (plan->is(Plan::Window) && result.expressions.empty()) {
        return pruned(plan->child(), needed);
    }
    if (plan->is(Plan::Project) || plan->is(Plan::Aggregate) || plan->is(Plan::Expand)) {
        needed.clear();
    }
    needed.merge(references(expressionsOf(result)));
    for (PlanPtr &child : result.children) {
        if (plan->is(Plan::Project) || plan->is(Plan::Filter)) {
            child = pruned(child, needed);
        } else {
            child = prunedTo(child,
                             plan->is(Plan::Typed)   ? child->output
                             : plan->is(Plan::Union) ? atNeededPositions(child->output, plan->output, needed)
                                                     : neededOf(child->output, needed),
                             plan->span);
        }
    }
    return result.children == plan->children && result.expressions == plan->expressions
               ? plan
               : settle(std::move(result));
}

/// Merging must not make a column's work happen twice.
bool canInline(const Exprs &upper, const Exprs &lower) {
    constexpr int deepest = 200;
    std::map<std::int64_t, int> uses;
    for (const ExprPtr &column : collected(upper, [](const Expr &part) { return part.is(Expr::Column); })) {
        ++uses[column->id];
    }
    return std::ranges::all_of(lower, [&](const ExprPtr &item) {
        const Expr &value = *withoutAlias(item);
        return uses[item->id] == 0 || value.is(Expr::Column) || value.is(Expr::Literal) ||
               (uses[item->id] == 1 && value.depth < deepest && isDeterministic(value));
    });
}

PlanPtr collapsed(const PlanPtr &plan) {
    if (!plan->is(Plan::Project) ||
        (!plan->child()->is(Plan::Project) && !plan->child()->is(Plan::Aggregate)) ||
        !canInline(plan->expressions, plan->child()->expressions)) {
        return nullptr;
    }
    Plan merged = *plan->child();
    const Substitutions aliases = aliasesIn(merged.expressions);
    merged.expressions = mapped(plan->expressions, [&](const ExprPtr &item) {
        return item->is(Expr::Column) && aliases.contains(item->id)
                   ? named(aliases.at(item->id), item->name, item->id)
                   : substitute(item, aliases);
    });
    if (merged.is(Plan::Project) && !aliasesIn(plan->expressions).empty()) {
        merged.span = plan->span;
    }
    return settle(std::move(merged));
}

PlanPtr withoutIdleProject(const PlanPtr &plan) {
    const bool isIdle = plan->is(Plan::Project) && sameLists(plan->expressions, plan->child()->output);
    return isIdle ? plan->child() : nullptr;
}

} // namespace

namespace rules {

const Rule columnPruning{
    "ColumnPruning",
    "Columns that nothing above uses are dropped as early as possible, so less is read and shuffled.",
    [](const PlanPtr &plan) { return pruned(plan, idsOf(plan->output)); }, Rule::Order::RootOnly};
const Rule collapseProject{"CollapseProject", "Neighbouring steps that choose or compute columns become one.",
                           collapsed, Rule::Order::BottomUp};
const Rule removeNoopOperators{"RemoveNoopOperators",
                               "A step that passes every column on unchanged is not needed.",
                               withoutIdleProject, Rule::Order::BottomUp};

} // namespace rules
} // namespace stagelight::sql
