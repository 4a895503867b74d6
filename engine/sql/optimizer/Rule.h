#pragma once

#include "engine/sql/plan/PlanTrees.h"

namespace stagelight::sql {

/// One way to rewrite a plan without changing its rows.
struct Rule {
    /// Where `rewrite` is tried.
    enum class Order : std::uint8_t { TopDown, BottomUp, RootOnly };

    std::string_view name; ///< Spark's.
    std::string_view explanation;
    PlanPtr (*rewrite)(const PlanPtr &node) = nullptr;
    Order order = Order::TopDown;
};

namespace rules {

// Without these a plan cannot run.
extern const Rule rewriteSubqueries;
extern const Rule computeCurrentTime;
extern const Rule eliminateAliases;
extern const Rule eliminateHints;
extern const Rule replaceIntersectAndExcept;
extern const Rule replaceDistinct;
extern const Rule rewriteDistinctAggregates;

extern const Rule combineUnions;
extern const Rule removeNoopUnion;
extern const Rule replaceExceptWithFilter;
extern const Rule removeRedundantAggregates;
extern const Rule convertToLocalRelation;
extern const Rule propagateEmptyRelation;

extern const Rule constantFolding;
extern const Rule booleanSimplification;
extern const Rule pruneFilters;

extern const Rule combineFilters;
extern const Rule pushDownPredicates;
extern const Rule pushPredicateThroughJoin;
extern const Rule eliminateOuterJoin;
extern const Rule reorderJoin;
extern const Rule inferFilters;

extern const Rule columnPruning;
extern const Rule collapseProject;
extern const Rule removeNoopOperators;

extern const Rule eliminateLimits;
extern const Rule pushProjectionThroughLimit;
extern const Rule limitPushDown;
extern const Rule eliminateSorts;
extern const Rule collapseRepartition;
extern const Rule inferWindowGroupLimit;
extern const Rule pruneFilePartitions;

// These change neither rows nor stages, so only explain applies them.
extern const Rule replaceExpressions;
extern const Rule pullOutGroupingExpressions;
extern const Rule inferFiltersFromGenerate;
extern const Rule inferNullChecks;

} // namespace rules
} // namespace stagelight::sql
