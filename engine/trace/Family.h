#pragma once

#include "engine/trace/Trace.h"

#include <span>

namespace stagelight::trace {

/// Some records, with all that they were made from and all that was made from them. A record that a later job
/// computes again counts as the same one. It refers to the trace.
class Family {
public:
    /// The family's records in one step, taken from the first stage that has them.
    struct Generation {
        int stage = -1;
        int step = -1;
        std::vector<RecordId> records;
    };

    Family(const Trace &trace, RecordId record);
    /// Of every kept record with that subject.
    Family(const Trace &trace, const std::string &subject);

    bool has(RecordId id) const;
    /// The record that it is about; none if the trace has none with the subject.
    std::optional<RecordId> head() const { return first; }
    /// In the order of the run.
    const std::vector<Generation> &generations() const { return steps; }
    /// Whether the head's ancestors were kept all the way back to a source.
    bool reachesSource() const { return isRooted; }

private:
    /// By what a step computes, then by a record's place there: its text, if it is marked.
    using Marks = std::vector<std::vector<const std::string *>>;

    void gather(std::span<const RecordId> seeds);
    void numberComputations();
    bool isMarked(const Marks &marks, RecordId id) const;
    bool mark(Marks &marks, RecordId id) const;

    const Trace *trace;
    std::optional<RecordId> first;
    std::vector<std::vector<int>> computations; ///< By task and step. Equal where they compute the same.
    Marks ancestors;
    Marks descendants;
    std::vector<Generation> steps;
    bool isRooted = false;
};

/// Whether the run kept every record.
bool keptAllRecords(const Trace &trace);

/// The record with the same text from the same work in another run of the program, if that kept one.
std::optional<RecordId> sameRecord(const Trace &trace, RecordId id, const Trace &other);

} // namespace stagelight::trace
