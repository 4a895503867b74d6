#include "engine/trace/ScheduleCheck.h"

#include "engine/trace/Instant.h"
#include "engine/trace/Measures.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::trace {
namespace {

/// How many tasks each stage ran. Sorted, as Spark runs stages that do not need each other in any order.
std::vector<std::size_t> tasksByStage(const Trace &trace, const Job &job) {
    std::vector<std::size_t> counts;
    for (const int stage : job.stages) {
        if (!trace.stages[stage].tasks.empty()) {
            counts.push_back(trace.stages[stage].tasks.size());
        }
    }
    std::ranges::sort(counts);
    return counts;
}

Phrase compareOutput(const Trace &ours, const Trace &sparks) {
    const auto printedBy = [](const Trace &trace) {
        const Replay replay(trace);
        return Instant(replay, replay.end()).output();
    };
    const std::string here = printedBy(ours);
    const std::string there = printedBy(sparks);
    if (here == there) {
        return say("The output is the same to the letter.");
    }
    const auto difference = std::ranges::mismatch(here, there).in1;
    return say("Letter for letter, the output first differs in line {0}.",
               std::count(here.begin(), difference, '\n') + 1);
}

Phrase compareJobs(const Trace &ours, const Trace &sparks) {
    if (ours.jobs.size() != sparks.jobs.size()) {
        return say("The schedules differ: Stagelight runs {0}, and Spark {1}.",
                   jobCount(std::ssize(ours.jobs)), std::ssize(sparks.jobs));
    }
    for (std::int64_t job = 0; job < std::ssize(ours.jobs); ++job) {
        const std::vector<std::size_t> here = tasksByStage(ours, ours.jobs[job]);
        const std::vector<std::size_t> there = tasksByStage(sparks, sparks.jobs[job]);
        if (here != there) {
            return say(
                "The schedules differ: the stages of job {0} run {1} tasks in Stagelight, and {2} on Spark.",
                job + 1, fmt::format("[{}]", fmt::join(here, ", ")),
                fmt::format("[{}]", fmt::join(there, ", ")));
        }
    }
    const Measures both = measure(ours);
    return say("The schedules are the same, job for job: {0}, {1} and {2}.", jobCount(both.jobs),
               plural(both.stages, "{0} stage", "{0} stages"), taskCount(both.tasks));
}

} // namespace

bool schedulesAgree(const Trace &ours, const Trace &sparks) {
    return std::ranges::equal(ours.jobs, sparks.jobs, [&](const Job &here, const Job &there) {
        return tasksByStage(ours, here) == tasksByStage(sparks, there);
    });
}

std::vector<Phrase> checkSchedule(const Trace &ours, const Trace &sparks) {
    std::vector<Phrase> findings{compareOutput(ours, sparks), compareJobs(ours, sparks)};
    const std::int64_t here = measure(ours).recordsShuffled;
    const std::int64_t there = measure(sparks).recordsShuffled;
    if (here != there) {
        findings.push_back(std::ranges::count(sparks.operators, "PythonRDD", &Operator::rddClass) > 0
                               ? say("Spark counts PySpark's shuffles in pickled batches, not in records.")
                               : say("Stagelight shuffles {0}, and Spark {1}.", recordCount(here), there));
    }
    findings.push_back(say("Spark's time includes starting it."));
    return findings;
}

} // namespace stagelight::trace
