#include "engine/trace/Replay.h"

#include "engine/trace/PlanChanges.h"
#include "engine/trace/Recomputation.h"
#include "engine/trace/Totals.h"

#include <algorithm>
#include <utility>

namespace stagelight::trace {

class Replay::Builder {
public:
    explicit Builder(Replay &replay) : replay(replay), trace(replay.trace()) {
        for (int query = 0; query < std::ssize(trace.queries); ++query) {
            queriesByFirstOp.emplace(trace.queries[query].firstOp, query);
        }
    }

    void build() {
        add({.kind = Moment::Kind::Start, .grain = Grain::Job});
        for (event = 0; std::cmp_less(event, trace.driver.size()); ++event) {
            addEvent(trace.driver[event]);
        }
        --event;
        if (trace.outcome != Trace::Outcome::Running) {
            addEnd();
        }
    }

private:
    using Kind = DriverEvent::Kind;

    int add(Moment moment) {
        moment.event = event;
        replay.all.push_back(moment);
        return latest();
    }

    int latest() const { return replay.end().moment; }

    bool isKind(int index, Kind kind) const {
        return std::cmp_less(index, trace.driver.size()) && trace.driver[index].kind == kind;
    }

    void addEvent(const DriverEvent &happened) {
        switch (happened.kind) {
        case Kind::Statement: addStatement(); return;
        case Kind::Job: addJob(happened.id); return;
        case Kind::Printed: addPrint(); return;
        case Kind::Broadcast:
        case Kind::Accumulated:
            replay.sharedEvents[{happened.kind, happened.id}].push_back(event);
            [[fallthrough]];
        case Kind::Value: add({.kind = Moment::Kind::Driver}); return;
        default: break;
        }
        if (std::cmp_greater_equal(happened.id, trace.operators.size())) {
            return;
        }
        if (happened.kind == Kind::Created && addPlanned(happened.id)) {
            return;
        }
        const int moment = add({.kind = Moment::Kind::Driver, .op = happened.id});
        if (happened.kind == Kind::Created) {
            replay.creations[happened.id] = moment;
        } else if (happened.kind == Kind::Cached || happened.kind == Kind::Uncached) {
            replay.cacheEvents[happened.id].push_back(event);
        }
    }

    /// Tells the plan that this operator is the first to come from. Returns whether it does the work of a
    /// physical plan, all of whose operators join the lineage together.
    bool addPlanned(int op) {
        if (const auto found = queriesByFirstOp.find(op); found != queriesByFirstOp.end()) {
            const QueryPlan &query = trace.queries[found->second];
            const int first = latest() + 1;
            for (int tree = 0; tree < treeCount(query); ++tree) {
                add({.kind = Moment::Kind::Plan, .query = found->second, .tree = tree});
            }
            replay.planExtents[found->second] = {first, latest()};
            for (int made = op; made < std::min<std::ptrdiff_t>(query.op, std::ssize(replay.creations));
                 ++made) {
                replay.creations[made] = latest();
            }
        }
        return replay.creations[op] >= 0;
    }

    /// A statement that does something is told by what it does. Of several in a row that do nothing,
    /// only the last is worth a stop between operators.
    void addStatement() {
        const bool isLast = std::cmp_equal(event + 1, trace.driver.size());
        if (isLast ? trace.outcome != Trace::Outcome::Failed : isKind(event + 1, Kind::Statement)) {
            add({.kind = Moment::Kind::Driver,
                 .grain = isKind(event + 2, Kind::Statement) ? Grain::Record : Grain::Operator});
        }
    }

    void addPrint() {
        Moment &last = replay.all.back();
        if (last.kind == Moment::Kind::Driver && trace.driver[last.event].kind == Kind::Printed) {
            last.event = event;
        } else {
            add({.kind = Moment::Kind::Driver});
        }
    }

