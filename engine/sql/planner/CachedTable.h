#pragma once

#include "engine/sql/planner/PhysicalPlan.h"

namespace stagelight::sql {

/// The rows of a DataFrame that the program has cached. The first query that reads them makes their RDD.
struct CachedTable {
    /// Estimated until every partition is in memory.
    double sizeInBytes() const;

    PhysicalPtr plan;
    PhysicalPtr explained;
    double estimatedSize = 0;
    Span span; ///< Of the call that cached it.
    RddPtr rdd;
    bool isDropped = false;
};

} // namespace stagelight::sql
