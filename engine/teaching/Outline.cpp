#include "engine/teaching/Outline.h"

#include "engine/trace/Instant.h"

#include <tuple>

namespace stagelight::teaching {
namespace {

/// What the rounds of a loop have in common: a kind of moment, its code, and which of that code's it is.
using Likeness = std::tuple<trace::Moment::Kind, Span, int, Span>;

Likeness likenessOf(const trace::Instant &instant) {
    const trace::Trace &trace = instant.trace();
    const trace::Moment &moment = instant.moment();
    const Span code = instant.span().value_or(Span());
    if (const trace::Step *step = instant.step()) {
        // A join takes the same step once for each side.
        const int feeder =
            step->inputs.empty() ? step->op : trace.stages[moment.stage].steps[step->inputs.front()].op;
        return {moment.kind, code, static_cast<int>(step->role), trace.operators[feeder].span};
    }
    if (moment.kind == trace::Moment::Kind::Plan) {
        return {moment.kind, trace.operators[trace.queries[moment.query].op].span, moment.tree, {}};
    }
    if (moment.stage >= 0) {
        const trace::Stage &stage = trace.stages[moment.stage];
        return {moment.kind, code, 0, trace.operators[stage.steps.back().op].span};
    }
    if (moment.job >= 0) {
        return {moment.kind, code, static_cast<int>(trace.jobs[moment.job].purpose), {}};
    }
    return {moment.kind, code, moment.event < 0 ? 0 : static_cast<int>(trace.driver[moment.event].kind), {}};
}

} // namespace

std::vector<OutlineStep> outlineOf(const trace::Replay &replay) {
    std::vector<OutlineStep> steps;
    std::map<Likeness, std::size_t> firsts;
    for (int moment = 1; moment <= replay.end().moment; ++moment) {
        const trace::Instant instant(replay, {.moment = moment});
        // A stage's start is told well enough by its first step.
        if (instant.event(trace::DriverEvent::Kind::Statement) != nullptr || instant.moment().repeats ||
            instant.moment().kind == trace::Moment::Kind::StageStart) {
            continue;
        }
        if (const auto [first, isNew] = firsts.try_emplace(likenessOf(instant), steps.size()); isNew) {
            steps.push_back({.position = instant.position()});
        } else {
            ++steps[first->second].rounds;
        }
    }
    return steps;
}

} // namespace stagelight::teaching
