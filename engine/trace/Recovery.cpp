#include "engine/trace/Recovery.h"

#include "engine/trace/Narration.h"
#include "engine/trace/Totals.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace stagelight::trace {
namespace {

WeakSpot spotIn(const Trace &trace, int stage, Fault::Kind kind, int target, Phrase what,
                const std::vector<int> &partitions) {
    WeakSpot spot{std::move(what)};
    for (const int partition : partitions) {
        spot.faults.push_back(
            {kind, trace.stages[stage].job, trace.stages[stage].sparkId, partition, target});
    }
    return spot;
}

/// The partitions whose tasks took the step, or all that ran.
std::vector<int> partitionsRun(const Trace &trace, const Stage &stage, std::optional<int> step = {}) {
    std::vector<int> partitions;
    for (const int id : stage.tasks) {
        if (!step || outputOf(trace.tasks[id], *step)) {
            partitions.push_back(trace.tasks[id].partition);
        }
    }
    return partitions;
}

std::vector<int> cachedPartitionsRead(const Trace &trace, const Stage &stage, int step) {
    // Behind a union or a coalesce, a task's number is not that of the partition it reads.
    const int count = trace.operators[stage.steps[step].op].partitions;
    if (count == stage.partitions) {
        return partitionsRun(trace, stage, step);
    }
    std::vector<int> all(count);
    std::iota(all.begin(), all.end(), 0);
    return all;
}

std::vector<WeakSpot> spotsIn(const Trace &trace, int id, Fault::Kind kind) {
    const Stage &stage = trace.stages[id];
    if (stage.tasks.empty() || stage.attempt > 0) {
        return {};
    }
    if (kind == Fault::Kind::FailTask) {
        return {spotIn(trace, id, kind, -1, say("stage {0}", stage.sparkId), partitionsRun(trace, stage))};
    }
    std::vector<WeakSpot> spots;
    std::set<int> shuffles;
    for (int index = 0; index < std::ssize(stage.steps); ++index) {
        const Step &step = stage.steps[index];
        const Phrase name = operatorName(trace.operators[step.op]);
        if (kind == Fault::Kind::LoseCache && step.role == Step::Role::ReadCache) {
            spots.push_back(spotIn(trace, id, kind, step.op, say("the cache of {0}", name),
                                   cachedPartitionsRead(trace, stage, index)));
        } else if (const Stage *writer = writerOf(trace, step.shuffle);
                   kind == Fault::Kind::LoseShuffleOutput && writer && shuffles.insert(step.shuffle).second) {
            spots.push_back(spotIn(trace, id, kind, step.shuffle,
                                   say("stage {0}'s output for {1}", writer->sparkId, name),
                                   partitionsRun(trace, *writer)));
        }
    }
    std::erase_if(spots, [](const WeakSpot &spot) { return spot.faults.empty(); });
    return spots;
}

bool hasStruck(const Trace &trace, const Moment &moment, const Fault &fault) {
    const Stage &stage = trace.stages[moment.stage];
    if (moment.kind == Moment::Kind::Loss) {
        return std::ranges::count(stage.faults, fault) > 0;
    }
    return fault.kind == Fault::Kind::FailTask && stage.job == fault.job &&
           stage.sparkId == fault.sparkStage && std::ranges::any_of(stage.retried, [&](int id) {
               return trace.tasks[id].partition == fault.partition;
           });
}

} // namespace

std::vector<WeakSpot> weakSpots(const Instant &instant, Fault::Kind kind) {
    const Trace &trace = instant.trace();
    std::vector<int> ahead;
    std::vector<int> past;
    for (const Job &job : trace.jobs) {
        for (const int stage : job.stages) {
            (instant.stagePhase(stage) == Phase::Past ? past : ahead).push_back(stage);
        }
    }
    ahead.insert(ahead.end(), past.rbegin(), past.rend());
    for (const int stage : ahead) {
        if (std::vector<WeakSpot> spots = spotsIn(trace, stage, kind); !spots.empty()) {
            return spots;
        }
    }
    return {};
}

