#include "engine/sql/functions/Evaluator.h"
#include "engine/sql/functions/Typing.h"
#include "engine/sql/optimizer/Rule.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/value/ProgramError.h"

namespace stagelight::sql {
namespace {

bool isTruth(const Expr &expr, bool truth) {
    return expr.is(Expr::Literal) && !expr.value.isNone() && expr.value.asBool() == truth;
}

/// What fails is left for the rows that reach it, since there may be none.
ExprPtr folded(const ExprPtr &expr) {
    if (expr->is(Expr::Literal) || !isConstant(*expr)) {
        return nullptr;
    }
    try {
        return at(expr->span, literal(evaluateConstant(expr), expr->type));
    } catch (const ProgramError &) {
        return nullptr;
    }
}

ExprPtr simplifiedNegation(const ExprPtr &operand) {
    constexpr std::array<std::array<std::string_view, 2>, 4> opposites{
        {{"<", ">="}, {">", "<="}, {"isnull", "isnotnull"}, {"and", "or"}}};
    for (const auto &[one, other] : opposites) {
        if (isCall(*operand, one) || isCall(*operand, other)) {
            const auto negated = [](const ExprPtr &part) {
                const ExprPtr simpler = simplifiedNegation(part);
                return simpler ? simpler : applied("not", {part});
            };
            return applied(isCall(*operand, one) ? other : one,
                           one == "and" ? mapped(operand->children, negated) : operand->children);
        }
    }
    return isCall(*operand, "not") ? operand->children.front() : nullptr;
}

ExprPtr simplified(const ExprPtr &expr) {
    if (isCall(*expr, "between") && isDeterministic(*expr)) {
        return expr->function->expand(expr->children);
    }
    if (isCall(*expr, "not")) {
        return simplifiedNegation(expr->children.front());
    }
    const bool isAnd = isCall(*expr, "and");
    for (std::size_t side = 0; side < 2 && (isAnd || isCall(*expr, "or")); ++side) {
        if (isTruth(*expr->children[side], true) || isTruth(*expr->children[side], false)) {
            return expr->children[isTruth(*expr->children[side], isAnd) ? 1 - side : side];
        }
    }
    return nullptr;
}

PlanPtr withFoldedConstants(const PlanPtr &plan) {
    return withExpressions(plan, [](const ExprPtr &expr) { return rewriteDown(expr, folded); });
}

PlanPtr withOneTime(const PlanPtr &root) {
    ExprPtr now;
    const auto fixed = [&](const ExprPtr &part) -> ExprPtr {
        if (!isCall(*part, "current_timestamp") && !isCall(*part, "current_date")) {
            return nullptr;
        }
        now = now ? now : findFunction("current_timestamp")->expand({});
        return at(part->span, converted(now, part->type));
    };
    return rewriteUp(root, [&](const PlanPtr &plan) {
        return withExpressions(plan, [&](const ExprPtr &expr) { return rewriteDown(expr, fixed); });
    });
}

PlanPtr withSimplerCondition(const PlanPtr &plan) {
    const bool hasCondition = plan->is(Plan::Filter) || plan->is(Plan::Join);
    return hasCondition
               ? withExpressions(plan, [](const ExprPtr &expr) { return rewriteUp(expr, simplified); })
               : nullptr;
}

PlanPtr withoutConstantFilter(const PlanPtr &plan) {
    if (!plan->is(Plan::Filter) || !plan->condition->is(Expr::Literal)) {
        return nullptr;
    }
    return isTruth(*plan->condition, true) ? plan->child() : localRows(plan->output, {}, plan->span);
}

} // namespace

namespace rules {

const Rule computeCurrentTime{"ComputeCurrentTime",
                              "The clock is read once, so that the whole query sees one time.", withOneTime,
                              Rule::Order::RootOnly};
const Rule constantFolding{"ConstantFolding", "What is the same for every row is worked out once, now.",
                           withFoldedConstants};
const Rule booleanSimplification{"BooleanSimplification",
                                 "A condition is put in a simpler form that means the same.",
                                 withSimplerCondition};
const Rule pruneFilters{"PruneFilters", "A filter whose answer is already known is not needed.",
                        withoutConstantFilter, Rule::Order::BottomUp};

} // namespace rules
} // namespace stagelight::sql
