#pragma once

#include "engine/rdd/Rdd.h"

namespace stagelight {

struct FileEntry;

/// A line of an input file, counted from wherever its reader began.
struct LinePlace {
    const FileEntry *file = nullptr;
    std::uint64_t start = 0; ///< The offset of the line that has the number 1.
    std::int64_t number = 0; ///< 0 stands for the whole file.
};

/// What a running task offers the RDDs that it computes.
class TaskContext {
public:
    virtual ~TaskContext() = default;

    /// A partition of an RDD, from the cache if it is there. `fusedCaptures` is the task's copy of what
    /// the RDD captured, where a fused child brought it along.
    virtual StreamPtr read(const Rdd &rdd, int partition, const Value *fusedCaptures = nullptr) = 0;
    /// The records sent to one reduce partition, in map partition order.
    virtual StreamPtr readShuffle(const Shuffle &shuffle, int partition) = 0;

    /// The size of batch to ask for after `pulls` earlier ones: 1 while the trace keeps records and
    /// whenever a function of the stage has effects, and otherwise growing.
    virtual std::size_t batchSize(std::size_t pulls) const = 0;
    /// Throws Stopped if the task's work is no longer wanted.
    virtual void checkWanted() = 0;
    /// Says how far it is through what it is reading.
    virtual void noteProgress(double share) = 0;
    /// Says where the latest record that a source has read came from.
    virtual void noteLine(const LinePlace &place) = 0;
    /// Says why the record with these origins goes where it goes.
    virtual void noteRoute(const Origins &origins, trace::Route::Method method, const Value &key,
                           std::int64_t hash) = 0;
    /// Tells the user something, once per run for each `topic`.
    virtual void notice(std::string topic, Span span, std::string message) = 0;
    /// A record as messages show it.
    virtual std::string describe(const Value &record) const = 0;
};

} // namespace stagelight
