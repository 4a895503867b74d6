#include "engine/trace/Subjects.h"

#include "engine/trace/Totals.h"

#include <algorithm>
#include <utility>

namespace stagelight::trace {
namespace {

template <class Subject>
int nearestSubject(const Instant &instant, const Subject &subjectOf) {
    const std::vector<Moment> &moments = instant.replay().moments();
    const int here = instant.position().moment;
    const int job = instant.moment().job;
    const int last = instant.replay().end().moment;
    int found = -1;
    for (int at = here; found < 0 && job >= 0 && at <= last && moments[at].job == job; ++at) {
        found = subjectOf(moments[at]);
    }
    for (int at = here; found < 0 && at >= 0; --at) {
        found = subjectOf(moments[at]);
    }
    for (int at = here; found < 0 && at <= last; ++at) {
        found = subjectOf(moments[at]);
    }
    return found;
}

const Stage *runningStage(const Trace &trace, const Moment &moment) {
    return moment.stage < 0 || trace.stages[moment.stage].skipped ? nullptr : &trace.stages[moment.stage];
}

/// A stage between two shuffles is about the first until it starts to prepare for the second.
int shuffleOf(const Stage &stage, int step) {
    const bool writing =
        stage.shuffle >= 0 && step >= 0 &&
        (stage.steps[step].role == Step::Role::Combine || stage.steps[step].role == Step::Role::Prepare);
    int read = -1;
    for (int index = 0; !writing && std::cmp_less(index, stage.steps.size()); ++index) {
        if (stage.steps[index].role == Step::Role::Receive && (read < 0 || index <= step)) {
            read = stage.steps[index].shuffle;
        }
    }
    return read >= 0 ? read : stage.shuffle;
}

int sortOf(const Trace &trace, const Stage &stage, int step) {
    const int sorting = findStep(stage, Step::Role::Sort);
    const int sampling = findStep(stage, Step::Role::Sample);
    const bool samples = sampling >= 0 && trace.jobs[stage.job].purpose == Job::Purpose::SampleForSort;
    int later = samples ? stage.steps[sampling].op : -1;
    if (stage.shuffle >= 0 && trace.shuffles[stage.shuffle].partitioning == Shuffle::Partitioning::Range) {
        later = trace.shuffles[stage.shuffle].op;
    }
    return sorting >= 0 && (later < 0 || step <= sorting) ? stage.steps[sorting].op : later;
}

} // namespace

int lazyOperatorAt(const Instant &instant) {
    const std::vector<Moment> &moments = instant.replay().moments();
    for (int at = instant.position().moment; at >= 0 && moments[at].job < 0; --at) {
        if (moments[at].op >= 0 && instant.replay().creation(moments[at].op) == at) {
            return moments[at].op;
        }
    }
    return -1;
}

int stageAt(const Instant &instant) {
    return nearestSubject(instant, [&](const Moment &moment) {
        const bool shows =
            runningStage(instant.trace(), moment) != nullptr && instant.jobPhase(moment.job) != Phase::Ahead;
        return shows ? moment.stage : -1;
    });
}

int shuffleAt(const Instant &instant) {
    return nearestSubject(instant, [&](const Moment &moment) {
        const Stage *stage = runningStage(instant.trace(), moment);
        return stage == nullptr ? -1 : shuffleOf(*stage, moment.step);
    });
}

int sortAt(const Instant &instant) {
    const Trace &trace = instant.trace();
    return nearestSubject(instant, [&](const Moment &moment) {
        if (trace.sorts.contains(moment.op)) {
            return moment.op;
        }
        const Stage *stage = runningStage(trace, moment);
        return stage == nullptr ? -1 : sortOf(trace, *stage, moment.step);
    });
}

int readerAt(const Instant &instant, int shuffle) {
    const std::vector<Stage> &stages = instant.trace().stages;
    int reader = -1;
    for (int id = 0; std::cmp_less(id, stages.size()); ++id) {
        if (!stages[id].skipped && receivingStep(stages[id], shuffle) >= 0 &&
            (reader < 0 || instant.stagePhase(id) != Phase::Ahead)) {
            reader = id;
        }
    }
    return reader;
}

int receivingStep(const Stage &stage, int shuffle) {
    const auto found = std::ranges::find_if(stage.steps, [&](const Step &step) {
        return step.role == Step::Role::Receive && step.shuffle == shuffle;
    });
    return found == stage.steps.end() ? -1 : static_cast<int>(found - stage.steps.begin());
}

} // namespace stagelight::trace
