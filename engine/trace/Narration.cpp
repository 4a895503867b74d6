#include "engine/trace/Narration.h"

#include "engine/syntax/Gist.h"
#include "engine/trace/LogNarration.h"
#include "engine/trace/PlanNarration.h"
#include "engine/trace/Recovery.h"
#include "engine/trace/StepNarration.h"
#include "engine/trace/Totals.h"

#include <algorithm>

namespace stagelight::trace {
namespace {

constexpr std::size_t longestValue = 60;

Phrase lineOf(const Trace &trace, Span span) {
    return std::to_string(trace.source.locate(span.begin).line);
}

/// Where the job stands among those of its call.
std::ptrdiff_t attemptOf(const Instant &instant, int job) {
    const std::vector<int> &jobs = instant.replay().jobsOf(instant.trace().jobs[job].op);
    return std::ranges::find(jobs, job) - jobs.begin();
}

Phrase narrateCreation(const Instant &instant, int id) {
    const Operator &op = instant.trace().operators[id];
    const std::vector<int> &jobs = instant.replay().jobsOf(id);
    if (op.kind == Operator::Kind::Action) {
        return jobs.empty() ? say("{0} is an action: it asks for an answer at once.", op.name)
                            : say("{0} is an action: it needs an answer, so Spark must now run the lineage "
                                  "behind it.",
                                  op.name);
    }
    if (op.kind == Operator::Kind::Source) {
        return op.detail.empty() ? say("{0} starts a lineage with {1}. No task runs yet.", op.name,
                                       partitionCount(op.partitions))
                                 : say("{0} plans to read {1} as {2}. Nothing is read yet.", op.name,
                                       shortened(op.detail, longestValue), partitionCount(op.partitions));
    }
    if (!jobs.empty()) {
        return instant.trace().jobs[jobs.front()].purpose == Job::Purpose::CountForIndex
                   ? say("{0} is a transformation, yet it starts a job now: it must know where each "
                         "partition's numbers begin.",
                         op.name)
                   : say("{0} is a transformation, yet it starts {1} now: it must see the keys to give each "
                         "partition a range.",
                         op.name, jobCount(std::ssize(jobs)));
    }
    const bool shuffles = std::ranges::count(instant.trace().shuffles, id, &Shuffle::op) > 0;
    return shuffles
               ? say("{0} will need a shuffle, so it begins a new stage. It is still lazy: nothing runs.",
                     op.name)
               : say("{0} is lazy: it joins the lineage, and no record moves until a job needs it.", op.name);
}

Phrase narrateBounds(const Trace &trace, int op) {
    const auto found = trace.sorts.find(op);
    if (found == trace.sorts.end() || found->second.bounds.empty()) {
        return say("{0} needs no bounds: there is only one range of keys to sort.", trace.operators[op].name);
    }
    const SortPlan &plan = found->second;
    const Phrase keys = plural(plan.sampleCount, "{0} sampled key", "{0} sampled keys");
    if (plan.bounds.size() == 1) {
        return say("The driver sorts {0} and picks the bound {1}, which cuts the keys into 2 ranges.", keys,
                   shortened(plan.bounds.front().label, longestValue / 2));
    }
    return say(
        "The driver sorts {0} and picks {1} bounds, which cut the keys into {2} ranges, one per partition.",
        keys, std::ssize(plan.bounds), std::ssize(plan.bounds) + 1);
}

Phrase narrateReturn(const Instant &instant, const DriverEvent &event) {
    const Trace &trace = instant.trace();
    std::int64_t tasks = 0;
    for (const int job : instant.replay().jobsOf(event.id)) {
        if (!trace.jobs[job].stages.empty()) {
            tasks += std::ssize(trace.stages[trace.jobs[job].stages.back()].tasks);
        }
    }
    const std::string &name = trace.operators[event.id].name;
    const std::string value = shortened(event.text, longestValue);
    if (value.empty() || value == "None" || name == "show") {
        return say("{0} is done, and the driver goes on with the program.", name);
    }
    return tasks > 1 ? say("The driver combines the results of {0}, and {1} returns {2}.", taskCount(tasks),
                           name, value)
                     : say("{0} returns {1} to the program.", name, value);
}

Phrase narrateDriver(const Instant &instant) {
    const Trace &trace = instant.trace();
    const DriverEvent &event = trace.driver[instant.moment().event];
    switch (event.kind) {
    case DriverEvent::Kind::Created: return narrateCreation(instant, event.id);
    case DriverEvent::Kind::Cached:
        return say("{0} is marked to be cached. That is lazy too: the first job to compute it will keep it.",
                   trace.operators[event.id].name);
    case DriverEvent::Kind::Uncached:
        return say("{0} leaves the cache, so a later job would compute it again.",
                   trace.operators[event.id].name);
    case DriverEvent::Kind::Bounds: return narrateBounds(trace, event.id);
    case DriverEvent::Kind::Returned: return narrateReturn(instant, event);
    case DriverEvent::Kind::Broadcast:
        return say(
            "The driver broadcasts {0}. Tasks read that copy, so it need not travel with each function.",
            shortened(event.text, longestValue));
    case DriverEvent::Kind::Accumulated:
        return say(
            "An accumulator now holds {0}. Tasks add to their own copies, and the driver adds those up.",
            shortened(event.text, longestValue));
    case DriverEvent::Kind::Value:
        return say("Line {0} has the value {1}.", lineOf(trace, event.span),
                   shortened(event.text, longestValue));
    case DriverEvent::Kind::Printed:
        return say("The driver prints. That is ordinary code, so no task is involved.");
    default:
        return say("The driver reaches line {0}. Ordinary code runs on the driver alone, not in tasks.",
                   lineOf(trace, event.span));
    }
}

Phrase narrateJob(const Instant &instant, int id) {
    const Trace &trace = instant.trace();
    const Job &job = trace.jobs[id];
    const std::string &name = trace.operators[job.op].name;
    switch (job.purpose) {
    case Job::Purpose::CountForSort:
        return say("Job {0} counts the records, so that {1} knows what share of the keys to sample.", id + 1,
                   name);
    case Job::Purpose::SampleForSort:
        return say("Job {0} samples the keys, so that {1} can choose ranges of about equal size.", id + 1,
                   name);
    case Job::Purpose::CountForIndex:
        return say("Job {0} counts each partition, so that {1} knows where its numbers begin.", id + 1, name);
    case Job::Purpose::Broadcast:
        return say("Job {0} collects the small side of a join, so that every task can have a copy and the "
                   "large side needs no shuffle.",
                   id + 1);
    case Job::Purpose::Subquery:
        return say("Job {0} works out a sub-query, whose one value the rest of the query needs.", id + 1);
    case Job::Purpose::Action: break;
    }
    if (job.stages.empty()) {
        return say("{0} starts job {1}, which has no partition to work on.", name, id + 1);
    }
    if (attemptOf(instant, id) > 0) {
        return say(
            "{0} does not have enough records yet, so it starts job {1} to look in further partitions.", name,
            id + 1);
    }
    return job.stages.size() > 1
               ? say("{0} starts job {1}. Spark cuts the lineage at each shuffle, which gives {2} stages.",
                     name, id + 1, std::ssize(job.stages))
               : say("{0} starts job {1}. No shuffle is needed, so one stage does it all.", name, id + 1);
}

Phrase narrateSkip(const Trace &trace, const Stage &stage) {
    const Stage *writer = writerOf(trace, stage.shuffle);
    return writer != nullptr && writer->job < stage.job
               ? say("Stage {0} is skipped: the shuffle output that job {1} wrote is still there.",
                     stage.sparkId, writer->job + 1)
               : say("Stage {0} is skipped: what comes after it is already computed.", stage.sparkId);
}

Phrase narrateStage(const Instant &instant, const Stage &stage) {
    const Trace &trace = instant.trace();
    const std::int64_t tasks = std::ssize(stage.tasks);
    if (instant.isLive()) {
        const auto isDone = [&](int task) { return trace.tasks[task].state == Task::State::Done; };
        return say("Stage {0} is running on real threads, and has finished {1} of {2}.", stage.sparkId,
                   std::ranges::count_if(stage.tasks, isDone), taskCount(tasks));
    }
    if (tasks == 0) {
        return say("Stage {0} has no partition to work on, so it runs no task.", stage.sparkId);
    }
    if (isRepair(stage)) {
        return narrateRepair(stage);
    }
    if (isIdle(trace, stage)) {
        return say("Stage {0} runs {1}, only to find nothing to do: {2} empty.", stage.sparkId,
                   taskCount(tasks), tasks == 1 ? say("its partition is") : say("their partitions are"));
    }
    const auto idle = std::ranges::count_if(stage.tasks, [&](int task) { return isIdle(trace.tasks[task]); });
    if (tasks > fewPartitions && idle > 0) {
        return say("Stage {0} runs {1}, one per partition, though {2} no record to read.", stage.sparkId,
                   taskCount(tasks), plural(idle, "{0} of them has", "{0} of them have"));
    }
    if (tasks < stage.partitions) {
        return say("Stage {0} runs {1} for its {2}: {3} may not need the others.", stage.sparkId,
                   taskCount(tasks), partitionCount(stage.partitions),
                   trace.operators[trace.jobs[stage.job].op].name);
    }
    if (tasks == 1) {
        return say("Stage {0} has one partition, so it runs as one task.", stage.sparkId);
    }
    return tasks > trace.cores
               ? say("Stage {0} runs {1}, one per partition. They take turns on {2}.", stage.sparkId,
                     taskCount(tasks), plural(trace.cores, "{0} core", "{0} cores"))
               : say("Stage {0} runs {1} side by side, one per partition.", stage.sparkId, taskCount(tasks));
}

Phrase narrateFailure(const Trace &trace, const Failure &failure) {
    const std::string problem = shortened(gistOf(failure.diagnostic), 2 * longestValue);
    if (failure.op < 0 || failure.partition < 0) {
        return say("The program stops at line {0}. {1}", lineOf(trace, failure.diagnostic.span), problem);
    }
    const std::string &name = trace.operators[failure.op].name;
    return failure.record ? say("{0} fails on {1} in partition {2}, which stops the job. {3}", name,
                                shortened(*failure.record, longestValue), failure.partition, problem)
                          : say("{0} fails in partition {1}, which stops the job. {2}", name,
                                failure.partition, problem);
}

Phrase narrateEnd(const Trace &trace, const Moment &moment) {
    if (trace.outcome == Trace::Outcome::Cancelled) {
        return moment.stage >= 0
                   ? say("The run was cancelled during stage {0}.", trace.stages[moment.stage].sparkId)
                   : say("The run was cancelled.");
    }
    if (trace.failure) {
        return narrateFailure(trace, *trace.failure);
    }
    if (trace.jobs.empty()) {
        return trace.operators.empty()
                   ? say("The program ends without having used an RDD.")
                   : say("The program ends without running a job. Add an action, such as collect, to ask for "
                         "the records.");
    }
    return say("The program ends. It ran {0} with {1}.", jobCount(std::ssize(trace.jobs)),
               taskCount(std::ssize(trace.tasks)));
}

Phrase jobPurpose(const Instant &instant, int id) {
    const Job &job = instant.trace().jobs[id];
    const std::string &name = instant.trace().operators[job.op].name;
    switch (job.purpose) {
    case Job::Purpose::CountForSort:
    case Job::Purpose::CountForIndex: return say("{0} counts its input first", name);
    case Job::Purpose::SampleForSort: return say("{0} samples its keys", name);
    case Job::Purpose::Broadcast: return say("a join collects its small side");
    case Job::Purpose::Subquery: return say("a sub-query runs first");
    case Job::Purpose::Action: break;
    }
    return attemptOf(instant, id) > 0 && !instant.trace().log ? say("{0} looks further", name) : Phrase(name);
}

} // namespace

Phrase narrate(const Instant &instant) {
    const Trace &trace = instant.trace();
    if (trace.log) {
        return narrateLog(instant);
    }
    const Moment &moment = instant.moment();
    switch (moment.kind) {
    case Moment::Kind::Start: break;
    case Moment::Kind::Driver: return narrateDriver(instant);
    case Moment::Kind::Plan: return narratePlan(trace, trace.queries[moment.query], moment.tree);
    case Moment::Kind::JobStart: return narrateJob(instant, moment.job);
    case Moment::Kind::StageSkipped: return narrateSkip(trace, trace.stages[moment.stage]);
    case Moment::Kind::StageStart: return narrateStage(instant, trace.stages[moment.stage]);
    case Moment::Kind::Loss: return narrateLoss(trace, trace.stages[moment.stage]);
    case Moment::Kind::Retry: return narrateRetry(trace, trace.stages[moment.stage]);
    case Moment::Kind::Step:
        return instant.record() ? narrateRecord(instant, *instant.record()) : narrateStep(instant);
    case Moment::Kind::JobFailed:
        return say("Job {0} fails, but the program catches the error and goes on.", moment.job + 1);
    case Moment::Kind::End: return narrateEnd(trace, moment);
    }
    return say("The program starts on the driver. Spark has nothing to do yet.");
}

Phrase jobNote(const Instant &instant) {
    const Trace &trace = instant.trace();
    const int job = instant.moment().job;
    const int jobs = static_cast<int>(trace.jobs.size());
    if (job >= 0) {
        return trace.outcome == Trace::Outcome::Running
                   ? say("job {0}: {1}", job + 1, jobPurpose(instant, job))
                   : say("job {0} of {1}: {2}", job + 1, jobs, jobPurpose(instant, job));
    }
    int past = 0;
    while (past < jobs && instant.jobPhase(past) == Phase::Past) {
        ++past;
    }
    return past == 0 ? say("nothing has run yet") : say("{0} of {1} done", past, jobCount(jobs));
}

Phrase operatorName(const Operator &op) {
    return op.swapsPairs ? say("{0} (swap)", op.name) : Phrase(op.name);
}

Phrase stepName(const Trace &trace, const Step &step) {
    Phrase name = operatorName(trace.operators[step.op]);
    switch (step.role) {
    case Step::Role::ReadCache: return say("{0}: cached", name);
    case Step::Role::Prepare:
        if (trace.operators[step.op].inputs.size() > 1) {
            return step.inputs.size() > 1 ? say("{0}: united", name) : say("{0}: tagged", name);
        }
        return say("{0}: prepared", name);
    case Step::Role::Combine: return say("{0}: combined", name);
    case Step::Role::Receive: return say("{0}: received", name);
    case Step::Role::Sample: return say("{0}: sampled", name);
    case Step::Role::Result: return say("{0}: results", name);
    case Step::Role::Merge: return step.yieldsOperator ? name : say("{0}: merged", name);
    case Step::Role::Sort: return step.yieldsOperator ? name : say("{0}: sorted", name);
    default: return name;
    }
}

} // namespace stagelight::trace
