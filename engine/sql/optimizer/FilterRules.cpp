#include "engine/sql/functions/Evaluator.h"
#include "engine/sql/functions/Typing.h"
#include "engine/sql/optimizer/Rule.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/plan/FileFormat.h"
#include "engine/value/ProgramError.h"

#include <algorithm>

namespace stagelight::sql {
namespace {

/// Takes out the deterministic conditions that `moved` has a new form for, and returns those forms.
Exprs takeMovable(Exprs &conditions, const ExprRewrite &moved) {
    Exprs taken;
    std::erase_if(conditions, [&](const ExprPtr &condition) {
        const ExprPtr form = isDeterministic(*condition) ? moved(condition) : nullptr;
        if (form) {
            taken.push_back(form);
        }
        return form != nullptr;
    });
    return taken;
}

Exprs takeUsingOnly(Exprs &conditions, const Exprs &columns) {
    return takeMovable(conditions, [ids = idsOf(columns)](const ExprPtr &condition) {
        return usesOnly(condition, ids) ? condition : nullptr;
    });
}

bool areDeterministic(const Exprs &exprs) {
    return std::ranges::all_of(exprs, [](const ExprPtr &expr) { return isDeterministic(*expr); });
}

PlanPtr combinedFilters(const PlanPtr &plan) {
    if (!plan->is(Plan::Filter) || !plan->child()->is(Plan::Filter) ||
        !areDeterministic({plan->condition, plan->child()->condition})) {
        return nullptr;
    }
    constexpr std::size_t mostCombined = 200;
    const Exprs first = conjuncts(plan->child()->condition);
    const Exprs more =
        selected(conjuncts(plan->condition), [&](const Expr &each) { return indexOf(first, each) < 0; });
    if (more.empty()) {
        return plan->child();
    }
    return first.size() + more.size() > mostCombined
               ? nullptr
               : filtered(plan->child()->child(), {plan->child()->condition, conjunction(more)},
                          plan->child()->span);
}

/// Columns that are made from others many times over would make a condition grow without end.
bool isModest(const Expr &expr) {
    int partsLeft = 500;
    return !contains(expr, [&](const Expr &) { return --partsLeft < 0; });
}

Exprs takeForStep(Exprs &conditions, const Plan &step) {
    switch (step.kind) {
    case Plan::Project:
    case Plan::Aggregate:
        if (!areDeterministic(step.expressions) || (step.is(Plan::Aggregate) && step.keys.empty())) {
            return {};
        }
        return takeMovable(conditions, [aliases = aliasesIn(step.expressions)](const ExprPtr &condition) {
            const ExprPtr below = substitute(condition, aliases);
            return isModest(*below) && !containsAggregate(*below) ? below : nullptr;
        });
    case Plan::Window: {
        const Expr &window = *step.expressions.front()->children.front();
        const Exprs keys(window.children.begin() + 1, window.children.begin() + 1 + window.id);
        return takeUsingOnly(conditions,
                             selected(keys, [](const Expr &key) { return key.is(Expr::Column); }));
    }
    case Plan::Typed:
        if (step.typed->mode != TypedFunction::Mode::Filter &&
            step.typed->mode != TypedFunction::Mode::AppendColumns) {
            return {};
        }
        [[fallthrough]];
    case Plan::Union:
    case Plan::Generate:
    case Plan::Sort:
    case Plan::Repartition:
    case Plan::Coalesce:
        return areDeterministic(expressionsOf(step)) ? takeUsingOnly(conditions, step.child()->output)
                                                     : Exprs();
    default: return {};
    }
}

PlanPtr filterMovedDown(const PlanPtr &plan) {
    if (!plan->is(Plan::Filter)) {
        return nullptr;
    }
    const PlanPtr &step = plan->child();
    Exprs staying = conjuncts(plan->condition);
    const Exprs moving = takeForStep(staying, *step);
    if (moving.empty()) {
        return nullptr;
    }
    Plans children = step->children;
    for (PlanPtr &child : children) {
        Substitutions positions;
        for (std::size_t index = 0; step->is(Plan::Union) && index < child->output.size(); ++index) {
            positions.try_emplace(step->output[index]->id, child->output[index]);
        }
        child = filtered(
            child, mapped(moving, [&](const ExprPtr &condition) { return substitute(condition, positions); }),
            plan->span);
    }
    return filtered(withChildren(step, std::move(children)), staying, plan->span);
}

/// Moves what it can of `conditions` to the sides that are allowed.
Plan withSidesFiltered(const Plan &join, Exprs &conditions, std::array<bool, 2> isAllowed, Span span) {
    Plan result = join;
    for (std::size_t side = 0; side < 2; ++side) {
        if (isAllowed.at(side)) {
            result.children[side] =
                filtered(join.children[side], takeUsingOnly(conditions, join.children[side]->output), span);
        }
    }
    return result;
}

PlanPtr conditionsMovedIntoJoin(const PlanPtr &plan) {
    const bool isAbove = plan->is(Plan::Filter) && plan->child()->is(Plan::Join);
    if (!isAbove && (!plan->is(Plan::Join) || plan->isNullAware)) {
        return nullptr;
    }
    const Plan &join = isAbove ? *plan->child() : *plan;
    const JoinType type = join.joinType;
    Exprs rest = conjuncts(plan->condition);
    const std::size_t count = rest.size();
    if (!isAbove) {
        const bool mayDropLeft = isInnerJoin(type) || type == JoinType::Semi || type == JoinType::Right;
        Plan result = withSidesFiltered(join, rest, {mayDropLeft, !keepsUnmatchedRight(type)}, plan->span);
        result.condition = conjunction(rest);
        return rest.size() == count ? nullptr : settle(std::move(result));
    }
    Plan result = withSidesFiltered(
        join, rest, {!keepsUnmatchedRight(type), isInnerJoin(type) || type == JoinType::Right}, plan->span);
    if (isInnerJoin(type)) {
        result.condition =
            conjunction(joinedLists(conjuncts(join.condition), takeUsingOnly(rest, join.output)));
    }
    return rest.size() == count ? nullptr : filtered(settle(std::move(result)), rest, plan->span);
}

/// The columns in which a null makes the expression null.
Exprs nullingColumns(const ExprPtr &expr) {
    if (expr->is(Expr::Column)) {
        return {expr};
    }
    Exprs columns;
    for (const ExprPtr &child :
         expr->is(Expr::Cast) || (expr->function && expr->function->kernel.propagatesNull) ? expr->children
                                                                                           : Exprs()) {
        columns = joinedLists(std::move(columns), nullingColumns(child));
    }
    return columns;
}

/// The columns that are not null in a row that meets the condition.
Exprs requiredColumns(const ExprPtr &condition) {
    return nullingColumns(isCall(*condition, "isnotnull") ? condition->children.front() : condition);
}

bool rejectsMissingSide(const ExprPtr &condition, const ColumnSet &side) {
    if (std::ranges::any_of(requiredColumns(condition),
                            [&](const ExprPtr &column) { return side.contains(column->id); })) {
        return true;
    }
    const ExprPtr onNulls = rewriteDown(condition, [&](const ExprPtr &part) {
        return part->is(Expr::Column) && side.contains(part->id) ? nullLiteral(part->type) : nullptr;
    });
    try {
        return isConstant(*onNulls) && !evaluateConstant(onNulls).asBool();
    } catch (const ProgramError &) {
        return false;
    }
}

PlanPtr withNarrowerJoin(const PlanPtr &plan) {
    if (!plan->is(Plan::Filter) || !plan->child()->is(Plan::Join) ||
        onlyTestsRight(plan->child()->joinType) || isInnerJoin(plan->child()->joinType)) {
        return nullptr;
    }
    Plan join = *plan->child();
    const auto isRequired = [&](std::size_t side) {
        return std::ranges::any_of(conjuncts(plan->condition),
                                   [ids = idsOf(join.children[side]->output)](const ExprPtr &condition) {
                                       return rejectsMissingSide(condition, ids);
                                   });
    };
    const bool keepsLeft = keepsUnmatchedLeft(join.joinType) && !isRequired(1);
    const bool keepsRight = keepsUnmatchedRight(join.joinType) && !isRequired(0);
    join.joinType = keepsLeft    ? (keepsRight ? JoinType::Full : JoinType::Left)
                    : keepsRight ? JoinType::Right
                                 : JoinType::Inner;
    return join.joinType == plan->child()->joinType ? nullptr : withChildren(plan, {settle(std::move(join))});
}

/// (a × b) ⋈ c becomes (a ⋈ c) ⋈ b, where a condition ties a to c.
PlanPtr reorderedJoin(const PlanPtr &plan) {
    const auto isPlainJoin = [](const Plan &node) {
        return node.is(Plan::Join) && isInnerJoin(node.joinType) && node.hints == std::array<JoinHint, 2>{};
    };
    if (!isPlainJoin(*plan) || !isPlainJoin(*plan->child()) || plan->child()->condition) {
        return nullptr;
    }
    const PlanPtr &first = plan->child()->child();
    Exprs rest = conjuncts(plan->condition);
    const Exprs early = takeUsingOnly(rest, joinedLists(first->output, plan->children[1]->output));
    if (early.empty()) {
        return nullptr;
    }
    const PlanPtr tied = joined(first, plan->children[1], JoinType::Inner, early, plan->span);
    return projected(joined(tied, plan->child()->children[1], JoinType::Inner, rest, plan->child()->span),
                     plan->output, plan->span);
}

bool equatesColumns(const Expr &condition) {
    return isCall(condition, "=") && condition.children[0]->is(Expr::Column) &&
           condition.children[1]->is(Expr::Column);
}

/// Adds what follows from the facts: that columns are not null, and that what holds for one holds for its
/// equal.
Exprs withConsequences(Exprs facts) {
    constexpr std::size_t mostFacts = 100;
    facts = withoutRepeats(selected(facts, [](const Expr &fact) {
        return isDeterministic(fact) && !containsKind(fact, Expr::ScalarSubquery);
    }));
    const Exprs equalities = selected(facts, equatesColumns);
    for (std::size_t next = 0; next < facts.size() && facts.size() < mostFacts; ++next) {
        const ExprPtr fact = facts[next];
        Exprs more = mapped(selected(requiredColumns(fact), &Expr::nullable),
                            [](const ExprPtr &column) { return applied("isnotnull", {column}); });
        for (const ExprPtr &equality :
             references({fact}).size() == 1 && !isCall(*fact, "isnotnull") ? equalities : Exprs()) {
            const Exprs &pair = equality->children;
            more.push_back(substitute(fact, {{pair[0]->id, pair[1]}, {pair[1]->id, pair[0]}}));
        }
        facts = joinedLists(facts, selected(withoutRepeats(more),
                                            [&](const Expr &each) { return indexOf(facts, each) < 0; }));
    }
    return facts;
}

/// Conditions that every row of the plan meets.
Exprs knownFacts(const Plan &plan) {
    Exprs facts;
    if (plan.is(Plan::Filter) || (plan.is(Plan::Join) && isInnerJoin(plan.joinType))) {
        facts = conjuncts(plan.condition);
    }
    for (std::size_t side = 0; side < plan.children.size() && !plan.is(Plan::Union) && !plan.is(Plan::Expand);
         ++side) {
        if (!plan.is(Plan::Join) || !(side == 0 ? keepsUnmatchedRight : keepsUnmatchedLeft)(plan.joinType)) {
            facts = joinedLists(std::move(facts), knownFacts(*plan.children[side]));
        }
    }
    return selected(facts, [ids = idsOf(plan.output)](const Expr &fact) {
        return !contains(fact,
                         [&](const Expr &part) { return part.is(Expr::Column) && !ids.contains(part.id); });
    });
}

PlanPtr withInferredFilters(const PlanPtr &plan) {
    if (!plan->is(Plan::Join) || plan->origin == Plan::Origin::Subquery || !plan->condition) {
        return nullptr;
    }
    const std::array known{knownFacts(*plan->child()), knownFacts(*plan->children[1])};
    const Exprs facts =
        withConsequences(joinedLists(conjuncts(plan->condition), joinedLists(known[0], known[1])));
    const std::array isAllowed{!keepsUnmatchedLeft(plan->joinType) && plan->joinType != JoinType::Anti,
                               !keepsUnmatchedRight(plan->joinType)};
    Exprs news = selected(facts, [&](const Expr &fact) {
        return indexOf(known[0], fact) < 0 && indexOf(known[1], fact) < 0 && containsKind(fact, Expr::Column);
    });
    return withChildren(plan, withSidesFiltered(*plan, news, isAllowed, plan->span).children);
}

PlanPtr withoutOtherFolders(const PlanPtr &plan) {
    if (!plan->is(Plan::Filter) || !plan->child()->is(Plan::FileRelation)) {
        return nullptr;
    }
    Plan relation = *plan->child();
    const FileFormat &format = *relation.source->format;
    const Exprs columns(relation.output.end() - static_cast<std::ptrdiff_t>(format.folderColumns()),
                        relation.output.end());
    Exprs conditions = selected(conjuncts(plan->condition),
                                [](const Expr &each) { return !containsKind(each, Expr::ScalarSubquery); });
    const Exprs tests = columns.empty() ? Exprs() : takeUsingOnly(conditions, columns);
    if (tests.empty()) {
        return nullptr;
    }
    Binder binder;
    const Exprs bound = binder.bind({conjunction(tests)}, columns);
    Source source = *relation.source;
    std::erase_if(source.files, [&](const FileEntry &file) {
        return !itemsOf(evaluateRows(bound, binder, {Tuple::of(format.folderValues(file))}, columns.size())
                            .front())
                    .front()
                    .asBool();
    });
    relation.source = std::make_shared<const Source>(std::move(source));
    return withChildren(plan, {settle(std::move(relation))});
}

PlanPtr withNullChecks(const PlanPtr &plan) {
    if (!plan->is(Plan::Filter)) {
        return nullptr;
    }
    const Exprs known = joinedLists(conjuncts(plan->condition), knownFacts(*plan->child()));
    Exprs checks;
    for (const ExprPtr &condition : conjuncts(plan->condition)) {
        checks =
            joinedLists(checks, mapped(selected(requiredColumns(condition), &Expr::nullable),
                                       [](const ExprPtr &column) { return applied("isnotnull", {column}); }));
    }
    checks = selected(withoutRepeats(checks), [&](const Expr &check) { return indexOf(known, check) < 0; });
    return checks.empty() ? nullptr
                          : filtered(plan->child(), {conjunction(checks), plan->condition}, plan->span);
}

} // namespace

namespace rules {
const Rule pruneFilePartitions{
    "PruneFileSourcePartitions",
    "Folders whose names show that none of their rows can pass the filter are not read.",
    withoutOtherFolders};
const Rule inferNullChecks{"InferFiltersFromConstraints",
                           "A filter first drops the NULLs that could not meet it.", withNullChecks};

const Rule combineFilters{"CombineFilters", "Two filters in a row become one.", combinedFilters,
                          Rule::Order::BottomUp};
const Rule pushDownPredicates{"PushDownPredicates",
                              "A filter moves towards the source, so that the steps above it get fewer rows.",
                              filterMovedDown};
const Rule pushPredicateThroughJoin{
    "PushPredicateThroughJoin",
    "A condition moves into or below a join, so that fewer rows are shuffled and matched.",
    conditionsMovedIntoJoin};
const Rule eliminateOuterJoin{
    "EliminateOuterJoin", "The filter would drop the unmatched rows anyway, so the join need not keep them.",
    withNarrowerJoin};
const Rule reorderJoin{"ReorderJoin",
                       "Tables that a condition ties together are joined first, which avoids pairing every "
                       "row with every other.",
                       reorderedJoin};
const Rule inferFilters{
    "InferFiltersFromConstraints",
    "Rows that could never match, such as those with a NULL key, are dropped before the join.",
    withInferredFilters};

} // namespace rules
} // namespace stagelight::sql
