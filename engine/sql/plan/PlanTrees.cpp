#include "engine/sql/plan/PlanTrees.h"

#include "engine/sql/functions/Typing.h"
#include "engine/sql/types/Coercion.h"
#include "engine/sql/types/Errors.h"

#include <algorithm>

namespace stagelight::sql {
namespace {

Exprs joinColumns(const Plan &plan, Exprs Plan::*columns) {
    const auto side = [&](std::size_t index, bool mayBeMissing) {
        const Exprs &own = (*plan.children[index]).*columns;
        return mayBeMissing ? mapped(own, asNullable) : own;
    };
    Exprs left = side(0, keepsUnmatchedRight(plan.joinType));
    return onlyTestsRight(plan.joinType)
               ? left
               : joinedLists(std::move(left), side(1, keepsUnmatchedLeft(plan.joinType)));
}

Exprs unionColumns(const Plan &plan) {
    Exprs columns;
    for (const ExprPtr &first : plan.child()->output) {
        Expr column = *first;
        for (const PlanPtr &child : plan.children) {
            const Expr &other = *child->output[columns.size()];
            column.nullable |= other.nullable;
            column.type = widerType(column.type, other.type).value();
        }
        columns.push_back(share(std::move(column)));
    }
    return columns;
}

Exprs outputColumns(const Plan &plan) {
    using Mode = TypedFunction::Mode;
    switch (plan.kind) {
    case Plan::Project:
    case Plan::Aggregate: return mapped(plan.expressions, columnFor);
    case Plan::Window: return joinedLists(plan.child()->output, mapped(plan.expressions, columnFor));
    case Plan::Expand: return plan.made;
    case Plan::Join: return joinedLists(joinColumns(plan, &Plan::output), plan.made);
    case Plan::Union: return unionColumns(plan);
    case Plan::Alias:
        return mapped(plan.child()->output, [&](const ExprPtr &column) {
            Expr qualified = *column;
            qualified.path = {plan.name};
            return share(std::move(qualified));
        });
    case Plan::Typed:
        if (plan.typed->mode != Mode::Filter && plan.typed->mode != Mode::AppendColumns) {
            return plan.made;
        }
        [[fallthrough]];
    default: return plan.children.empty() ? plan.made : joinedLists(plan.child()->output, plan.made);
    }
}

/// Returns whether any has changed.
bool changeExpressions(Plan &plan, const ExprRewrite &change) {
    const Exprs before = expressionsOf(plan);
    plan.expressions = mapped(plan.expressions, change);
    plan.keys = mapped(plan.keys, change);
    if (plan.condition) {
        plan.condition = mapped({plan.condition}, change).front();
    }
    return expressionsOf(plan) != before;
}

class Renewal {
public:
    explicit Renewal(const ColumnSet *taken) : taken(taken) {}

    PlanPtr renew(const PlanPtr &plan) {
        // A plan that several branches share gets new columns in each.
        Plan copy = *plan;
        std::map<std::int64_t, std::int64_t> first;
        for (PlanPtr &child : copy.children) {
            child = renew(child);
            if (!plan->is(Plan::Join) && plan->children.size() > 1 && first.empty()) {
                first = ids;
            }
        }
        if (!first.empty()) {
            ids = std::move(first);
        }
        const ExprRewrite change = [&](const ExprPtr &expr) { return renew(expr); };
        changeExpressions(copy, change);
        for (const ExprPtr &column : copy.made) {
            ids[column->id] = replacementFor(column->id);
        }
        for (Exprs *columns : {&copy.made, &copy.output, &copy.hidden}) {
            *columns = mapped(*columns, change);
        }
        return share(std::move(copy));
    }

private:
    ExprPtr renew(const ExprPtr &expr) {
        return rewriteUp(expr, [&](const ExprPtr &part) -> ExprPtr {
            Expr copy = *part;
            if (part->plan) {
                copy.plan = Renewal(*this).renew(part->plan);
            } else if (part->is(Expr::Alias)) {
                copy.id = ids[part->id] = replacementFor(part->id);
            } else if ((part->is(Expr::Column) || part->is(Expr::Outer)) && ids.contains(part->id)) {
                copy.id = ids.at(part->id);
            } else {
                return nullptr;
            }
            return share(std::move(copy));
        });
    }

    std::int64_t replacementFor(std::int64_t id) const {
        return !taken || taken->contains(id) ? freshId() : id;
    }

