#pragma once

#include "engine/sql/plan/PlanTrees.h"

/// What Spark knows about a plan without running it.
namespace stagelight::sql {

/// Infinite where there is no bound.
double mostRows(const Plan &plan);
/// Spark's rough guess, on which the choice of a join rests. Filters do not lower it.
double sizeInBytes(const Plan &plan);
/// Whether no two rows agree on all these columns.
bool isUniqueOn(const Plan &plan, const ColumnSet &columns);
std::int64_t rangeSize(const Source &range);

/// The equalities of a join's condition that have one side's columns on each side, and what is left.
struct JoinKeys {
    explicit JoinKeys(const Plan &join);

    std::array<Exprs, 2> keys;
    std::vector<bool> matchesNulls; ///< For each key.
    Exprs others;
};

} // namespace stagelight::sql
