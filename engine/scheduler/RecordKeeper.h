#pragma once

#include "engine/rdd/LineCounter.h"
#include "engine/rdd/TaskContext.h"
#include "engine/scheduler/RecordText.h"
#include "engine/scheduler/StagePlan.h"

namespace stagelight {

/// Which records the tasks of a stage keep for the trace.
struct Keeping {
    std::size_t quota = 0; ///< The first so many of each step.
    /// Later records are kept too if this is their subject, if they lead to such a record within their task,
    /// or if they were made from one.
    std::optional<std::string> followed;
    std::vector<bool> hasSwappedPairs; ///< By step.
    std::shared_ptr<LineCounter> lines = std::make_shared<LineCounter>();
};

/// Writes one task's records into its report, each with its parents, its line and its route.
class RecordKeeper {
public:
    RecordKeeper(const Keeping &keeping, const StagePlan &plan, const RecordText &text, int task,
                 trace::Task &report);

    /// Whether the step's next record may be kept.
    bool isWatching(int step) const;
    /// Takes what is wanted of a step's batch, whose origins then name its own records.
    void keep(const Rdd &rdd, int step, Batch &batch);
    void noteLine(const LinePlace &place) { latestLine = place; }
    void noteRoute(const Origins &origins, trace::Route::Method method, const Value &key, std::int64_t hash);
    void noteDestinations(const Batch &batch);
    /// Lets go of its values, on the thread that they belong to.
    void finish() { candidates.clear(); }

private:
    /// A record that is kept only if one that is followed turns out to be made from it.
    struct Candidate {
        Value shown;
        Origins parents;
        LinePlace line;
        int serial = 0;
        std::optional<trace::RecordId> kept;
    };

    Origins follow(int step, Value shown, Origins parents, const LinePlace &line);
    bool namesOwnRecord(const Origins &origins) const;
    trace::RecordId add(int step, const Value &shown, Origins parents, const LinePlace &line);
    /// Replaces the names of candidates by their records', keeping those that are still at hand.
    Origins adopt(const Origins &parents);

    const Keeping &keeping;
    const StagePlan &plan;
    const RecordText &text;
    int task;
    trace::Task &report;
    LinePlace latestLine;
    std::vector<Candidate> candidates; ///< The latest of each step.
};

} // namespace stagelight
