#pragma once

#include "engine/rdd/Rdd.h"
#include "engine/sql/plan/Plan.h"
#include "engine/sql/planner/Partitioning.h"

#include <array>

namespace stagelight::sql {

class Assembly;
struct CachedTable;
struct PhysicalPlan;
using PhysicalPtr = std::shared_ptr<const PhysicalPlan>;

/// One step of how a query runs. Planning starts no job: `build` makes the RDD later.
struct PhysicalPlan {
    const PhysicalPtr &child() const { return children.front(); }

    std::string name; ///< Spark's: "HashAggregate".
    /// Its operator's name in the trace: "partial count". Empty for a step that is part of its parent's
    /// operator.
    std::string label;
    std::string detail;
    Span span;
    std::vector<PhysicalPtr> children;
    Exprs output;
    Partitioning partitioning;
    /// All that it evaluates. With `name`, `children` and `setting`, they say whether two steps do the same.
    Exprs expressions;
    std::string setting;
    /// Null where the child's RDD will do.
    std::function<RddPtr(Assembly &)> build;
    /// For a root that brings its rows to the driver in a way of its own, from the RDD that is the assembly's
    /// input.
    std::function<std::vector<Value>(Assembly &)> gather;
    std::map<const Plan *, PhysicalPtr> subqueries;
    /// What explain needs besides.
    struct Shown {
        std::string
            mode; ///< Why rows are shuffled, whether a sort is global, a join's type, an aggregate's round.
        std::array<Exprs, 2> keys; ///< An aggregate's, or those of each side of a join.
        Exprs calls;               ///< An aggregate's functions, or a join's condition.
        Exprs results;             ///< The columns of a final aggregate or of a top.
        std::shared_ptr<const Source> source;
    } shown;

    std::shared_ptr<CachedTable> cached;
    RddPtr existing; ///< An RDD of the program's that it reads.
};

} // namespace stagelight::sql
