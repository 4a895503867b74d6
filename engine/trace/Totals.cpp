#include "engine/trace/Totals.h"

#include "engine/trace/Phrase.h"
#include "engine/trace/PlanLinks.h"

#include <algorithm>
#include <utility>

namespace stagelight::trace {

const StepOutput *outputOf(const Task &task, int step) {
    const bool ran = step >= 0 && std::cmp_less(step, task.outputs.size()) && task.outputs[step].ran;
    return ran ? &task.outputs[step] : nullptr;
}

const Step &stepOf(const Trace &trace, RecordId id) {
    return trace.stages[trace.tasks[id.task].stage].steps[id.step];
}

bool isIdle(const Task &task) {
    return task.state == Task::State::Done && !task.outputs.empty() && task.recordsRead == 0 &&
           task.attempt == 0 && task.executor < 0; // An event log counts only some kinds of input.
}

bool isIdle(const Trace &trace, const Stage &stage) {
    return stage.partitions > fewPartitions && !stage.tasks.empty() &&
           std::ranges::all_of(stage.tasks, [&](int id) {
               const Task &task = trace.tasks[id];
               return isIdle(task) && std::ranges::none_of(task.outputs, &StepOutput::count);
           });
}

std::int64_t recordsOut(const Trace &trace, int stage, int step) {
    std::int64_t total = 0;
    for (const int task : trace.stages[stage].tasks) {
        if (const StepOutput *output = outputOf(trace.tasks[task], step)) {
            total += output->count;
        }
    }
    return total;
}

std::int64_t recordsIn(const Trace &trace, int stage, int step) {
    std::int64_t total = 0;
    for (const int input : trace.stages[stage].steps[step].inputs) {
        total += recordsOut(trace, stage, input);
    }
    return total;
}

int writingStage(const Trace &trace, int shuffle) {
    if (shuffle < 0 || std::cmp_greater_equal(shuffle, trace.shuffles.size())) {
        return -1;
    }
    if (const int stage = trace.shuffles[shuffle].writtenBy; stage >= 0) {
        return stage;
    }
    const auto found = std::ranges::find_if(
        trace.stages, [&](const Stage &stage) { return stage.shuffle == shuffle && !stage.skipped; });
    return found == trace.stages.end() ? -1 : static_cast<int>(found - trace.stages.begin());
}

const Stage *writerOf(const Trace &trace, int shuffle) {
    const int stage = writingStage(trace, shuffle);
    return stage < 0 ? nullptr : &trace.stages[stage];
}

std::int64_t recordsShuffled(const Trace &trace, int shuffle) {
    std::int64_t total = 0;
    if (const Stage *writer = writerOf(trace, shuffle)) {
        for (const int task : writer->tasks) {
            total += trace.tasks[task].logged.recordsSent;
            for (const Traffic &traffic : trace.tasks[task].sent) {
                total += traffic.records;
            }
        }
    }
    return total;
}

std::vector<std::int64_t> recordsByPartition(const Trace &trace, int shuffle) {
    std::vector<std::int64_t> sizes(trace.shuffles[shuffle].reducePartitions);
    if (const Stage *writer = writerOf(trace, shuffle)) {
        for (const int task : writer->tasks) {
            for (const Traffic &traffic : trace.tasks[task].sent) {
                sizes[traffic.partition] += traffic.records;
            }
        }
    }
    return sizes;
}

int partitionsReached(const Trace &trace, int shuffle) {
    const std::vector<std::int64_t> sizes = recordsByPartition(trace, shuffle);
    return static_cast<int>(std::ssize(sizes) - std::ranges::count(sizes, 0));
}

int findStep(const Stage &stage, Step::Role role) {
    const auto found = std::ranges::find(stage.steps, role, &Step::role);
    return found == stage.steps.end() ? -1 : static_cast<int>(found - stage.steps.begin());
}

bool tasksPrinted(const Trace &trace, const Job &job) {
    return std::ranges::any_of(job.stages, [&](int stage) {
        return std::ranges::any_of(trace.stages[stage].tasks,
                                   [&](int task) { return !trace.tasks[task].printed.empty(); });
    });
}

bool isWide(const Operator &op) {
    return std::ranges::any_of(op.inputs, &Operator::Input::wide);
}

std::string keyRange(const SortPlan &plan, int partition, int partitions, bool startsAtBound) {
    constexpr std::size_t longestBound = 14;
    const int bounds = static_cast<int>(plan.bounds.size());
    const int range = plan.ascending ? partition : partitions - 1 - partition;
    if (bounds == 0 || range > bounds) {
        return {};
    }
    const auto bound = [&](int index) { return shortened(plan.bounds[index].label, longestBound); };
    if (range == 0) {
        return (startsAtBound ? "key < " : "key ≤ ") + bound(0);
    }
    if (range == bounds) {
        return (startsAtBound ? "key ≥ " : "key > ") + bound(range - 1);
    }
    if (plan.bounds[range - 1].label == plan.bounds[range].label) {
        return {};
    }
    return bound(range - 1) + (startsAtBound ? " ≤ key < " : " < key ≤ ") + bound(range);
}

std::string keyRange(const Trace &trace, int sortOp, int partition, int partitions) {
    const auto sort = trace.sorts.find(sortOp);
    return sort == trace.sorts.end()
               ? ""
               : keyRange(sort->second, partition, partitions, rangesStartAtBounds(trace, sortOp));
}

bool rangesStartAtBounds(const Trace &trace, int sortOp) {
    return !trace.sorts.at(sortOp).ascending && isPlanned(trace, sortOp);
}

} // namespace stagelight::trace
