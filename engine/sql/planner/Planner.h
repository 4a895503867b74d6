#pragma once

#include "engine/sql/plan/PlanTrees.h"
#include "engine/sql/planner/PhysicalPlan.h"

namespace stagelight::sql {

class Context;

/// Chooses the steps that run an optimized plan, and puts shuffles and sorts where they need them.
class Planner {
public:
    /// For explain, it keeps the steps that only rename columns.
    explicit Planner(const Context &context, bool isForExplain = false)
        : context(context), isForExplain(isForExplain) {}

    /// With exactly the plan's columns.
    PhysicalPtr plan(const PlanPtr &node) const { return plan(node, idsOf(node->output)); }
    /// For rows that go to the driver, where a limit at the top needs no shuffle.
    PhysicalPtr planForDriver(const PlanPtr &root) const;

private:
    // Planner.cpp
    /// It may leave out columns that are not needed.
    PhysicalPtr plan(const PlanPtr &node, const ColumnSet &needed) const;
    /// Plans the step's sub-queries.
    PhysicalPtr finish(PhysicalPlan step) const;
    /// A step with its child's columns and partitioning, for the caller to change.
    static PhysicalPlan above(const PhysicalPtr &child, std::string name, Span span, Exprs expressions = {});
    PhysicalPtr project(const PhysicalPtr &child, const Exprs &items, Span span) const;
    PhysicalPtr planRowByRow(const Plan &node, const ColumnSet &needed) const;
    PhysicalPtr planTyped(const Plan &node) const;
    PhysicalPtr planUnion(const Plan &node) const;

    // PlanSources.cpp
    PhysicalPtr planSource(const Plan &node, const ColumnSet &needed) const;

    // PlanExchanges.cpp
    PhysicalPtr exchange(const PhysicalPtr &child, Partitioning wanted, std::string label = {},
                         Span span = {}, std::string reason = "ENSURE_REQUIREMENTS") const;
    /// Shuffles only if need be. Without keys, into one partition.
    PhysicalPtr clustered(const PhysicalPtr &child, const Exprs &keys) const;
    PhysicalPtr sorted(const PhysicalPtr &child, const Exprs &keys, std::string label = {},
                       Span span = {}) const;
    PhysicalPtr planSort(const Plan &node) const;
    PhysicalPtr planRepartition(const Plan &node) const;
    PhysicalPtr planLimit(const Plan &node, bool isForDriver) const;
    PhysicalPtr planTop(const Plan &limit, const Plan &sort, bool isForDriver) const;
    PhysicalPtr planWindow(const Plan &node) const;

    // PlanAggregates.cpp
    PhysicalPtr planAggregate(const Plan &node) const;

    // PlanJoins.cpp
    PhysicalPtr planJoin(const Plan &node) const;
    /// Leaves the two sides partitioned alike by their keys, which it may reorder.
    void alignSides(std::array<PhysicalPtr, 2> &sides, std::array<Exprs, 2> &keys) const;

    const Context &context;
    bool isForExplain;
};

} // namespace stagelight::sql
