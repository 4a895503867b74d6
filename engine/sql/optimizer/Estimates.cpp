#include "engine/sql/optimizer/Estimates.h"

#include "engine/sql/planner/CachedTable.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace stagelight::sql {
namespace {

constexpr double unboundedRows = std::numeric_limits<double>::infinity();

double usualSize(const DataType &type) {
    constexpr std::array sizes{1, 1, 1, 2, 4, 8, 8, 4, 8, 20, 4, 8, 8, 4};
    if (!type.isNested()) {
        return type.precision > 18 ? 16 : sizes.at(static_cast<std::size_t>(type.kind));
    }
    double total = 0;
    for (const Field &field : type.fields()) {
        total += usualSize(field.type);
    }
    return total;
}

double rowSize(const Plan &plan) {
    constexpr double overhead = 8;
    return overhead + usualSize(DataType::structOf(plan.schema()));
}

double mostJoinedRows(const Plan &join) {
    const double left = mostRows(*join.child());
    if (onlyTestsRight(join.joinType)) {
        return left;
    }
    const double right = mostRows(*join.children[1]);
    if (std::isinf(left) || std::isinf(right)) {
        return unboundedRows;
    }
    return std::max(left * right, (keepsUnmatchedLeft(join.joinType) ? left : 0) +
                                      (keepsUnmatchedRight(join.joinType) ? right : 0));
}

double joinedSize(const Plan &join) {
    const double left = sizeInBytes(*join.child());
    if (onlyTestsRight(join.joinType)) {
        return left;
    }
    const JoinKeys split(join);
    const auto isUnique = [&](std::size_t side) {
        return isUniqueOn(*join.children[side], idsOf(selected(split.keys.at(side), [](const Expr &key) {
            return key.is(Expr::Column);
        })));
    };
    const double right = sizeInBytes(*join.children[1]);
    return isUnique(0) || isUnique(1) ? left + right : std::max(left, 1.0) * std::max(right, 1.0);
}

double sumOver(const Plans &plans, double (*measure)(const Plan &)) {
    double total = 0;
    for (const PlanPtr &plan : plans) {
        total += measure(*plan);
    }
    return total;
}

} // namespace

std::int64_t rangeSize(const Source &range) {
    const bool ascends = range.step > 0;
    const auto low = static_cast<std::uint64_t>(ascends ? range.start : range.end);
    const auto high = static_cast<std::uint64_t>(ascends ? range.end : range.start);
    const std::uint64_t step = ascends ? range.step : 0 - static_cast<std::uint64_t>(range.step);
    const bool isEmpty = ascends ? range.start >= range.end : range.start <= range.end;
    return isEmpty
               ? 0
               : static_cast<std::int64_t>(std::min<std::uint64_t>((high - low - 1) / step + 1, INT64_MAX));
}

double mostRows(const Plan &plan) {
    const auto count = static_cast<double>(plan.count);
    switch (plan.kind) {
    case Plan::OneRow: return 1;
    case Plan::LocalRelation: return static_cast<double>(plan.source->rows.size());
    case Plan::Range: return static_cast<double>(rangeSize(*plan.source));
    case Plan::Limit: return plan.isGlobal ? count : unboundedRows;
    case Plan::Offset: return std::max(0.0, mostRows(*plan.child()) - count);
    case Plan::Aggregate: return plan.keys.empty() ? 1 : mostRows(*plan.child());
    case Plan::Sample: return plan.withReplacement ? unboundedRows : mostRows(*plan.child());
    case Plan::Join: return mostJoinedRows(plan);
    case Plan::Generate: {
        const Exprs &given = plan.condition->children;
        const bool isOneWindowEach = isCall(*plan.condition, "window") && same(*given[1], *given[2]);
        return isOneWindowEach ? mostRows(*plan.child()) : unboundedRows;
    }
    case Plan::Union:
    case Plan::Project:
    case Plan::Filter:
    case Plan::Sort:
    case Plan::Window:
    case Plan::Repartition:
    case Plan::Coalesce: return sumOver(plan.children, mostRows);
    default: return unboundedRows;
    }
}

double sizeInBytes(const Plan &plan) {
    const auto reshaped = [&] {
        return std::max(1.0, std::floor(sizeInBytes(*plan.child()) * rowSize(plan) / rowSize(*plan.child())));
    };
    switch (plan.kind) {
    case Plan::OneRow: return 1;
    case Plan::LocalRelation: return rowSize(plan) * mostRows(plan);
    case Plan::Range: return sizeof(std::int64_t) * mostRows(plan);
    case Plan::RddRelation: return static_cast<double>(INT64_MAX);
    case Plan::CachedRelation: return plan.source->cached->sizeInBytes();
    case Plan::FileRelation: {
        double total = 0;
        for (const FileEntry &file : plan.source->files) {
            total += static_cast<double>(file.size);
        }
        return total;
    }
    case Plan::Aggregate: return plan.keys.empty() ? rowSize(plan) : reshaped();
    case Plan::Project:
    case Plan::Window: return reshaped();
    case Plan::Expand:
        return reshaped() * static_cast<double>(plan.expressions.size()) /
               static_cast<double>(plan.made.size());
    case Plan::Limit: return plan.isGlobal ? std::max(1.0, rowSize(plan) * mostRows(plan)) : reshaped();
    case Plan::Sample: return std::max(1.0, std::ceil(reshaped() * (plan.high - plan.low)));
    case Plan::Join: return joinedSize(plan);
    default: return sumOver(plan.children, sizeInBytes);
    }
}

bool isUniqueOn(const Plan &plan, const ColumnSet &columns) {
    const Exprs values =
        mapped(selected(plan.expressions, [&](const Expr &item) { return columns.contains(item.id); }),
               withoutAlias);
    switch (plan.kind) {
    case Plan::Aggregate:
        return !plan.keys.empty() &&
               std::ranges::all_of(plan.keys, [&](const ExprPtr &key) { return indexOf(values, *key) >= 0; });
    case Plan::Project:
        return isUniqueOn(*plan.child(),
                          idsOf(selected(values, [](const Expr &value) { return value.is(Expr::Column); })));
    case Plan::Join: return onlyTestsRight(plan.joinType) && isUniqueOn(*plan.child(), columns);
    case Plan::Filter:
    case Plan::Sort:
    case Plan::Limit:
    case Plan::Window:
    case Plan::Repartition:
    case Plan::Coalesce: return isUniqueOn(*plan.child(), columns);
    default: return false;
    }
}

JoinKeys::JoinKeys(const Plan &join) {
    const std::array sides{idsOf(join.child()->output), idsOf(join.children[1]->output)};
    const auto isOfSide = [&](const ExprPtr &value, std::size_t side) {
        return containsKind(*value, Expr::Column) && usesOnly(value, sides.at(side));
    };
    for (const ExprPtr &condition : conjuncts(join.condition)) {
        const bool isEquality = isCall(*condition, "=") || isCall(*condition, "<=>");
        const std::size_t left = isEquality && isOfSide(condition->children[0], 0) ? 0 : 1;
        if (isEquality && isOfSide(condition->children[left], 0) &&
            isOfSide(condition->children[1 - left], 1)) {
            keys[0].push_back(condition->children[left]);
            keys[1].push_back(condition->children[1 - left]);
            matchesNulls.push_back(isCall(*condition, "<=>"));
        } else {
            others.push_back(condition);
        }
    }
}

} // namespace stagelight::sql
