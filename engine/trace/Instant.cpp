#include "engine/trace/Instant.h"

#include "engine/trace/PlanChanges.h"
#include "engine/trace/Totals.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace stagelight::trace {

Instant::Instant(const Replay &replay, Position position)
    : told(&replay), place(std::min(position, replay.end())) {
    if (place.record < moment().records) {
        findNewest();
    } else {
        place.record = Position::whole;
    }
}

/// Records appear in rounds: every task's first, then every task's second, and so on.
void Instant::findNewest() {
    const std::vector<int> &tasks = trace().stages[moment().stage].tasks;
    const auto kept = [&](int task) {
        const StepOutput *output = outputOf(trace().tasks[task], moment().step);
        return output == nullptr ? 0 : static_cast<int>(output->records.size());
    };
    const auto recordsBefore = [&](int round) {
        int total = 0;
        for (const int task : tasks) {
            total += std::min(kept(task), round);
        }
        return total;
    };
    const int round =
        *std::ranges::partition_point(std::views::iota(0, moment().records), [&](int candidate) {
            return recordsBefore(candidate + 1) <= place.record;
        });
    int turn = place.record - recordsBefore(round);
    for (const int task : tasks) {
        if (kept(task) > round && turn-- == 0) {
            newest = RecordId{task, moment().step, round};
            return;
        }
    }
}

const DriverEvent *Instant::event(DriverEvent::Kind kind) const {
    const bool matches = moment().kind == Moment::Kind::Driver && trace().driver[moment().event].kind == kind;
    return matches ? &trace().driver[moment().event] : nullptr;
}

const Step *Instant::step() const {
    return moment().step < 0 ? nullptr : &trace().stages[moment().stage].steps[moment().step];
}

std::optional<Span> Instant::span() const {
    if (const Failure *failed = failure()) {
        return failed->diagnostic.span;
    }
    if (moment().kind == Moment::Kind::Driver && !trace().driver[moment().event].span.empty()) {
        return trace().driver[moment().event].span;
    }
    if (moment().kind == Moment::Kind::Plan) {
        const QueryPlan &query = trace().queries[moment().query];
        for (const QueryPlan::Node &node : treeOf(query, moment().tree).nodes) {
            if (node.changed && !node.span.empty()) {
                return node.span;
            }
        }
        return trace().operators[query.op].span;
    }
    const int op = moment().op < 0 && moment().job >= 0 ? trace().jobs[moment().job].op : moment().op;
    // An event log may not say where a call is.
    if (op >= 0 && !trace().operators[op].span.empty()) {
        return trace().operators[op].span;
    }
    return std::nullopt;
}

bool Instant::isLive() const {
    return trace().outcome == Trace::Outcome::Running && place == told->end();
}

const Failure *Instant::failure() const {
    return moment().kind == Moment::Kind::End && trace().failure ? &*trace().failure : nullptr;
}

bool Instant::exists(int op) const {
    const int creation = told->creation(op);
    return creation >= 0 && creation <= place.moment;
}

bool Instant::hasBounds(int op) const {
    const std::vector<int> &jobs = told->jobsOf(op);
    return exists(op) && trace().sorts.contains(op) && (jobs.empty() || jobPhase(jobs.back()) == Phase::Past);
}

Phase Instant::phaseOf(Replay::Extent extent) const {
    if (extent.first < 0 || place.moment < extent.first) {
        return Phase::Ahead;
    }
    return place.moment > extent.last ? Phase::Past : Phase::Current;
}

Phase Instant::stepPhase(int stage, int step) const {
    const Phase phase = stagePhase(stage);
    if (phase != Phase::Current || step == moment().step) {
        return phase;
    }
    return step < moment().step || moment().kind == Moment::Kind::End ? Phase::Past : Phase::Ahead;
}

bool Instant::showsRealProgress(int stage) const {
    const Phase phase = stagePhase(stage);
    return phase == Phase::Past ||
           (phase == Phase::Current && (isLive() || moment().kind == Moment::Kind::End));
}

std::int64_t Instant::produced(int task, int step) const {
    const StepOutput *output = outputOf(trace().tasks[task], step);
    if (output == nullptr) {
        return 0;
    }
    const int stage = trace().tasks[task].stage;
    if (showsRealProgress(stage)) {
        return output->count;
    }
    const Phase phase = stepPhase(stage, step);
    if (phase == Phase::Current && newest) {
        const int rounds =
            newest->index + (trace().tasks[task].partition <= trace().tasks[newest->task].partition ? 1 : 0);
        return std::min<std::int64_t>(rounds, std::ssize(output->records));
    }
    return phase == Phase::Ahead ? 0 : output->count;
}

double Instant::stepProgress(int task, int step) const {
    const Task &worker = trace().tasks[task];
    if (showsRealProgress(worker.stage)) {
        return worker.state == Task::State::Done ? 1 : worker.progress;
    }
    const StepOutput *output = outputOf(worker, step);
    if (output == nullptr || stepPhase(worker.stage, step) == Phase::Ahead) {
        return 0;
    }
    return output->count == 0 ? 1 : static_cast<double>(produced(task, step)) / output->count;
}

double Instant::taskProgress(int task) const {
    const Task &worker = trace().tasks[task];
    if (showsRealProgress(worker.stage)) {
        return stepProgress(task, 0);
    }
    double done = 0;
    int steps = 0;
    for (int step = 0; std::cmp_less(step, worker.outputs.size()); ++step) {
        if (worker.outputs[step].ran) {
            done += stepProgress(task, step);
            ++steps;
        }
    }
    return steps == 0 ? 0 : done / steps;
}

std::string Instant::output() const {
    std::string text;
    for (int index = 0; index <= lastWholeMoment(); ++index) {
        text += told->printedAt(index);
    }
    return text;
}

} // namespace stagelight::trace
