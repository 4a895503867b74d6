#include "engine/sql/analysis/Analysis.h"
#include "engine/sql/functions/Typing.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/types/Coercion.h"
#include "engine/sql/types/Errors.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::sql {
namespace {

/// The right side, with no column that the left has too.
PlanPtr apartFrom(const PlanPtr &left, const PlanPtr &right) {
    ColumnSet taken;
    forEachNode(left, [&](const Plan &node) { taken.merge(idsOf(node.output)); });
    bool overlaps = false;
    forEachNode(right, [&](const Plan &node) {
        overlaps |= std::ranges::any_of(node.output,
                                        [&](const ExprPtr &column) { return taken.contains(column->id); });
    });
    return overlaps ? renewed(right, &taken) : right;
}

/// Where a DataFrame is joined to one made from it, `a.key == b.key` has one column twice. It means each
/// side's own.
ExprPtr withSidesTold(const ExprPtr &condition, const Plan &join, const Exprs &earlierRight) {
    return rewriteDown(condition, [&](const ExprPtr &part) -> ExprPtr {
        const bool isEquality = part->is(Expr::Call) && (part->name == "=" || part->name == "<=>");
        if (!isEquality || !part->children[0]->is(Expr::Column) ||
            !same(*part->children[0], *part->children[1])) {
            return nullptr;
        }
        const int left = indexOf(join.child()->output, *part->children[0]);
        const int right = indexOf(earlierRight, *part->children[0]);
        return left < 0 || right < 0
                   ? nullptr
                   : withChildren(part, {join.child()->output[left], join.children[1]->output[right]});
    });
}

std::vector<std::string> commonNames(const Plan &join) {
    std::vector<std::string> names;
    for (const ExprPtr &column : join.child()->output) {
        if (!Scope({join.children[1]}).matches(*columnName({column->name})).empty()) {
            names.push_back(column->name);
        }
    }
    return names;
}

/// The position of the column in one side's output.
std::size_t usingPosition(const Plan &join, std::size_t side, const std::string &name) {
    const Exprs &columns = join.children[side]->output;
    const auto found =
        std::ranges::find_if(columns, [&](const ExprPtr &column) { return sameName(column->name, name); });
    if (found == columns.end()) {
        reject(join.span, "UNRESOLVED_USING_COLUMN_FOR_JOIN",
               fmt::format("The {} side of the join has no column `{}`. It has [{}].",
                           side == 0 ? "left" : "right", name, planText(columns)));
    }
    return found - columns.begin();
}

/// Each of the named columns appears once, at the front.
PlanPtr joinOnNames(const Plan &plan) {
    Exprs conditions;
    std::vector<std::array<std::size_t, 2>> positions;
    for (const std::string &name : plan.names) {
        const auto &[left, right] =
            positions.emplace_back(std::array{usingPosition(plan, 0, name), usingPosition(plan, 1, name)});
        conditions.push_back(
            at(plan.span, applied("=", {plan.child()->output[left], plan.children[1]->output[right]})));
    }
    const PlanPtr join = joined(plan.child(), plan.children[1], plan.joinType, conditions, plan.span);
    Plan merged{.kind = Plan::Project, .span = plan.span, .children = {join}};
    Exprs keys;
    for (const auto &[leftPosition, rightPosition] : positions) {
        const ExprPtr &left = join->output[leftPosition];
        const ExprPtr &right =
            onlyTestsRight(plan.joinType) ? left : join->output[plan.child()->output.size() + rightPosition];
        keys = joinedLists(std::move(keys), {left, right});
        merged.expressions.push_back(plan.joinType == JoinType::Full
                                         ? named(applied("coalesce", {left, right}), left->name)
                                     : plan.joinType == JoinType::Right ? right
                                                                        : left);
    }
    merged.hidden = joinedLists(
        selected(keys, [&](const Expr &key) { return indexOf(merged.expressions, key) < 0; }), join->hidden);
    merged.expressions =
        joinedLists(merged.expressions,
                    selected(join->output, [&](const Expr &column) { return indexOf(keys, column) < 0; }));
    return settle(std::move(merged));
}

} // namespace

PlanPtr Analysis::resolveJoin(Plan plan) const {
    const Exprs earlierRight = plan.children[1]->output;
    plan.children[1] = apartFrom(plan.child(), plan.children[1]);
    if (plan.isNatural) {
        plan.names = commonNames(plan);
    }
    if (!plan.names.empty()) {
        return joinOnNames(plan);
    }
    if (!plan.condition) {
        return settle(std::move(plan));
    }
    // A column of the right side that the left does not give too can only mean its new self.
    Substitutions renewals;
    for (std::size_t index = 0; index < earlierRight.size(); ++index) {
        if (indexOf(plan.child()->output, *earlierRight[index]) < 0 &&
            earlierRight[index]->id != plan.children[1]->output[index]->id) {
            renewals[earlierRight[index]->id] = plan.children[1]->output[index];
        }
    }
    plan.condition =
        asCondition(resolveValue(withSidesTold(substitute(plan.condition, renewals), plan, earlierRight),
                                 Scope(plan.children)),
                    "JOIN_CONDITION_IS_NOT_BOOLEAN_TYPE");
    checkPlain({plan.condition}, "a join's condition");
    const PlanPtr join = settle(plan);
    const ColumnSet used = references({plan.condition});
    Plans sides = plan.children;
    for (PlanPtr &side : sides) {
        Exprs concealed =
            selected(side->hidden, [&](const Expr &column) { return used.contains(column.id); });
        side = reach(side, concealed);
    }
    return sides == plan.children ? join : narrowedTo(withChildren(join, sides), *join);
}

PlanPtr resolveSetOperation(Plan plan) {
    if (!plan.is(Plan::Union)) {
        plan.children[1] = apartFrom(plan.child(), plan.children[1]);
    }
    std::array<Exprs, 2> sides{plan.child()->output, plan.children[1]->output};
    if (sides[0].size() != sides[1].size()) {
        reject(plan.span, "NUM_COLUMNS_MISMATCH",
               fmt::format("{} needs as many columns on each side, but there are {} and {}.", nameOf(plan),
                           sides[0].size(), sides[1].size()));
    }
    for (std::size_t position = 0; position < sides[0].size(); ++position) {
        const std::optional<DataType> type = widerType(sides[0][position]->type, sides[1][position]->type);
        if (!type) {
            reject(plan.span, "INCOMPATIBLE_COLUMN_TYPE",
                   fmt::format("Column {} is {} on one side of the {} and {} on the other.", position + 1,
                               sides[0][position]->type.sqlName(), nameOf(plan),
                               sides[1][position]->type.sqlName()),
                   "Columns are matched by position, not by name.");
        }
        for (Exprs &side : sides) {
            side[position] = asNamed(converted(side[position], *type));
        }
    }
    for (std::size_t side = 0; side < sides.size(); ++side) {
        if (sides[side] != plan.children[side]->output) {
            plan.children[side] = projected(plan.children[side], sides[side], plan.span);
        }
    }
    return settle(std::move(plan));
}

} // namespace stagelight::sql
