// Spark's rules that change how a plan reads, but neither its rows nor its stages.

#include "engine/sql/functions/Function.h"
#include "engine/sql/functions/Typing.h"
#include "engine/sql/optimizer/Rule.h"
#include "engine/sql/plan/ExprTrees.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/plan/PlanTrees.h"

namespace stagelight::sql {
namespace {

/// A pattern whose only wildcards are at its ends needs no matching.
ExprPtr simplerLike(const Expr &like) {
    if (!like.children[1]->is(Expr::Literal) || like.children[1]->nullable) {
        return nullptr;
    }
    std::string_view text = like.children[1]->value.asString();
    const bool isOpenAtStart = text.starts_with('%');
    text.remove_prefix(isOpenAtStart ? 1 : 0);
    const bool isOpenAtEnd = text.ends_with('%');
    text.remove_suffix(isOpenAtEnd ? 1 : 0);
    if (text.empty() || text.find_first_of("%_\\") != std::string_view::npos) {
        return nullptr;
    }
    return applied(isOpenAtStart ? (isOpenAtEnd ? "contains" : "endswith")
                   : isOpenAtEnd ? "startswith"
                                 : "=",
                   {like.children[0], stringLiteral(text)});
}

ExprPtr plainerForm(const ExprPtr &expr) {
    if (expr->function && expr->function->expand && !isCall(*expr, "if") && !isCall(*expr, "nanvl")) {
        return rewriteUp(expr->function->expand(expr->children), plainerForm);
    }
    if (isCall(*expr, "in")) {
        const Exprs &parts = expr->children;
        const bool hasOneChoice = std::ranges::all_of(
            std::span(parts).subspan(1), [&](const ExprPtr &choice) { return same(*choice, *parts[1]); });
        return hasOneChoice && parts.size() > 1 ? applied("=", {parts[0], parts[1]}) : nullptr;
    }
    return isCall(*expr, "like") ? simplerLike(*expr) : nullptr;
}

PlanPtr withPlainKeys(const PlanPtr &plan) {
    const Exprs computed =
        selected(plan->keys, [](const Expr &key) { return !key.is(Expr::Column) && !isConstant(key); });
    if (!plan->is(Plan::Aggregate) || computed.empty()) {
        return nullptr;
    }
    const Exprs made = mapped(computed, [](const ExprPtr &key) { return named(key, "_groupingexpression"); });
    const PlanPtr wider = projected(plan->child(), joinedLists(plan->child()->output, made), plan->span);
    return withExpressions(withChildren(plan, {wider}), [&](const ExprPtr &expr) {
        return rewriteDown(expr, [&](const ExprPtr &part) {
            const int key = indexOf(computed, *part);
            return isAggregateCall(*part) ? part : key < 0 ? nullptr : columnFor(made[key]);
        });
    });
}

PlanPtr withoutEmptyContainers(const PlanPtr &plan) {
    if (!plan->is(Plan::Generate) || plan->isOuter || plan->condition->children.size() != 1 ||
        !plan->condition->children[0]->is(Expr::Column)) {
        return nullptr;
    }
    const Exprs &container = plan->condition->children;
    Exprs tests{applied(">", {applied("size", container), integerLiteral(0)})};
    if (container[0]->nullable) {
        tests.push_back(applied("isnotnull", container));
    }
    return withChildren(plan, {filtered(plan->child(), tests, plan->span)});
}

} // namespace

namespace rules {
const Rule replaceExpressions{
    "ReplaceExpressions", "A function gives way to the plainer ones that it stands for.",
    [](const PlanPtr &plan) {
        return withExpressions(plan, [](const ExprPtr &expr) { return rewriteUp(expr, plainerForm); });
    }};
const Rule pullOutGroupingExpressions{"PullOutGroupingExpressions", "A computed key becomes a column first.",
                                      withPlainKeys, Rule::Order::BottomUp};
const Rule inferFiltersFromGenerate{"InferFiltersFromGenerate",
                                    "Rows with nothing to explode are dropped first.", withoutEmptyContainers,
                                    Rule::Order::BottomUp};
} // namespace rules

} // namespace stagelight::sql
