#include "engine/trace/LogNarration.h"

#include "engine/trace/EventLog.h"
#include "engine/trace/Quantities.h"

#include <algorithm>
#include <array>
#include <set>

namespace stagelight::trace {
namespace {

constexpr std::size_t longestLoggedError = 110;

/// Over the attempts that count.
struct StageSums {
    StageSums(const Trace &trace, const Stage &stage) {
        for (const int id : stage.tasks) {
            const Task &task = trace.tasks[id];
            done += task.state == Task::State::Done ? 1 : 0;
            recordsRead += task.recordsRead - task.logged.recordsReceived;
            bytesReceived += task.bytesReceived;
            totals.recordsReceived += task.logged.recordsReceived;
            totals.remoteBytes += task.logged.remoteBytes;
            totals.recordsSent += task.logged.recordsSent;
            totals.bytesSent += task.logged.bytesSent;
            executors.insert(task.executor);
        }
        executors.erase(-1);
    }

    std::int64_t done = 0;
    std::int64_t recordsRead = 0;
    std::int64_t bytesReceived = 0;
    LoggedTotals totals;
    std::set<int> executors;
};

Phrase executorCount(std::int64_t count) {
    return plural(count, "{0} executor", "{0} executors");
}

Phrase narrateLoggedEvent(const Trace &trace, const DriverEvent &event) {
    if (event.kind == DriverEvent::Kind::Printed) {
        return say("The program prints, on Spark's driver.");
    }
    const Operator &op = trace.operators[event.id];
    if (event.kind == DriverEvent::Kind::Cached) {
        return say("{0} is marked to be cached. The log does not say which tasks then read the cache.",
                   op.name);
    }
    return op.kind == Operator::Kind::Action
               ? say("{0} ({1}) needs an answer, so the lineage behind it runs.", op.name, op.detail)
               : say("{0} ({1}) has {2}. The log lists it once a job needs it.", op.name, op.detail,
                     partitionCount(op.partitions));
}

Phrase narrateLoggedJob(const Trace &trace, int id) {
    const Job &job = trace.jobs[id];
    const Operator &op = trace.operators[job.op];
    const Phrase stages = plural(std::ssize(job.stages), "{0} stage", "{0} stages");
    return op.kind == Operator::Kind::Action
               ? say("{0} starts job {1}, which has {2}.", op.name, id + 1, stages)
               : say("A query starts job {0} for its {1}, before it goes on. The job has {2}.", id + 1,
                     op.name, stages);
}

Phrase narrateLoggedStage(const Instant &instant, const Stage &stage) {
    const StageSums sums(instant.trace(), stage);
    const Phrase tasks = taskCount(std::ssize(stage.tasks));
    if (instant.isLive()) {
        return say("Stage {0} is running on Spark, and has finished {1} of {2}.", stage.sparkId, sums.done,
                   tasks);
    }
    return say(stage.attempt > 0 ? "Stage {0} runs again, because shuffle output was lost: {1} on {2}."
                                 : "Stage {0} runs {1} on {2}.",
               stage.sparkId, tasks, executorCount(std::ssize(sums.executors)));
}

Phrase narrateLoggedRetry(const Trace &trace, const Stage &stage) {
    const auto hasFailed = [&](int task) { return trace.tasks[task].state == Task::State::Failed; };
    const auto failed = std::ranges::find_if(stage.retried, hasFailed);
    if (failed == stage.retried.end()) {
        return say("Stage {0} makes {1} more than it needs, and the first to finish counts.", stage.sparkId,
                   plural(std::ssize(stage.retried), "{0} attempt", "{0} attempts"));
    }
    return say(
        "{0} in stage {1}, and Spark tries again. Partition {2}: {3}",
        plural(std::ranges::count_if(stage.retried, hasFailed), "{0} attempt fails", "{0} attempts fail"),
        stage.sparkId, trace.tasks[*failed].partition,
        shortened(trace.tasks[*failed].error, longestLoggedError));
}

Phrase narrateLoggedStep(const Trace &trace, const Stage &stage, int index) {
    const Step &step = stage.steps[index];
    const std::string &name = trace.operators[step.op].name;
    const StageSums sums(trace, stage);
    if (step.role == Step::Role::Receive) {
        return say("{0} fetches shuffle output. The stage gets {1} in all, {2} of it from other executors.",
                   name, byteCount(sums.bytesReceived), byteCount(sums.totals.remoteBytes));
    }
    if (index + 1 == std::ssize(stage.steps) && stage.shuffle >= 0) {
        return say("After {0}, the tasks write {1} for the shuffle, in {2}.", name,
                   byteCount(sums.totals.bytesSent), recordCount(sums.totals.recordsSent));
    }
    if (step.role == Step::Role::Result) {
        return say("The tasks send their results to the driver, for {0}. The log does not hold them.", name);
    }
    if (step.role == Step::Role::Read && sums.recordsRead > 0) {
        return say("{0} is a source. The stage reads {1} in all.", name, recordCount(sums.recordsRead));
    }
    return say("Every task runs {0}. The log counts nothing for one operator.", name);
}

Phrase narrateLoggedFailure(const Trace &trace, int job) {
    return say("Job {0} fails. {1}", job + 1, shortened(trace.jobs[job].error, longestLoggedError));
}

Phrase narrateLogEnd(const Trace &trace, const Moment &moment) {
    if (trace.outcome == Trace::Outcome::Cancelled) {
        return trace.log->ranFromHere ? say("The run on Spark was cancelled.")
                                      : say("The rest of the log was not read.");
    }
    if (trace.failure) {
        return shortened(trace.failure->diagnostic.headline(), 2 * longestLoggedError);
    }
    if (moment.job >= 0 && !trace.jobs[moment.job].error.empty()) {
        return narrateLoggedFailure(trace, moment.job);
    }
    const auto tasks =
        std::ranges::count_if(trace.tasks, [](const Task &task) { return task.executor >= 0; });
    return say(trace.log->isWhole || trace.log->ranFromHere
                   ? "The application ends, after {0} with {1}, on {2}."
                   : "The log stops before the application's end. It holds {0} with {1}, on {2}.",
               jobCount(std::ssize(trace.jobs)), taskCount(tasks),
               executorCount(std::ssize(trace.executors)));
}

} // namespace

Phrase narrateLog(const Instant &instant) {
    const Trace &trace = instant.trace();
    const Moment &moment = instant.moment();
    switch (moment.kind) {
    case Moment::Kind::Driver: return narrateLoggedEvent(trace, trace.driver[moment.event]);
    case Moment::Kind::JobStart:
        return instant.isLive()
                   ? say("Job {0} is running on Spark, whose log tells of tasks a few at a time.",
                         moment.job + 1)
                   : narrateLoggedJob(trace, moment.job);
    case Moment::Kind::StageSkipped:
        return say("Stage {0} is skipped: its output is already there.", trace.stages[moment.stage].sparkId);
    case Moment::Kind::StageStart: return narrateLoggedStage(instant, trace.stages[moment.stage]);
    case Moment::Kind::Retry: return narrateLoggedRetry(trace, trace.stages[moment.stage]);
    case Moment::Kind::Step: return narrateLoggedStep(trace, trace.stages[moment.stage], moment.step);
    case Moment::Kind::JobFailed:
        return trace.jobs[moment.job].error.empty()
                   ? say("The log stops before job {0} ends.", moment.job + 1)
                   : narrateLoggedFailure(trace, moment.job);
    case Moment::Kind::End: return narrateLogEnd(trace, moment);
    default: break;
    }
    if (instant.isLive()) {
        return trace.log->ranFromHere ? say("Apache Spark is starting, which takes some seconds.")
                                      : say("Reading the event log…");
    }
    return say("This replay comes from {0}'s event log, which holds jobs, stages and tasks, but no records.",
               say(isOwnLog(*trace.log) ? "Stagelight" : "Apache Spark"));
}

Phrase runnerName(const LogOrigin &log) {
    return isOwnLog(log)              ? say("Stagelight")
           : log.sparkVersion.empty() ? Phrase(std::string())
                                      : say("Spark {0}", log.sparkVersion);
}

Phrase executorName(const Executor &executor) {
    return executor.id == "driver" ? say("Driver") : say("Executor {0}", executor.id);
}

} // namespace stagelight::trace
