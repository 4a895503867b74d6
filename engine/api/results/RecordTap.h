#pragma once

#include "engine/api/results/Tabulator.h"
#include "engine/rdd/Pipes.h"

#include <atomic>

namespace stagelight {

/// Tabulates an RDD's records inside the tasks of one job, so that only the rows within the budget reach the
/// driver. It must outlive the job.
class RecordTap {
public:
    /// What a record is as a row, where that is not the record itself. Tasks call it.
    using Look = std::function<Value(const Value &)>;

    RecordTap(int partitions, TableBudget budget, bool digests, Look look = {});

    /// Sees the records on their way into `pipe`.
    Pipe before(Pipe pipe);
    /// Uses up the records, and notes how they tied in a sort. Tasks stop after `most` in all, or
    /// once a record is of use neither to the table nor to a digest.
    Pipe draining(std::int64_t most);

    /// Gives the result its table, digest and ranks. False if a task stopped early.
    bool moveInto(trace::Result &result);

private:
    struct Part {
        std::optional<Tabulator> rows;
        std::vector<std::int64_t> ranks;
        std::atomic<std::int64_t> keptRows = 0;
        std::atomic<std::int64_t> keptBytes = 0;
        bool isCutShort = false;
    };

    Part &begin(int partition);
    void see(Part &part, const Batch &batch) const;

    std::vector<Part> parts;
    TableBudget budget;
    bool digests;
    Look look;
    std::atomic<std::int64_t> drained = 0;
};

} // namespace stagelight
