#pragma once

#include "engine/sql/plan/Plan.h"
#include "engine/sql/planner/PhysicalPlan.h"

/// Plans as plain data, for the trace and for explain.
namespace stagelight::sql {

using PlanTree = trace::QueryPlan::Tree;

PlanTree treeOf(const PlanPtr &plan);
/// A step for which `operatorOf` gives -1 and that has no operator of its own gets its parent's; the root's
/// is `rootOp`.
PlanTree treeOf(const PhysicalPtr &plan, const std::function<int(const PhysicalPlan &)> &operatorOf,
                int rootOp);
/// Marks the nodes that the earlier tree lacks, or has above something else.
void markChanges(PlanTree &tree, const PlanTree &earlier);

} // namespace stagelight::sql
