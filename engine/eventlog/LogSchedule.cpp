#include "engine/eventlog/LogSchedule.h"

#include "engine/eventlog/LogError.h"
#include "engine/trace/Phrase.h"
#include "engine/trace/Totals.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace stagelight::eventlog {
namespace {

using TaskState = trace::Task::State;

constexpr int mostCoresPerExecutor = 1024;

void checkLimit(std::int64_t count, std::int64_t limit, const char *pattern) {
    if (count > limit) {
        throw LogError(trace::say(pattern, limit).text());
    }
}

void checkPartitions(int count) {
    checkLimit(count, LogSchedule::mostTasks,
               "A stage of this log has more than {0} partitions, which is the limit.");
}

/// A finished task has taken every step of its stage. Only what came into the stage was counted.
std::vector<trace::StepOutput> outputsOf(const trace::Stage &stage, const TaskEvent &event) {
    if (event.state != TaskState::Done) {
        return {};
    }
    std::vector<trace::StepOutput> outputs(stage.steps.size(), {.ran = true});
    if (const int receive = trace::findStep(stage, trace::Step::Role::Receive); receive >= 0) {
        outputs[receive].count = event.totals.recordsReceived;
    }
    if (const int read = trace::findStep(stage, trace::Step::Role::Read); read >= 0) {
        outputs[read].count = event.inputRecords;
    }
    return outputs;
}

/// Makes this attempt the one that stands for its partition.
void promote(trace::Stage &stage, int task, int index) {
    std::erase(stage.retried, task);
    stage.retried.push_back(std::exchange(stage.tasks[index], task));
}

} // namespace

int LogSchedule::executorOf(const std::string &id, const std::string &host) {
    const auto [found, isNew] = executors.try_emplace(id, out.executors.size());
    if (isNew) {
        checkLimit(std::ssize(executors), 100'000,
                   "This log has more than {0} executors, which is the limit.");
        out.executors.add({.id = id, .host = host});
    }
    return found->second;
}

void LogSchedule::addExecutor(const ExecutorAdded &added, trace::Microseconds time) {
    trace::Executor &executor = out.executors.change(executorOf(added.id, added.host));
    presentCores -= std::exchange(executor.cores, std::min(added.cores, mostCoresPerExecutor));
    presentCores += executor.cores;
    mostCores = std::max(mostCores, presentCores);
    executor.added = time;
}

void LogSchedule::removeExecutor(const ExecutorRemoved &removed, trace::Microseconds time) {
    if (const auto found = executors.find(removed.id);
        found != executors.end() && !out.executors[found->second].removed) {
        trace::Executor &executor = out.executors.change(found->second);
        executor.removed = time;
        executor.whyRemoved = removed.reason;
        presentCores -= executor.cores;
    }
}

void LogSchedule::startJob(JobStart start, trace::Microseconds time) {
    std::ranges::sort(start.stages, {}, &StageInfo::id);
    for (StageInfo &info : start.stages) {
        if (info.rdds.empty()) {
            info.rdds.push_back(
                {.id = -1 - info.id, .name = "RDD", .callSite = info.name, .partitions = info.tasks});
        }
        for (const RddInfo &rdd : info.rdds) {
            checkPartitions(rdd.partitions);
        }
        rddMentions += info.rdds.size();
    }
    checkLimit(static_cast<std::int64_t>(rddMentions), mostRddMentions,
               "The stages of this log list more than {0} RDDs in all, which is the limit.");

    LogLineage::JobPlan plan = lineage.addJob(start);
    const int id = out.jobs.size();
    trace::Job job{.op = plan.op, .start = time};
    std::map<int, int> own;
    for (std::size_t index = 0; index < plan.stages.size(); ++index) {
        trace::Stage &stage = plan.stages[index];
        stage.job = id;
        for (const int parent : start.stages[index].parents) {
            if (own.contains(parent)) {
                stage.parents.push_back(own.at(parent));
            }
        }
        job.stages.push_back(own[stage.sparkId] = out.stages.size());
        listings[stage.sparkId].push_back(out.stages.size());
        out.stages.add(std::move(stage));
    }
    activeJobs[start.id] = out.jobs.add(std::move(job));
    out.unsentEvents.push_back({.kind = trace::DriverEvent::Kind::Job, .id = id});
}

void LogSchedule::endJob(const JobEnd &end, trace::Microseconds time) {
    const auto active = activeJobs.extract(end.id);
    if (!active) {
        return;
    }
    trace::Job &job = out.jobs.change(active.mapped());
    job.end = std::max(job.start, time);
    job.ended = true;
    job.succeeded = end.succeeded;
    job.error = end.error;
    for (const int stage : job.stages) {
        if (end.succeeded && !submissionOrder.contains(stage)) {
            out.stages.change(stage).skipped = true;
        }
    }
    orderStages(active.mapped());
}

/// Jobs that run together may need the same stage. It runs for the first, and the others skip it.
int LogSchedule::stageToRun(const StageInfo &info) {
    std::vector<int> &listed = listings[info.id];
    std::erase_if(listed, [&](int stage) { return out.jobs[out.stages[stage].job].ended; });
    if (listed.empty()) {
        return -1;
    }
    if (!submissionOrder.contains(listed.front())) {
        return listed.front();
    }
    const trace::Stage &first = out.stages[listed.front()];
    const int again = out.stages.add({.job = first.job,
                                      .sparkId = first.sparkId,
                                      .parents = first.parents,
                                      .shuffle = first.shuffle,
                                      .partitions = first.partitions,
                                      .steps = first.steps});
    out.jobs.change(out.stages[again].job).stages.push_back(again);
    return again;
}

