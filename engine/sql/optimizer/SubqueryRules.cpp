#include "engine/sql/functions/Evaluator.h"
#include "engine/sql/functions/Typing.h"
#include "engine/sql/optimizer/Rule.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/types/Errors.h"

#include <algorithm>

namespace stagelight::sql {
namespace {

bool isOuterColumn(const Expr &expr) {
    return expr.is(Expr::Outer);
}

bool isCorrelated(const PlanPtr &plan) {
    return contains(expressionsOf(*plan), isOuterColumn) || std::ranges::any_of(plan->children, isCorrelated);
}

ExprPtr asInnerColumns(const ExprPtr &expr) {
    return rewriteUp(expr, [](const ExprPtr &part) -> ExprPtr {
        Expr column = *part;
        column.kind = Expr::Column;
        return isOuterColumn(*part) ? share(std::move(column)) : nullptr;
    });
}

/// An equality between a column of the sub-query and values from outside it.
bool tiesColumn(const ExprPtr &condition) {
    const auto ties = [&](std::size_t inner) {
        return condition->children[inner]->is(Expr::Column) &&
               !containsKind(*condition->children[1 - inner], Expr::Column);
    };
    return (isCall(*condition, "=") || isCall(*condition, "<=>")) && (ties(0) || ties(1));
}

/// Takes the conditions that mention the outer query out of a sub-query, so that they can join the two.
class Decorrelation {
public:
    Decorrelation(const Expr &subquery, PlanPtr outer)
        : subquery(subquery), outer(std::move(outer)), plan(lift(subquery.plan, conditions)) {
        conditions = mapped(conditions, asInnerColumns);
    }

    const Expr &subquery;
    const PlanPtr outer;
    Exprs conditions;
    const PlanPtr plan;

private:
    [[noreturn]] void refuse() const {
        unsupportedAt(subquery.span, "a sub-query that uses the outer query's columns in this way");
    }

    PlanPtr lift(const PlanPtr &node, Exprs &lifted) const {
        if (!isCorrelated(node)) {
            return node;
        }
        Plan copy = *node;
        Exprs below;
        for (PlanPtr &child : copy.children) {
            child = lift(child, below);
        }
        const bool tests = node->is(Plan::Filter) || (node->is(Plan::Join) && isInnerJoin(node->joinType));
        if (tests) {
            const Exprs all = conjuncts(node->condition);
            below = joinedLists(
                below, selected(all, [](const Expr &each) { return contains(each, isOuterColumn); }));
            copy.condition =
                conjunction(selected(all, [](const Expr &each) { return !contains(each, isOuterColumn); }));
        } else if (node->is(Plan::Project)) {
            copy.expressions = withColumns(copy.expressions, *copy.child(), below);
        } else if (node->is(Plan::Aggregate)) {
            liftThroughAggregate(copy, below, node == subquery.plan);
        } else if (!node->is(Plan::Alias) && !node->is(Plan::Sort) && !node->is(Plan::Hint) &&
                   !(node->is(Plan::Deduplicate) && std::ranges::all_of(below, tiesColumn))) {
            refuse();
        }
        if (contains(expressionsOf(copy), isOuterColumn)) {
            refuse();
        }
        lifted = joinedLists(lifted, below);
        return copy.is(Plan::Filter) && !copy.condition ? copy.child() : settle(std::move(copy));
    }

    static Exprs withColumns(const Exprs &list, const Plan &child, const Exprs &conditions) {
        const ColumnSet used = references(conditions);
        return joinedLists(list, selected(child.output, [&](const Expr &column) {
                               return used.contains(column.id) && indexOf(list, column) < 0;
                           }));
    }

