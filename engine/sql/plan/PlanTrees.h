#pragma once

#include "engine/sql/plan/ExprTrees.h"
#include "engine/sql/plan/Plan.h"

/// Builds, walks and rebuilds resolved plans. None of these looks inside a sub-query, unless it says so.
namespace stagelight::sql {

using Plans = std::vector<PlanPtr>;
/// Null leaves the node as it is.
using PlanRewrite = std::function<PlanPtr(const PlanPtr &)>;

/// Refuses a plan that is nested too deeply.
PlanPtr share(Plan plan);
/// For a node whose children and expressions are resolved: works out its columns and gives it a new id.
PlanPtr settle(Plan plan);

/// These give the same pointer if nothing has changed.
PlanPtr withChildren(const PlanPtr &plan, Plans children);
PlanPtr withExpressions(const PlanPtr &plan, const ExprRewrite &change);
PlanPtr rewriteUp(const PlanPtr &plan, const PlanRewrite &rewrite);
/// Goes on into the children of a replacement.
PlanPtr rewriteDown(const PlanPtr &plan, const PlanRewrite &rewrite);

PlanPtr withOrigin(const PlanPtr &plan, Plan::Origin origin);

Exprs expressionsOf(const Plan &plan);
/// The children's columns, side by side.
Exprs inputOf(const Plan &plan);
void forEachNode(const PlanPtr &plan, const std::function<void(const Plan &)> &see);
/// A copy in which the `taken` columns, or all, have new ids, so that a plan can be joined to itself.
/// Nodes keep their ids.
PlanPtr renewed(const PlanPtr &plan, const ColumnSet *taken = nullptr);

PlanPtr projected(const PlanPtr &child, Exprs expressions, Span span);
/// The child itself if there is no condition.
PlanPtr filtered(const PlanPtr &child, const Exprs &conditions, Span span);
PlanPtr aggregated(const PlanPtr &child, Exprs keys, Exprs outputs, Span span);
PlanPtr joined(const PlanPtr &left, const PlanPtr &right, JoinType type, const Exprs &conditions, Span span);
PlanPtr localRows(Exprs columns, std::vector<Value> rows, Span span);

inline bool isInnerJoin(JoinType type) {
    return type == JoinType::Inner || type == JoinType::Cross;
}
inline bool keepsUnmatchedLeft(JoinType type) {
    return type == JoinType::Left || type == JoinType::Full;
}
inline bool keepsUnmatchedRight(JoinType type) {
    return type == JoinType::Right || type == JoinType::Full;
}
/// Semi, anti and existence joins give each left row at most once, and nothing of the right.
inline bool onlyTestsRight(JoinType type) {
    return type >= JoinType::Semi;
}

/// Spark's names for a node and a join: "Aggregate", "LeftOuter".
std::string nameOf(const Plan &plan);
std::string_view nameOf(JoinType type);
std::string detailOf(const Plan &plan);

} // namespace stagelight::sql