void LogSchedule::submitStage(const StageInfo &info) {
    checkLimit(std::int64_t{out.tasks.size()} + info.tasks, mostTasks,
               "This log has more than {0} tasks, which is the limit.");
    const int id = stageToRun(info);
    if (id < 0) {
        return;
    }
    attempts[{info.id, info.attempt}] = id;
    submissionOrder.emplace(id, submissionOrder.size());
    trace::Stage &stage = out.stages.change(id);
    stage.skipped = false;
    stage.attempt = info.attempt;
    stage.partitions = std::max(stage.partitions, info.tasks);
    for (int index = 0; index < info.tasks; ++index) {
        stage.tasks.push_back(addTask(id, index));
    }
    if (stage.shuffle >= 0 && out.shuffles[stage.shuffle].writtenBy < 0) {
        out.shuffles.change(stage.shuffle).writtenBy = id;
    }
    skipAncestors(id);
    orderStages(stage.job);
}

/// A stage starts once its parents' output is there, so any that have not run by then never need to.
void LogSchedule::skipAncestors(int stage) {
    for (std::vector<int> pending = out.stages[stage].parents; !pending.empty();) {
        const int parent = pending.back();
        pending.pop_back();
        if (!submissionOrder.contains(parent) && !std::exchange(out.stages.change(parent).skipped, true)) {
            std::ranges::copy(out.stages[parent].parents, std::back_inserter(pending));
        }
    }
}

/// Skipped ones, then those that ran as they began, then those still to come.
void LogSchedule::orderStages(int job) {
    std::ranges::stable_sort(out.jobs.change(job).stages, {}, [&](int stage) {
        const auto submitted = submissionOrder.find(stage);
        return submitted != submissionOrder.end() ? submitted->second
               : out.stages[stage].skipped        ? -1
                                                  : std::numeric_limits<int>::max();
    });
}

int LogSchedule::addTask(int stage, int partition) {
    checkLimit(out.tasks.size() + 1, mostTasks, "This log has more than {0} tasks, which is the limit.");
    taskSteps += std::ssize(out.stages[stage].steps);
    checkLimit(taskSteps, mostTaskSteps,
               "The tasks of this log run more than {0} operators in all, which is the limit.");
    return out.tasks.add({.stage = stage, .partition = partition});
}

int LogSchedule::taskOf(const TaskEvent &event, int stage) {
    if (const auto known = taskIds.find(event.id);
        known != taskIds.end() && out.tasks[known->second].stage == stage) {
        return known->second;
    }
    int task = out.stages[stage].tasks[event.index];
    if (const TaskState before = out.tasks[task].state; before != TaskState::Waiting) {
        task = addTask(stage, event.partition);
        // Beside an attempt that is still going, this is a speculative copy.
        if (before == TaskState::Running || before == TaskState::Done) {
            out.stages.change(stage).retried.push_back(task);
        } else {
            promote(out.stages.change(stage), task, event.index);
        }
    }
    launchOrder.push_back(task);
    return taskIds[event.id] = task;
}

bool LogSchedule::putTask(const TaskEvent &event, trace::Microseconds start, trace::Microseconds end) {
    const auto found = attempts.find({event.stage, event.stageAttempt});
    if (found == attempts.end() || event.index >= std::ssize(out.stages[found->second].tasks) ||
        event.partition >= out.stages[found->second].partitions) {
        return false;
    }
    const int stage = found->second;
    const int id = taskOf(event, stage);
    const bool isDone = event.state == TaskState::Done;
    out.tasks.change(id) = {.stage = stage,
                            .partition = event.partition,
                            .state = event.state,
                            .thread = out.tasks[id].thread,
                            .start = start,
                            .end = std::max(start, end),
                            .progress = isDone ? 1.0 : 0.0,
                            .recordsRead = event.inputRecords + event.totals.recordsReceived,
                            .outputs = outputsOf(out.stages[stage], event),
                            .bytesReceived = event.bytesReceived,
                            .attempt = event.attempt,
                            .error = event.error,
                            .executor = executorOf(event.executor, event.host),
                            .logged = event.totals};
    if (isDone && out.stages[stage].tasks[event.index] != id) {
        promote(out.stages.change(stage), id, event.index);
    }
    if (event.writesShuffle && out.stages[stage].shuffle < 0) {
        const int shuffle = out.stages.change(stage).shuffle = lineage.addUnreadShuffle(out.stages[stage]);
        if (out.shuffles[shuffle].writtenBy < 0) {
            out.shuffles.change(shuffle).writtenBy = stage;
        }
    }
    tasksChanged = true;
    return true;
}

void LogSchedule::assignThreads() {
    if (!std::exchange(tasksChanged, false)) {
        return;
    }
    std::vector<std::vector<trace::Microseconds>> busyUntil(out.executors.size());
    for (const int id : launchOrder) {
        const trace::Task &task = out.tasks[id];
        std::vector<trace::Microseconds> &threads = busyUntil[task.executor];
        const int cores = out.executors[task.executor].cores;
        auto thread =
            std::ranges::find_if(threads, [&](trace::Microseconds end) { return end <= task.start; });
        // The driver hears that a task has finished only after it has launched the next on that core.
        if (thread == threads.end()) {
            thread = std::ssize(threads) < (cores > 0 ? cores : mostCoresPerExecutor)
                         ? threads.emplace(threads.end())
                         : std::ranges::min_element(threads);
        }
        *thread =
            task.state == TaskState::Running ? std::numeric_limits<trace::Microseconds>::max() : task.end;
        if (const int index = static_cast<int>(thread - threads.begin()); index != task.thread) {
            out.tasks.change(id).thread = index;
        }
    }
}

} // namespace stagelight::eventlog
