#pragma once

#include "engine/trace/Instant.h"

/// Ties a query's plan to the run: its stages, steps and records.
namespace stagelight::trace {

/// Where a node of a physical plan did its work.
struct PlanLink {
    int stage = -1; ///< -1 if it never ran.
    int step = -1;  ///< -1 for a node with no records of its own, such as a broadcast.
    std::int64_t records = 0;
};

/// By node of the physical plan.
std::vector<PlanLink> linksOf(const Trace &trace, const QueryPlan &query);

/// The query being planned or run at this instant, else the latest, else the first to come; -1 if none.
int queryAt(const Instant &instant);

/// Whether the operator does the work of a node of some query's physical plan.
bool isPlanned(const Trace &trace, int op);

} // namespace stagelight::trace
