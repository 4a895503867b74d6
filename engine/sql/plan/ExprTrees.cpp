#include "engine/sql/plan/ExprTrees.h"

#include "engine/sql/functions/Function.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/types/Errors.h"
#include "engine/value/Equality.h"

#include <algorithm>
#include <atomic>

namespace stagelight::sql {

std::int64_t freshId() {
    static std::atomic<std::int64_t> latest = 0;
    return ++latest;
}

ExprPtr share(Expr expr) {
    constexpr int deepest = 2000;
    constexpr std::int64_t largest = 1'000'000;
    expr.depth = 1;
    expr.size = 1;
    for (const ExprPtr &child : expr.children) {
        expr.depth = std::max(expr.depth, child->depth + 1);
        expr.size += child->size;
    }
    if (expr.size > largest) {
        unsupportedAt(expr.span, "a column expression of more than a million parts");
    }
    if (expr.depth > deepest) {
        unsupportedAt(expr.span, "a column expression nested more than 2,000 levels deep");
    }
    return std::make_shared<const Expr>(std::move(expr));
}

Exprs mapped(const Exprs &exprs, const ExprRewrite &change) {
    Exprs changed;
    changed.reserve(exprs.size());
    for (const ExprPtr &expr : exprs) {
        const ExprPtr result = change(expr);
        changed.push_back(result ? result : expr);
    }
    return changed;
}

Exprs selected(const Exprs &exprs, const ExprTest &keep) {
    Exprs kept;
    std::ranges::copy_if(exprs, std::back_inserter(kept), [&](const ExprPtr &expr) { return keep(*expr); });
    return kept;
}

Exprs joinedLists(Exprs first, const Exprs &second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

ExprPtr withChildren(const ExprPtr &expr, Exprs children) {
    if (children == expr->children) {
        return expr;
    }
    Expr copy = *expr;
    copy.children = std::move(children);
    return share(std::move(copy));
}

ExprPtr rewriteUp(const ExprPtr &expr, const ExprRewrite &rewrite) {
    const ExprPtr rebuilt = withChildren(
        expr, mapped(expr->children, [&](const ExprPtr &child) { return rewriteUp(child, rewrite); }));
    const ExprPtr result = rewrite(rebuilt);
    return result ? result : rebuilt;
}

ExprPtr rewriteDown(const ExprPtr &expr, const ExprRewrite &rewrite) {
    if (ExprPtr result = rewrite(expr)) {
        return result;
    }
    return withChildren(
        expr, mapped(expr->children, [&](const ExprPtr &child) { return rewriteDown(child, rewrite); }));
}

ExprPtr substitute(const ExprPtr &expr, const Substitutions &substitutions) {
    return rewriteDown(expr, [&](const ExprPtr &part) {
        const auto found = part->is(Expr::Column) ? substitutions.find(part->id) : substitutions.end();
        return found == substitutions.end() ? nullptr : found->second;
    });
}

bool contains(const Expr &expr, const ExprTest &test) {
    return test(expr) || contains(expr.children, test);
}

bool contains(const Exprs &exprs, const ExprTest &test) {
    return std::ranges::any_of(exprs, [&](const ExprPtr &expr) { return contains(*expr, test); });
}

Exprs collected(const Exprs &exprs, const ExprTest &test) {
    Exprs found;
    for (const ExprPtr &expr : exprs) {
        found = joinedLists(std::move(found), test(*expr) ? Exprs{expr} : collected(expr->children, test));
    }
    return found;
}

bool containsKind(const Expr &expr, Expr::Kind kind) {
    return contains(expr, [kind](const Expr &part) { return part.is(kind); });
}

Exprs subqueriesIn(const Exprs &exprs) {
    return collected(exprs, [](const Expr &part) { return part.plan != nullptr; });
}

bool isCall(const Expr &expr, std::string_view name) {
    return expr.function && expr.function->firstName() == name;
}

bool isAggregateCall(const Expr &expr) {
    return expr.function && expr.function->aggregation;
}

bool containsAggregate(const Expr &expr) {
    const auto inAny = [](std::span<const ExprPtr> parts) {
        return std::ranges::any_of(parts, [](const ExprPtr &part) { return containsAggregate(*part); });
    };
    if (expr.is(Expr::Window)) {
        return inAny(expr.children.front()->children) || inAny(std::span(expr.children).subspan(1));
    }
    return isAggregateCall(expr) || inAny(expr.children);
}

Exprs aggregateCalls(const Exprs &exprs) {
    return withoutRepeats(collected(exprs, isAggregateCall));
}

Exprs distinctArguments(const Expr &call) {
    return withoutRepeats(selected(call.children, [&](const Expr &argument) {
        return &argument == call.children.front().get() || !isConstant(argument);
    }));
}

bool mindsOrder(const ExprPtr &call) {
    const Expr &argument = *call->children.front();
    const bool isOfWholeNumbers =
        argument.is(Expr::Cast) && argument.isImplicit && argument.children[0]->type.isIntegral();
    return call->function->aggregation->dependsOnOrder ||
           (call->type.isReal() && (isCall(*call, "sum") || (isCall(*call, "avg") && !isOfWholeNumbers)));
}

bool isGeneratorCall(const Expr &expr) {
    return expr.function && expr.function->isGenerator;
}

bool isDeterministic(const Expr &expr) {
    return !contains(expr, [](const Expr &part) { return part.function && part.function->isVolatile; });
}

bool isConstant(const Expr &expr) {
    return !contains(expr, [](const Expr &part) {
        const Function *function = part.function;
        return function ? function->isVolatile || function->aggregation || function->window ||
                              function->isGenerator
                        : !part.is(Expr::Literal) && !part.is(Expr::Cast) && !part.is(Expr::Case);
    });
}

bool same(const Expr &left, const Expr &right) {
    const auto traits = [](const Expr &expr) {
        return std::tie(expr.kind, expr.id, expr.function, expr.user, expr.plan, expr.frame, expr.distinct,
                        expr.isTry, expr.ascending, expr.nullsFirst, expr.type);
    };
    return &left == &right || (traits(left) == traits(right) &&
                               (!left.is(Expr::Literal) || left.value.isIdentical(right.value) ||
                                (left.value.isObject() && equals(left.value, right.value))) &&
                               sameLists(left.children, right.children));
}

bool sameLists(std::span<const ExprPtr> left, std::span<const ExprPtr> right) {
    return std::ranges::equal(
        left, right, [](const ExprPtr &ours, const ExprPtr &theirs) { return same(*ours, *theirs); });
}

int indexOf(const Exprs &exprs, const Expr &expr) {
    const auto found = std::ranges::find_if(exprs, [&](const ExprPtr &each) { return same(*each, expr); });
    return found == exprs.end() ? -1 : static_cast<int>(found - exprs.begin());
}

Exprs withoutRepeats(const Exprs &exprs) {
    Exprs different;
    for (const ExprPtr &expr : exprs) {
        if (indexOf(different, *expr) < 0) {
            different.push_back(expr);
        }
    }
    return different;
}

ColumnSet references(const Exprs &exprs) {
    ColumnSet used;
    contains(exprs, [&](const Expr &part) {
        if (part.is(Expr::Column)) {
            used.insert(part.id);
        }
        return false;
    });
    return used;
}

ColumnSet idsOf(const Exprs &columns) {
    ColumnSet ids;
    for (const ExprPtr &column : columns) {
        ids.insert(column->id);
    }
    return ids;
}

bool usesOnly(const ExprPtr &expr, const ColumnSet &columns) {
    return !contains(*expr,
                     [&](const Expr &part) { return part.is(Expr::Column) && !columns.contains(part.id); });
}

Exprs conjuncts(const ExprPtr &condition) {
    if (!condition) {
        return {};
    }
    return isCall(*condition, "and")
               ? joinedLists(conjuncts(condition->children[0]), conjuncts(condition->children[1]))
               : Exprs{condition};
}

ExprPtr newColumn(const Field &field) {
    return share({.kind = Expr::Column,
                  .name = field.name,
                  .id = freshId(),
                  .resolved = true,
                  .type = field.type,
                  .nullable = field.nullable});
}

Exprs newColumns(const Schema &schema) {
    Exprs columns;
    std::ranges::transform(schema, std::back_inserter(columns), newColumn);
    return columns;
}

Schema schemaOf(const Exprs &columns) {
    Schema schema;
    for (const ExprPtr &column : columns) {
        schema.push_back({column->name, column->type, column->nullable});
    }
    return schema;
}

ExprPtr named(const ExprPtr &value, std::string name, std::int64_t id) {
    return share({.kind = Expr::Alias,
                  .span = value->span,
                  .children = {withoutAlias(value)},
                  .name = std::move(name),
                  .id = id != 0 ? id : freshId(),
                  .resolved = true,
                  .type = value->type,
                  .nullable = value->nullable});
}

ExprPtr asNamed(const ExprPtr &value) {
    if (value->is(Expr::Column) || value->is(Expr::Alias)) {
        return value;
    }
    const Expr *inner = value.get();
    while (inner->is(Expr::Cast)) {
        inner = inner->children.front().get();
    }
    return named(value, inner->is(Expr::Column) || inner->is(Expr::Alias) ? inner->name : columnText(*value));
}

ExprPtr columnFor(const ExprPtr &namedValue) {
    if (namedValue->is(Expr::Column)) {
        return namedValue;
    }
    Expr column = *namedValue;
    column.kind = Expr::Column;
    column.children.clear();
    return share(std::move(column));
}

ExprPtr typedOrder(const ExprPtr &key, bool ascending) {
    return share({.kind = Expr::SortOrder,
                  .span = key->span,
                  .children = {key},
                  .resolved = true,
                  .type = key->type,
                  .nullable = key->nullable,
                  .ascending = ascending,
                  .nullsFirst = ascending});
}

ExprPtr asNullable(const ExprPtr &column) {
    Expr copy = *column;
    copy.nullable = true;
    return share(std::move(copy));
}

const ExprPtr &withoutAlias(const ExprPtr &expr) {
    return expr->is(Expr::Alias) ? withoutAlias(expr->children.front()) : expr;
}

Substitutions aliasesIn(const Exprs &exprs) {
    Substitutions aliases;
    for (const ExprPtr &expr : exprs) {
        if (expr->is(Expr::Alias)) {
            aliases[expr->id] = expr->children.front();
        }
    }
    return aliases;
}

} // namespace stagelight::sql