std::optional<Position> positionOf(const Replay &replay, const Fault &fault) {
    const std::vector<Moment> &moments = replay.moments();
    const auto found = std::ranges::find_if(moments, [&](const Moment &moment) {
        return (moment.kind == Moment::Kind::Loss || moment.kind == Moment::Kind::Retry) &&
               hasStruck(replay.trace(), moment, fault);
    });
    return found == moments.end()
               ? std::nullopt
               : std::optional(Position{.moment = static_cast<int>(found - moments.begin())});
}

std::optional<Phrase> mishapOf(const Instant &instant, int id, int partition) {
    if (instant.moment().stage != id || id < 0) {
        return std::nullopt;
    }
    const Trace &trace = instant.trace();
    const Stage &stage = trace.stages[id];
    if (instant.moment().kind == Moment::Kind::Retry) {
        const auto failures = std::ranges::count(stage.retried, partition,
                                                 [&](int task) { return trace.tasks[task].partition; });
        if (failures > 0) {
            return plural(failures, "failed: the task starts again",
                          "failed {0} times: the task starts again");
        }
    } else if (instant.moment().kind == Moment::Kind::Loss) {
        for (const Fault &fault : stage.faults) {
            if (fault.partition != partition) {
                continue;
            }
            if (fault.kind == Fault::Kind::LoseShuffleOutput && fault.target == stage.shuffle) {
                return say("lost: its shuffle output must be written again");
            }
            if (fault.kind == Fault::Kind::LoseCache &&
                trace.operators[fault.target].partitions == stage.partitions) {
                return say("lost from the cache: it must be computed again");
            }
        }
    }
    return std::nullopt;
}

Phrase narrateLoss(const Trace &trace, const Stage &stage) {
    const Fault &fault = stage.faults.back();
    const Phrase loss = fault.kind == Fault::Kind::LoseCache
                            ? say("Partition {0} of {1} is lost from the cache", fault.partition,
                                  operatorName(trace.operators[fault.target]))
                            : say("What partition {0} wrote for {1}'s shuffle is lost", fault.partition,
                                  operatorName(trace.operators[trace.shuffles[fault.target].op]));
    return stage.faults.size() == 1
               ? say("{0}. Spark keeps no copy: the lineage says how to compute just that part again.", loss)
               : say("{0}, and {1} more. Spark keeps no copy: the lineage says how to compute just those "
                     "parts again.",
                     loss, std::ssize(stage.faults) - 1);
}

Phrase narrateRetry(const Trace &trace, const Stage &stage) {
    std::set<int> partitions;
    for (const int id : stage.retried) {
        partitions.insert(trace.tasks[id].partition);
    }
    if (partitions.size() > 1) {
        return say("The tasks for {0} fail. Spark throws away their work and starts only those again.",
                   partitionCount(std::ssize(partitions)));
    }
    return stage.retried.size() == 1 ? say("The task for partition {0} fails. Spark throws away its work and "
                                           "starts only that task again.",
                                           *partitions.begin())
                                     : say("The task for partition {0} fails {1} times. Each time, Spark "
                                           "throws away its work and starts only that task again.",
                                           *partitions.begin(), std::ssize(stage.retried));
}

bool isRepair(const Stage &stage) {
    return stage.shuffle >= 0 && !stage.tasks.empty() &&
           (stage.attempt > 0 || std::ssize(stage.tasks) < stage.partitions);
}

Phrase narrateRepair(const Stage &stage) {
    return std::ssize(stage.tasks) < stage.partitions
               ? say("Stage {0} runs {1}, for what was lost. The output of its other partitions is still "
                     "there.",
                     stage.sparkId, taskCount(std::ssize(stage.tasks)))
               : say("Stage {0} runs again, because all of its output was lost.", stage.sparkId);
}

} // namespace stagelight::trace
