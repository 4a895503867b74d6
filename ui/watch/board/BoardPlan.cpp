#include "ui/watch/board/BoardPlan.h"

#include "engine/trace/Narration.h"
#include "engine/trace/Subjects.h"
#include "engine/trace/Totals.h"
#include "ui/watch/drawing/Words.h"

#include <QStringList>

#include <algorithm>
#include <utility>

namespace stagelight {
namespace {

using StepRole = trace::Step::Role;

/// A side with no columns yet. Where take ran a stage again for further partitions, the lanes that the
/// earlier jobs ran stay filled.
BoardPlan::Side sideOf(const trace::Instant &instant, int stage) {
    const trace::Trace &trace = instant.trace();
    const trace::Stage &shown = trace.stages[stage];
    BoardPlan::Side side{.stage = stage, .tasks = std::vector<int>(shown.partitions, -1)};
    const auto adopt = [&](const trace::Stage &runner) {
        for (const int task : runner.tasks) {
            if (const int partition = trace.tasks[task].partition; partition < shown.partitions) {
                side.tasks[partition] = task;
            }
        }
    };
    const trace::Job &job = trace.jobs[shown.job];
    if (shown.shuffle < 0 && job.purpose == trace::Job::Purpose::Action) {
        for (const int earlier : instant.replay().jobsOf(job.op)) {
            const std::vector<int> &stages = trace.jobs[earlier].stages;
            if (earlier < shown.job && !stages.empty() &&
                trace.stages[stages.back()].steps.size() == shown.steps.size()) {
                adopt(trace.stages[stages.back()]);
            }
        }
    }
    adopt(shown);
    return side;
}

std::int64_t countOf(const trace::Trace &trace, const BoardPlan::Side &side, const std::vector<int> &steps) {
    std::int64_t count = 0;
    for (const int task : side.tasks) {
        for (const int step : steps) {
            const trace::StepOutput *output = task < 0 ? nullptr : trace::outputOf(trace.tasks[task], step);
            count += output == nullptr ? 0 : output->count;
        }
    }
    return count;
}

void addColumn(const trace::Trace &trace, BoardPlan::Side &side, std::vector<int> steps,
               const QString &title) {
    const QString counted = words("{0}  ·  {1}", title.toStdString(), countOf(trace, side, steps));
    side.columns.push_back({.title = counted, .pendingTitle = title, .steps = std::move(steps)});
}

QString nameOf(const trace::Trace &trace, int stage, int step) {
    return words(trace::stepName(trace, trace.stages[stage].steps[step]));
}

/// The steps that any task ran, in columns. Steps equally far from the end share one if no task ran both.
std::vector<std::vector<int>> groupSteps(const trace::Trace &trace, const trace::Stage &stage) {
    const int count = static_cast<int>(stage.steps.size());
    std::vector<int> distance(count, 0);
    for (int step = count - 1; step >= 0; --step) {
        for (const int input : stage.steps[step].inputs) {
            distance[input] = std::max(distance[input], distance[step] + 1);
        }
    }
    const auto ranBy = [&](int one, int other) {
        return std::ranges::any_of(stage.tasks, [&](int task) {
            return trace::outputOf(trace.tasks[task], one) != nullptr &&
                   trace::outputOf(trace.tasks[task], other) != nullptr;
        });
    };
    const bool reported = ranBy(count - 1, count - 1);
    std::multimap<int, int, std::greater<>> byDistance;
    for (int step = 0; step < count; ++step) {
        if (stage.steps[step].role != StepRole::Result && (!reported || ranBy(step, step))) {
            byDistance.emplace(distance[step], step);
        }
    }
    std::vector<std::vector<int>> columns;
    for (const auto &entry : byDistance) {
        const int step = entry.second;
        const auto clashes = [&](int other) {
            return distance[other] != distance[step] || ranBy(step, other);
        };
        if (columns.empty() || std::ranges::any_of(columns.back(), clashes)) {
            columns.emplace_back();
        }
        columns.back().push_back(step);
    }
    return columns;
}

BoardPlan::Side lazySide(const trace::Trace &trace, int newest) {
    constexpr std::size_t mostColumns = 6;
    BoardPlan::Side side;
    for (int id = newest; id >= 0 && side.columns.size() < mostColumns;) {
        const trace::Operator &op = trace.operators[id];
        const QString title = words(trace::operatorName(op));
        side.columns.insert(side.columns.begin(), {.title = title, .pendingTitle = title, .lazyOp = id});
        side.tasks.resize(std::max<std::size_t>(side.tasks.size(), op.partitions), -1);
        id = op.inputs.empty() ? -1 : op.inputs.front().op;
    }
    return side;
}

/// The step that takes this one's records further, or -1.
int successorOf(const trace::Stage &stage, int step) {
    for (int later = step + 1; later < std::ssize(stage.steps); ++later) {
        if (std::ranges::count(stage.steps[later].inputs, step) > 0) {
            return later;
        }
    }
    return -1;
}

QString receivingTitle(const trace::Trace &trace, const trace::Step &step, bool sorts) {
    switch (step.role) {
    case StepRole::Receive: return sorts ? words("Sent by range") : words("Received");
    case StepRole::Merge: return words("Merged by key");
    case StepRole::Sort: return words("Sorted locally");
    default:
        return trace.operators[step.op].swapsPairs ? words("Swapped back")
                                                   : words(trace::operatorName(trace.operators[step.op]));
    }
}

/// Adds the step and those after it that belong to its operator; after a sort, also a swap.
void addOperatorColumns(const trace::Trace &trace, BoardPlan::Side &side, int first, bool sorts) {
    const trace::Stage &stage = trace.stages[side.stage];
    for (int step = first; step >= 0; step = successorOf(stage, step)) {
        const trace::Step &taken = stage.steps[step];
        const bool swaps = sorts && trace.operators[taken.op].swapsPairs;
        if (taken.role == StepRole::Result || (taken.op != stage.steps[first].op && !swaps)) {
            return;
        }
        addColumn(trace, side, {step}, receivingTitle(trace, taken, sorts));
        if (swaps) {
            return;
        }
    }
}

BoardPlan::Side receivingSide(const trace::Instant &instant, int shuffle, int partitions, bool sorts) {
    const trace::Trace &trace = instant.trace();
    const int reader = shuffle < 0 ? -1 : trace::readerAt(instant, shuffle);
    if (reader < 0) {
        const QString title = receivingTitle(trace, {.role = StepRole::Receive}, sorts);
        return {.columns = {{.title = title, .pendingTitle = title}},
                .tasks = std::vector<int>(partitions, -1)};
    }
    BoardPlan::Side side = sideOf(instant, reader);
    const int receive = trace::receivingStep(trace.stages[reader], shuffle);
    if (std::ssize(side.tasks) > partitions) {
        // The stage goes on to a union, so only some of its tasks read this shuffle.
        std::erase_if(side.tasks, [&](int task) {
            return task < 0 || trace::outputOf(trace.tasks[task], receive) == nullptr;
        });
    }
    side.tasks.resize(partitions, -1);
    addOperatorColumns(trace, side, receive, sorts);
    return side;
}

/// The records that leave, after those they were made from if making them is part of the story.
BoardPlan::Side sendingSide(const trace::Instant &instant, int stage, int last, bool sorts) {
    const trace::Trace &trace = instant.trace();
    const trace::Step &step = trace.stages[stage].steps[last];
    BoardPlan::Side side = sideOf(instant, stage);
    QString title;
    if (step.role == StepRole::Combine) {
        title = words("Combined");
    } else if (step.role == StepRole::Prepare && trace.operators[step.op].inputs.size() == 1) {
        title = words("Prepared");
    } else if (sorts && step.role == StepRole::Transform && trace.operators[step.op].swapsPairs) {
        title = words("Swapped");
    }
    if (title.isEmpty() || step.inputs.empty()) {
        addColumn(trace, side, {last}, nameOf(trace, stage, last));
    } else {
        addColumn(trace, side, {step.inputs.front()}, nameOf(trace, stage, step.inputs.front()));
        addColumn(trace, side, {last}, title);
    }
    return side;
}

/// The first stage in which the operator takes a step in that role, or -1.
int stageWith(const trace::Trace &trace, int op, StepRole role) {
    const auto found = std::ranges::find_if(trace.stages, [&](const trace::Stage &stage) {
        return !stage.skipped && std::ranges::any_of(stage.steps, [&](const trace::Step &step) {
            return step.op == op && step.role == role;
        });
    });
    return found == trace.stages.end() ? -1 : static_cast<int>(found - trace.stages.begin());
}

int lastStepOf(const trace::Trace &trace, int stage) {
    return static_cast<int>(trace.stages[stage].steps.size()) - 1;
}

/// A sort into one partition may need no shuffle.
void addLocalSort(const trace::Instant &instant, BoardPlan &plan, int stage) {
    const trace::Trace &trace = instant.trace();
    const std::vector<trace::Step> &steps = trace.stages[stage].steps;
    const auto sort = std::ranges::find_if(steps, [&](const trace::Step &step) {
        return step.op == plan.sortOp && step.role == StepRole::Sort;
    });
    plan.sides.push_back(sort->inputs.empty() ? sideOf(instant, stage)
                                              : sendingSide(instant, stage, sort->inputs.front(), true));
    addOperatorColumns(trace, plan.sides.back(), static_cast<int>(sort - steps.begin()), true);
}

/// `arrivals` are the records that a shuffle sends to each partition, whether or not a task reads them.
void foldSide(const trace::Trace &trace, BoardPlan::Side &side, const std::vector<std::int64_t> &arrivals) {
    constexpr int lazyLanes = 4;
    const std::vector<int> tasks = std::exchange(side.tasks, {});
    const bool isLazy = !side.columns.empty() && side.columns.front().lazyOp >= 0;
    side.partitionCount = static_cast<int>(tasks.size());
    const auto addLane = [&](int partition) {
        side.tasks.push_back(tasks[partition]);
        side.partitions.push_back(partition);
    };
    bool areAllEmpty = true;
    for (int partition = 0; partition < side.partitionCount; ++partition) {
        const int task = tasks[partition];
        const bool isForetold = partition < std::ssize(arrivals);
        const bool hasRecords =
            isForetold ? arrivals[partition] > 0 : task >= 0 && !trace::isIdle(trace.tasks[task]);
        if (side.partitionCount <= trace::fewPartitions || hasRecords || (isLazy && partition < lazyLanes)) {
            addLane(partition);
        } else {
            areAllEmpty &= isForetold || task >= 0;
        }
    }
    if (side.tasks.empty() && !tasks.empty()) {
        addLane(static_cast<int>(std::ranges::max_element(tasks) - tasks.begin()));
    }
    const std::int64_t folded = side.partitionCount - std::ssize(side.tasks);
    if (folded > 0) {
        side.foldNote = words(isLazy        ? "{0} of {1} partitions are not shown"
                              : areAllEmpty ? "{0} of {1} partitions are empty"
                                            : "{0} of {1} are empty or unread",
                              folded, side.partitionCount);
    }
}

BoardPlan folded(const trace::Trace &trace, BoardPlan plan) {
    for (BoardPlan::Side &side : plan.sides) {
        const bool receives = plan.shuffle >= 0 && &side != &plan.sides.front();
        foldSide(trace, side,
                 receives ? trace::recordsByPartition(trace, plan.shuffle) : std::vector<std::int64_t>());
    }
    return plan;
}

} // namespace

int BoardPlan::Side::laneOf(int partition) const {
    const auto found = std::ranges::lower_bound(partitions, partition);
    return found != partitions.end() && *found == partition ? static_cast<int>(found - partitions.begin())
                                                            : -1;
}

BoardPlan planRecords(const trace::Instant &instant) {
    const trace::Trace &trace = instant.trace();
    const int lazy = trace::lazyOperatorAt(instant);
    const int stage = lazy >= 0 ? -1 : trace::stageAt(instant);
    if (stage < 0) {
        const int job = instant.moment().job;
        return folded(trace,
                      {.sides = {lazySide(trace, job < 0 ? lazy : trace.jobs[job].op)}, .hasDriver = true});
    }
    BoardPlan::Side side = sideOf(instant, stage);
    for (std::vector<int> &steps : groupSteps(trace, trace.stages[stage])) {
        QStringList names;
        for (const int step : steps) {
            names << nameOf(trace, stage, step);
        }
        names.removeDuplicates();
        addColumn(trace, side, std::move(steps), names.join(" / "));
    }
    return folded(trace, {.sides = {std::move(side)}, .hasDriver = true});
}

BoardPlan planShuffle(const trace::Instant &instant, int shuffle) {
    const trace::Trace &trace = instant.trace();
    const trace::Shuffle &shown = trace.shuffles[shuffle];
    const int writer = trace::writingStage(trace, shuffle);
    if (writer < 0) {
        return {};
    }
    return folded(trace, {.sides = {sendingSide(instant, writer, lastStepOf(trace, writer), false),
                                    receivingSide(instant, shuffle, shown.reducePartitions, false)},
                          .shuffle = shuffle});
}

BoardPlan planSort(const trace::Instant &instant, int sortOp) {
    const trace::Trace &trace = instant.trace();
    const auto found = std::ranges::find(trace.shuffles, sortOp, &trace::Shuffle::op);
    const int shuffle = found == trace.shuffles.end() ? -1 : static_cast<int>(found - trace.shuffles.begin());
    const int writer = shuffle < 0 ? -1 : trace::writingStage(trace, shuffle);
    const int sampler = stageWith(trace, sortOp, StepRole::Sample);

    BoardPlan plan{.sortOp = sortOp};
    if (sampler >= 0 && (writer < 0 || instant.stagePhase(writer) == trace::Phase::Ahead)) {
        const trace::Stage &stage = trace.stages[sampler];
        const int sampled = stage.steps[trace::findStep(stage, StepRole::Sample)].inputs.front();
        plan.sides.push_back(sendingSide(instant, sampler, sampled, true));
    } else if (writer >= 0) {
        plan.sides.push_back(sendingSide(instant, writer, lastStepOf(trace, writer), true));
        plan.shuffle = shuffle;
    } else if (const int sorter = stageWith(trace, sortOp, StepRole::Sort); sorter >= 0) {
        addLocalSort(instant, plan, sorter);
    }
    if (sampler >= 0 || writer >= 0) {
        plan.sides.push_back(receivingSide(instant, shuffle, trace.operators[sortOp].partitions, true));
    }
    int number = 0;
    for (BoardPlan::Side &side : plan.sides) {
        for (BoardPlan::Column &column : side.columns) {
            column.title = column.pendingTitle =
                words("{0}  {1}", ++number, column.pendingTitle.toStdString());
        }
    }
    return folded(trace, std::move(plan));
}

} // namespace stagelight
