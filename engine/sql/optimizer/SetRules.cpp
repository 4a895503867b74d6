// Rules for UNION and EXCEPT whose sides read the same table.

#include "engine/sql/functions/Typing.h"
#include "engine/sql/optimizer/Rule.h"
#include "engine/sql/plan/Expressions.h"

#include <algorithm>

namespace stagelight::sql {
namespace {

/// One side of an EXCEPT, with the filters taken out from under its choice of columns.
struct FilteredTable {
    explicit FilteredTable(const PlanPtr &plan) {
        PlanPtr table = plan->is(Plan::Project) ? plan->child() : plan;
        for (; table->is(Plan::Filter); table = table->child()) {
            conditions.insert(conditions.begin(), table->condition);
        }
        unfiltered = plan->is(Plan::Project) ? withChildren(plan, {table}) : table;
    }

    PlanPtr unfiltered;
    Exprs conditions;
};

const PlanPtr &withoutRenaming(const PlanPtr &plan) {
    const bool onlyRenames =
        plan->is(Plan::Project) && sameLists(mapped(plan->expressions, withoutAlias), plan->child()->output);
    return onlyRenames ? withoutRenaming(plan->child()) : plan;
}

/// Each of the first columns stands for the second at its place.
Substitutions byPlace(const Exprs &columns, const Exprs &replacements) {
    Substitutions counterparts;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        counterparts[columns[index]->id] = replacements[index];
    }
    return counterparts;
}

/// For two steps whose inputs have the same rows.
bool computeAlike(const Plan &left, const Plan &right) {
    const Substitutions counterparts = byPlace(inputOf(right), inputOf(left));
    return std::ranges::equal(
        expressionsOf(left), expressionsOf(right), [&](const ExprPtr &ours, const ExprPtr &theirs) {
            return isDeterministic(*ours) &&
                   same(*withoutAlias(ours), *substitute(withoutAlias(theirs), counterparts));
        });
}

bool giveSameRows(const PlanPtr &one, const PlanPtr &other) {
    const PlanPtr &left = withoutRenaming(one);
    const PlanPtr &right = withoutRenaming(other);
    if (left->id == right->id) {
        return true;
    }
    if (left->kind != right->kind || left->output.size() != right->output.size()) {
        return false;
    }
    switch (left->kind) {
    case Plan::CachedRelation: return left->source->cached == right->source->cached;
    case Plan::Project:
    case Plan::Filter:
    case Plan::Aggregate:
    case Plan::Deduplicate:
    case Plan::Join:
    case Plan::Union:
        return left->joinType == right->joinType && left->isNullAware == right->isNullAware &&
               std::ranges::equal(left->children, right->children, giveSameRows) &&
               computeAlike(*left, *right);
    default: return false;
    }
}

PlanPtr exceptAsFilter(const PlanPtr &plan) {
    if (!plan->is(Plan::Except) || plan->keepsAll) {
        return nullptr;
    }
    const FilteredTable left(plan->child());
    const FilteredTable right(plan->children[1]);
    if (right.conditions.empty() || !giveSameRows(left.unfiltered, right.unfiltered)) {
        return nullptr;
    }
    // Only a condition on the chosen columns is met by all of a row's duplicates or by none.
    const ExprPtr condition = conjunction(right.conditions);
    if (!isDeterministic(*condition) || !subqueriesIn({condition}).empty() ||
        !usesOnly(condition, idsOf(right.unfiltered->output))) {
        return nullptr;
    }
    const Substitutions chosen = byPlace(right.unfiltered->output, plan->child()->output);
    const ExprPtr isRemoved = applied("coalesce", {substitute(condition, chosen), booleanLiteral(false)});
    return aggregated(filtered(plan->child(), {applied("not", {isRemoved})}, plan->span), plan->output,
                      plan->output, plan->span);
}

PlanPtr withoutRepeatedInputs(const PlanPtr &plan) {
    if (!plan->is(Plan::Deduplicate) || !plan->child()->is(Plan::Union)) {
        return nullptr;
    }
    Plans inputs;
    for (const PlanPtr &input : plan->child()->children) {
        if (std::ranges::none_of(inputs, [&](const PlanPtr &kept) { return giveSameRows(kept, input); })) {
            inputs.push_back(input);
        }
    }
    return withChildren(plan, {inputs.size() == 1 ? inputs.front() : withChildren(plan->child(), inputs)});
}

} // namespace

namespace rules {

const Rule removeNoopUnion{
    "RemoveNoopUnion",
    "Duplicates are removed after the union, so an input that repeats another adds nothing.",
    withoutRepeatedInputs};
const Rule replaceExceptWithFilter{
    "ReplaceExceptWithFilter",
    "Both sides of EXCEPT filter one table, so the opposite of the second filter does the work of a join.",
    exceptAsFilter};

} // namespace rules
} // namespace stagelight::sql