    const ColumnSet *taken;
    std::map<std::int64_t, std::int64_t> ids;
};

} // namespace

Schema Plan::schema() const {
    return schemaOf(output);
}

PlanPtr share(Plan plan) {
    constexpr int deepest = 2000;
    constexpr std::int64_t largest = 100'000;
    plan.depth = 1;
    plan.size = 1;
    for (const PlanPtr &child : plan.children) {
        plan.depth = std::max(plan.depth, child->depth + 1);
        plan.size += child->size;
    }
    if (plan.depth > deepest || plan.size > largest) {
        unsupportedAt(plan.span, "a query more than 2,000 steps deep, or of more than 100,000 steps");
    }
    return std::make_shared<const Plan>(std::move(plan));
}

PlanPtr settle(Plan plan) {
    plan.id = freshId();
    plan.output = outputColumns(plan);
    switch (plan.kind) {
    case Plan::Join: plan.hidden = joinColumns(plan, &Plan::hidden); break;
    case Plan::Filter:
    case Plan::Sort:
    case Plan::Limit:
    case Plan::Hint:
    case Plan::Repartition: plan.hidden = plan.child()->hidden; break;
    default: break;
    }
    return share(std::move(plan));
}

PlanPtr withChildren(const PlanPtr &plan, Plans children) {
    if (children == plan->children) {
        return plan;
    }
    Plan copy = *plan;
    copy.children = std::move(children);
    return settle(std::move(copy));
}

PlanPtr withExpressions(const PlanPtr &plan, const ExprRewrite &change) {
    Plan copy = *plan;
    return changeExpressions(copy, change) ? settle(std::move(copy)) : plan;
}

PlanPtr rewriteUp(const PlanPtr &plan, const PlanRewrite &rewrite) {
    Plans children;
    for (const PlanPtr &child : plan->children) {
        children.push_back(rewriteUp(child, rewrite));
    }
    const PlanPtr rebuilt = withChildren(plan, std::move(children));
    const PlanPtr result = rewrite(rebuilt);
    return result ? result : rebuilt;
}

PlanPtr rewriteDown(const PlanPtr &plan, const PlanRewrite &rewrite) {
    const PlanPtr result = rewrite(plan);
    const PlanPtr &node = result ? result : plan;
    Plans children;
    for (const PlanPtr &child : node->children) {
        children.push_back(rewriteDown(child, rewrite));
    }
    return withChildren(node, std::move(children));
}

PlanPtr withOrigin(const PlanPtr &plan, Plan::Origin origin) {
    Plan copy = *plan;
    copy.origin = origin;
    return share(std::move(copy));
}

Exprs expressionsOf(const Plan &plan) {
    Exprs all = joinedLists(plan.keys, plan.expressions);
    if (plan.condition) {
        all.push_back(plan.condition);
    }
    return all;
}

Exprs inputOf(const Plan &plan) {
    Exprs columns;
    for (const PlanPtr &child : plan.children) {
        columns = joinedLists(std::move(columns), child->output);
    }
    return columns;
}

void forEachNode(const PlanPtr &plan, const std::function<void(const Plan &)> &see) {
    see(*plan);
    for (const PlanPtr &child : plan->children) {
        forEachNode(child, see);
    }
}

PlanPtr renewed(const PlanPtr &plan, const ColumnSet *taken) {
    return Renewal(taken).renew(plan);
}

PlanPtr projected(const PlanPtr &child, Exprs expressions, Span span) {
    return settle(
        {.kind = Plan::Project, .span = span, .children = {child}, .expressions = std::move(expressions)});
}

PlanPtr filtered(const PlanPtr &child, const Exprs &conditions, Span span) {
    return conditions.empty() ? child
                              : settle({.kind = Plan::Filter,
                                        .span = span,
                                        .children = {child},
                                        .condition = conjunction(conditions)});
}

PlanPtr aggregated(const PlanPtr &child, Exprs keys, Exprs outputs, Span span) {
    return settle({.kind = Plan::Aggregate,
                   .span = span,
                   .children = {child},
                   .expressions = std::move(outputs),
                   .keys = std::move(keys)});
}

PlanPtr joined(const PlanPtr &left, const PlanPtr &right, JoinType type, const Exprs &conditions, Span span) {
    return settle({.kind = Plan::Join,
                   .span = span,
                   .children = {left, right},
                   .condition = conjunction(conditions),
                   .joinType = type});
}

PlanPtr localRows(Exprs columns, std::vector<Value> rows, Span span) {
    const auto source =
        std::make_shared<const Source>(Source{.schema = schemaOf(columns), .rows = std::move(rows)});
    return settle({.kind = Plan::LocalRelation, .span = span, .made = std::move(columns), .source = source});
}

} // namespace stagelight::sql