    /// Groups by the tied columns too. Other conditions are first tested against each different value of the
    /// outer columns.
    void liftThroughAggregate(Plan &aggregate, Exprs &below, bool isTop) const {
        if (aggregate.keys.empty() && !(isTop && subquery.is(Expr::ScalarSubquery))) {
            refuse();
        }
        if (!std::ranges::all_of(below, tiesColumn)) {
            const Exprs outerColumns = withoutRepeats(collected(below, isOuterColumn));
            const Exprs keys = mapped(outerColumns, asInnerColumns);
            const PlanPtr domain = renewed(aggregated(outer, keys, keys, subquery.span));
            const auto inDomain = [&](const ExprPtr &part) {
                return isOuterColumn(*part) ? domain->output[indexOf(outerColumns, *part)] : nullptr;
            };
            const Exprs tests =
                mapped(below, [&](const ExprPtr &condition) { return rewriteDown(condition, inDomain); });
            aggregate.children = {joined(aggregate.child(), domain, JoinType::Inner, tests, subquery.span)};
            below = mapped(outerColumns,
                           [&](const ExprPtr &column) { return applied("<=>", {inDomain(column), column}); });
        }
        aggregate.keys = withColumns(aggregate.keys, *aggregate.child(), below);
        aggregate.expressions = withColumns(aggregate.expressions, *aggregate.child(), below);
    }
};

/// Joins `child` to an EXISTS or IN. NOT IN keeps a row only if it is known to differ from every other.
PlanPtr testedBy(const PlanPtr &child, const Expr &subquery, JoinType type, bool isNegated) {
    const Decorrelation inner(subquery, child);
    Plan join{.kind = Plan::Join,
              .origin = Plan::Origin::Subquery,
              .span = subquery.span,
              .children = {child, inner.plan},
              .joinType = type};
    join.isNullAware = type == JoinType::Anti && subquery.children.size() == 1 && inner.conditions.empty() &&
                       containsKind(subquery, Expr::Column);
    auto column = inner.plan->output.begin();
    const Exprs equalities = mapped(subquery.children, [&](const ExprPtr &value) {
        const ExprPtr equal = applied("=", {value, *column++});
        return isNegated && !join.isNullAware ? applied("or", {equal, applied("isnull", {equal})}) : equal;
    });
    join.condition = conjunction(joinedLists(equalities, inner.conditions));
    if (type == JoinType::Existence) {
        join.made = {newColumn({"exists", DataType::Boolean, false})};
    }
    return settle(std::move(join));
}

/// Joins `child` to a correlated value, and returns the value.
ExprPtr joinValue(PlanPtr &child, const Expr &subquery) {
    Expr single = subquery;
    const ExprPtr written = subquery.plan->output.front();
    if (!single.plan->is(Plan::Aggregate) || !single.plan->keys.empty()) {
        single.plan = aggregated(single.plan, {},
                                 {named(applied("subquery.value", {written}), written->name)}, subquery.span);
    }
    // A row without matches gets what the aggregate gives for no rows, which for a count is not null.
    const ExprPtr unmatched =
        rewriteDown(withoutAlias(single.plan->expressions.front()), [](const ExprPtr &part) {
            return isAggregateCall(*part) ? resultOfNoRows(part) : nullptr;
        });
    single.plan =
        aggregated(single.plan->child(), {},
                   {single.plan->expressions.front(), named(booleanLiteral(true), "matched")}, subquery.span);
    const Decorrelation inner(single, child);
    child = joined(child, inner.plan, JoinType::Left, inner.conditions, subquery.span);
    const ExprPtr value = asNullable(inner.plan->output[0]);
    return unmatched->is(Expr::Literal) && unmatched->value.isNone()
               ? value
               : choose({applied("isnull", {asNullable(inner.plan->output[1])}), unmatched, value});
}

/// An EXISTS that depends on no outer row needs only the first row of its own.
ExprPtr existsAsValue(const Expr &subquery) {
    const PlanPtr marked = projected(subquery.plan, {named(booleanLiteral(true), "exists")}, subquery.span);
    Expr value = subquery;
    value.kind = Expr::ScalarSubquery;
    value.nullable = true;
    value.plan = settle({.kind = Plan::Limit, .span = subquery.span, .children = {marked}, .count = 1});
    return applied("isnotnull", {share(std::move(value))});
}

bool needsJoin(const Expr &expr) {
    return expr.is(Expr::InSubquery) || (expr.plan && isCorrelated(expr.plan));
}

ExprPtr withoutSubqueries(const ExprPtr &expr, PlanPtr &child) {
    return rewriteDown(expr, [&](const ExprPtr &part) -> ExprPtr {
        const bool isNegated = isCall(*part, "not") && part->children.front()->is(Expr::InSubquery);
        const Expr &subquery = isNegated ? *part->children.front() : *part;
        if (!needsJoin(subquery)) {
            return part->is(Expr::Exists) ? existsAsValue(*part) : nullptr;
        }
        if (subquery.is(Expr::ScalarSubquery)) {
            return joinValue(child, subquery);
        }
        child = testedBy(child, subquery, JoinType::Existence, isNegated);
        return isNegated ? applied("not", {child->made.front()}) : child->made.front();
    });
}

PlanPtr subqueriesAsJoins(const PlanPtr &plan) {
    if ((!plan->is(Plan::Filter) && !plan->is(Plan::Project)) ||
        !contains(expressionsOf(*plan),
                  [](const Expr &part) { return needsJoin(part) || part.is(Expr::Exists); })) {
        return nullptr;
    }
    PlanPtr child = plan->child();
    if (plan->is(Plan::Project)) {
        Exprs items =
            mapped(plan->expressions, [&](const ExprPtr &item) { return withoutSubqueries(item, child); });
        return projected(child, std::move(items), plan->span);
    }
    Exprs rest;
    for (const ExprPtr &condition : conjuncts(plan->condition)) {
        const bool isNegated = isCall(*condition, "not");
        const Expr &test = isNegated ? *condition->children.front() : *condition;
        if (needsJoin(test) && !test.is(Expr::ScalarSubquery)) {
            child = testedBy(child, test, isNegated ? JoinType::Anti : JoinType::Semi, isNegated);
        } else {
            rest.push_back(withoutSubqueries(condition, child));
        }
    }
    return projected(filtered(child, rest, plan->span), plan->output, plan->span);
}

} // namespace

const Rule rules::rewriteSubqueries{
    "RewriteSubquery", "A sub-query that would be asked about each row becomes one join.", subqueriesAsJoins};

} // namespace stagelight::sql
