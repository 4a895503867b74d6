#pragma once

#include "engine/trace/Instant.h"

#include <QString>

namespace stagelight {

/// What a board shows: partitions as lanes and steps as columns, on one side or on both sides of a shuffle.
struct BoardPlan {
    struct Column {
        QString title;
        QString pendingTitle;   ///< Until the step has run, and its count may be told.
        std::vector<int> steps; ///< Several where each task runs only one input of a join or union.
        int lazyOp = -1;        ///< In place of steps, an operator that is only in the lineage so far.
    };

    struct Side {
        int stage = -1;
        std::vector<Column> columns;
        std::vector<int> tasks; ///< By lane; -1 where none ran.
        std::vector<int>
            partitions; ///< By lane, ascending. Of many, those with nothing to show have no lane.
        int partitionCount = 0;
        QString foldNote; ///< Stands for the partitions that have no lane.

        /// -1 if it has none.
        int laneOf(int partition) const;
    };

    std::vector<Side> sides;
    int shuffle = -1; ///< Between the two sides.
    int sortOp = -1;  ///< Adds key ranges and the axis of sampled keys.
    bool hasDriver = false;
};

/// The stage at hand, or the lineage so far while nothing runs.
BoardPlan planRecords(const trace::Instant &instant);
BoardPlan planShuffle(const trace::Instant &instant, int shuffle);
BoardPlan planSort(const trace::Instant &instant, int sortOp);

} // namespace stagelight