    void addJob(int id) {
        if (std::cmp_greater_equal(id, trace.jobs.size()) || trace.jobs[id].op < 0) {
            return;
        }
        const Job &job = trace.jobs[id];
        replay.startedJobs[job.op].push_back(id);
        Extent &extent = replay.jobExtents[id];
        extent.first = add({.kind = Moment::Kind::JobStart, .op = job.op, .job = id});
        for (const int stage : job.stages) {
            // On Spark, stages run side by side, and one that fails may run again.
            if (!addStage(stage) && !trace.log) {
                break;
            }
        }
        if (job.ended && !job.succeeded && std::cmp_less(event + 1, trace.driver.size())) {
            add({.kind = Moment::Kind::JobFailed, .op = job.op, .job = id});
        }
        extent.last = latest();
        if (job.ended) {
            replay.all.back().grain = Grain::Job;
        }
    }

    /// Returns whether the job went on after it.
    bool addStage(int id) {
        const Stage &stage = trace.stages[id];
        const Job &job = trace.jobs[stage.job];
        if (stage.steps.empty() || (!stage.skipped && stage.tasks.empty() && !job.succeeded)) {
            return false;
        }
        const auto isDone = [&](int task) { return trace.tasks[task].state == Task::State::Done; };
        const bool done = std::ranges::all_of(stage.tasks, isDone);
        Extent &extent = replay.stageExtents[id];
        const auto tell = [&](Moment::Kind kind) { add({.kind = kind, .job = stage.job, .stage = id}); };
        extent.first = latest() + 1;
        if (!stage.faults.empty()) {
            tell(Moment::Kind::Loss);
        }
        tell(stage.skipped ? Moment::Kind::StageSkipped : Moment::Kind::StageStart);
        if (!stage.retried.empty()) {
            tell(Moment::Kind::Retry);
        }
        // A failed stage is told up to the step that failed; a running or cancelled one has nothing to tell.
        const int steps = done ? static_cast<int>(stage.steps.size()) : failedStep(id);
        for (int step = 0; step < steps && !isIdle(trace, stage); ++step) {
            addStep(id, step);
        }
        extent.last = latest();
        if (done) {
            replay.all.back().grain = Grain::Stage;
        }
        return done;
    }

    void addStep(int stage, int step) {
        const Stage &owner = trace.stages[stage];
        bool ran = false;
        int kept = 0;
        for (const int task : owner.tasks) {
            if (const StepOutput *output = outputOf(trace.tasks[task], step)) {
                ran = true;
                kept += static_cast<int>(output->records.size());
            }
        }
        if (ran) {
            add({.kind = Moment::Kind::Step,
                 .op = owner.steps[step].op,
                 .job = owner.job,
                 .stage = stage,
                 .step = step,
                 .records = kept,
                 .repeats = computed.newTasks(trace, stage, step).empty()});
        }
    }

    /// The step of this stage that ended the run, or -1.
    int failedStep(int stage) const {
        if (!trace.failure || trace.failure->task < 0 || trace.tasks[trace.failure->task].stage != stage) {
            return -1;
        }
        const std::vector<Step> &steps = trace.stages[stage].steps;
        const auto found = std::ranges::find_if(steps, [&](const Step &step) {
            return step.op == trace.failure->op && step.role != Step::Role::Receive;
        });
        return static_cast<int>((found == steps.end() ? steps.end() - 1 : found) - steps.begin());
    }

    void addEnd() {
        Moment end{
            .kind = Moment::Kind::End, .grain = Grain::Job, .op = trace.failure ? trace.failure->op : -1};
        const Moment last = replay.all.back();
        if (last.job >= 0 && !trace.jobs[last.job].succeeded && last.kind != Moment::Kind::JobFailed) {
            end.job = last.job;
            replay.jobExtents[end.job].last = latest() + 1;
            if (last.stage >= 0) {
                end.stage = last.stage;
                end.step = failedStep(last.stage);
                replay.stageExtents[end.stage].last = latest() + 1;
            }
        }
        add(end);
    }

