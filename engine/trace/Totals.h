#pragma once

#include "engine/trace/Trace.h"

/// Sums and look-ups over a trace that narration and views share.
namespace stagelight::trace {

/// Null where the task has not ended or did not need the step.
const StepOutput *outputOf(const Task &task, int step);

/// The step that gave the record.
const Step &stepOf(const Trace &trace, RecordId id);

/// Up to this many partitions, views and listings show the empty ones too.
constexpr int fewPartitions = 8;
/// Whether the task ended without having read a record.
bool isIdle(const Task &task);
/// Whether the stage has many partitions, and none of its tasks had anything to do but to find that out.
bool isIdle(const Trace &trace, const Stage &stage);

/// How many records the step gave, over all the tasks of its stage.
std::int64_t recordsOut(const Trace &trace, int stage, int step);
/// How many records the steps that feed it gave.
std::int64_t recordsIn(const Trace &trace, int stage, int step);

/// The stage that wrote the shuffle or is writing it, or -1.
int writingStage(const Trace &trace, int shuffle);
const Stage *writerOf(const Trace &trace, int shuffle);
/// How many records the map tasks wrote.
std::int64_t recordsShuffled(const Trace &trace, int shuffle);

/// How many of them each reduce partition got.
std::vector<std::int64_t> recordsByPartition(const Trace &trace, int shuffle);
/// How many reduce partitions got any.
int partitionsReached(const Trace &trace, int shuffle);

/// The stage's first step in that role, or -1.
int findStep(const Stage &stage, Step::Role role);

bool tasksPrinted(const Trace &trace, const Job &job);

bool isWide(const Operator &op);

/// The keys that a sort sends to a partition, such as "2 < key ≤ 3"; empty if it sends none there.
std::string keyRange(const SortPlan &plan, int partition, int partitions, bool startsAtBound = false);
/// The same for a sort's operator; empty if it has no bounds.
std::string keyRange(const Trace &trace, int sortOp, int partition, int partitions);
/// Whether a key that equals a bound goes with the larger keys, as in a query's descending sort.
bool rangesStartAtBounds(const Trace &trace, int sortOp);

} // namespace stagelight::trace
