#pragma once

#include "engine/trace/Trace.h"

/// How one tree of a query's plan became the next.
namespace stagelight::trace {

/// The logical trees, then the physical one.
int treeCount(const QueryPlan &query);
const QueryPlan::Tree &treeOf(const QueryPlan &query, int tree);
/// As `explain` prints it.
std::string treeText(const QueryPlan::Tree &tree);

struct PlanChanges {
    enum class Kind : std::uint8_t { None, Added, Rewritten, Moved };
    struct Change {
        Kind kind = Kind::None;
        int origin = -1; ///< The earlier tree's node that it came from. One may give several.
        int passed = -1; ///< For one that moved: the node of its own tree that it is now below.
    };

    std::vector<Change> nodes;
    std::vector<int> removed; ///< The earlier tree's nodes of which nothing is left.
};

/// What led to that tree. Nothing led to the first, and the physical one has origins but no kinds.
PlanChanges changesOf(const QueryPlan &query, int tree);

} // namespace stagelight::trace