    Replay &replay;
    const Trace &trace;
    Recomputation computed;
    std::map<int, int> queriesByFirstOp;
    int event = -1;
};

Replay::Replay(const Trace &trace)
    : source(&trace), jobExtents(trace.jobs.size()), stageExtents(trace.stages.size()),
      planExtents(trace.queries.size()), creations(trace.operators.size(), -1),
      startedJobs(trace.operators.size()) {
    Builder(*this).build();
}

Position Replay::next(Position from, Grain grain) const {
    if (from.record != Position::whole) {
        if (grain == Grain::Record && from.record + 1 < all[from.moment].records) {
            return {from.moment, from.record + 1};
        }
        if (all[from.moment].grain >= grain) {
            return {.moment = from.moment};
        }
    }
    for (int moment = from.moment + 1; moment <= end().moment; ++moment) {
        if (grain == Grain::Record && all[moment].records > 0) {
            return {moment, 0};
        }
        if (all[moment].grain >= grain) {
            return {.moment = moment};
        }
    }
    return end();
}

Position Replay::previous(Position from, Grain grain) const {
    const int recordsBefore = std::min(from.record, all[from.moment].records);
    if (grain == Grain::Record && recordsBefore > 0) {
        return {from.moment, recordsBefore - 1};
    }
    for (int moment = from.moment - 1; moment > 0; --moment) {
        if (all[moment].grain >= grain) {
            return {.moment = moment};
        }
    }
    return {};
}

Replay::Extent Replay::jobExtent(int job) const {
    return std::cmp_less(job, jobExtents.size()) ? jobExtents[job] : Extent{};
}

Replay::Extent Replay::stageExtent(int stage) const {
    return std::cmp_less(stage, stageExtents.size()) ? stageExtents[stage] : Extent{};
}

Replay::Extent Replay::planExtent(int query) const {
    return std::cmp_less(query, planExtents.size()) ? planExtents[query] : Extent{};
}

Position Replay::positionOf(int stage, int step) const {
    const Extent extent = stageExtent(stage);
    int moment = std::max(0, extent.first);
    while (moment < extent.last && all[moment].step < step) {
        ++moment;
    }
    return {.moment = moment};
}

int Replay::creation(int op) const {
    return std::cmp_less(op, creations.size()) ? creations[op] : -1;
}

const std::vector<int> &Replay::jobsOf(int op) const {
    static const std::vector<int> none;
    return std::cmp_less(op, startedJobs.size()) ? startedJobs[op] : none;
}

std::string Replay::printedAt(int moment) const {
    const Moment &told = all[moment];
    std::string text;
    for (int event = moment == 0 ? 0 : all[moment - 1].event + 1; event <= told.event; ++event) {
        if (source->driver[event].kind == DriverEvent::Kind::Printed) {
            text += source->driver[event].text;
        }
    }
    if (told.kind == Moment::Kind::Retry) {
        for (const int task : source->stages[told.stage].retried) {
            text += source->tasks[task].printed;
        }
    }
    if (told.stage >= 0 && stageExtents[told.stage].last == moment) {
        for (const int task : source->stages[told.stage].tasks) {
            text += source->tasks[task].printed;
        }
    }
    return text;
}

std::vector<const DriverEvent *> Replay::sharedVariables(int event) const {
    std::vector<const DriverEvent *> latest;
    for (const auto &[variable, events] : sharedEvents) {
        if (const auto later = std::ranges::upper_bound(events, event); later != events.begin()) {
            latest.push_back(&source->driver[*(later - 1)]);
        }
    }
    return latest;
}

bool Replay::isCached(int op, int event) const {
    const auto found = cacheEvents.find(op);
    if (found == cacheEvents.end()) {
        return false;
    }
    const auto later = std::ranges::upper_bound(found->second, event);
    return later != found->second.begin() && source->driver[*(later - 1)].kind == DriverEvent::Kind::Cached;
}

} // namespace stagelight::trace
