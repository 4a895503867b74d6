#include "ui/watch/CentreViews.h"

#include "engine/trace/PlanLinks.h"
#include "engine/trace/Recovery.h"
#include "engine/trace/Subjects.h"
#include "engine/trace/Totals.h"
#include "ui/watch/board/Board.h"
#include "ui/watch/board/Ribbons.h"
#include "ui/watch/board/TrafficMatrix.h"
#include "ui/watch/drawing/Words.h"
#include "ui/watch/logged/LogViews.h"
#include "ui/watch/plan/PlanDrawing.h"
#include "ui/watch/tasks/Timeline.h"

namespace stagelight {
namespace {

bool isRangeShuffle(const trace::Trace &trace, int shuffle) {
    return shuffle >= 0 && trace.shuffles[shuffle].partitioning == trace::Shuffle::Partitioning::Range;
}

WatchView viewOfStep(const trace::Trace &trace, const trace::Stage &stage, int index, bool repeats) {
    using Role = trace::Step::Role;
    const trace::Step &step = stage.steps[index];
    const trace::Step *feeder = step.inputs.empty() ? nullptr : &stage.steps[step.inputs.front()];
    // A join sorts its sides only to merge them.
    const bool sorts =
        trace.sorts.contains(step.op) || (step.role == Role::Sort && !trace::isPlanned(trace, step.op));
    const bool swapsBack =
        feeder != nullptr && feeder->role == Role::Sort && trace.operators[step.op].swapsPairs;
    const bool feedsSort =
        (index + 1 == std::ssize(stage.steps) && isRangeShuffle(trace, stage.shuffle)) ||
        (index + 1 < std::ssize(stage.steps) && stage.steps[index + 1].role == Role::Sample &&
         trace.sorts.contains(stage.steps[index + 1].op));
    if (trace::isRepair(stage) ||
        (trace.jobs[stage.job].purpose == trace::Job::Purpose::CountForSort && sorts)) {
        return WatchView::Records;
    }
    if (sorts || swapsBack || feedsSort) {
        return WatchView::Sort;
    }
    if (repeats) {
        return WatchView::Records;
    }
    const auto fetches = [&](const trace::Step &other) {
        return other.op == step.op && other.role == Role::Receive;
    };
    const bool afterShuffle =
        step.role != Role::Result && step.role != Role::Prepare && std::ranges::any_of(stage.steps, fetches);
    return afterShuffle || (step.role == Role::Combine && stage.shuffle >= 0) ? WatchView::Shuffle
                                                                              : WatchView::Records;
}

DrawingPtr drawShuffle(const trace::Instant &instant, const Room &room) {
    const int shuffle = trace::shuffleAt(instant);
    if (shuffle < 0) {
        return drawMessage(words("No job has shuffled: every record stayed in its partition.\n"
                                 "reduceByKey, groupByKey, distinct, join and the sorts need a shuffle."),
                           room);
    }
    BoardPlan plan = planShuffle(instant, shuffle);
    const auto isCrowded = [](const BoardPlan::Side &side) {
        return std::ssize(side.tasks) > trace::fewPartitions;
    };
    const auto isEmpty = [](const BoardPlan::Side &side) { return side.tasks.empty(); };
    if (room.fit != Room::Fit::AllRecords && std::ranges::any_of(plan.sides, isCrowded) &&
        std::ranges::none_of(plan.sides, isEmpty) &&
        trace::recordsShuffled(instant.trace(), shuffle) > mostSingleRibbons) {
        return drawTrafficMatrix(std::move(plan), instant, room);
    }
    return drawBoard(std::move(plan), instant, room);
}

DrawingPtr drawSort(const trace::Instant &instant, const Room &room) {
    const int sort = trace::sortAt(instant);
    if (sort < 0) {
        return drawMessage(words("Nothing has been sorted.\nsortByKey and sortBy show their steps here."),
                           room);
    }
    return drawBoard(planSort(instant, sort), instant, room);
}

} // namespace

WatchView viewFollowing(const trace::Instant &instant) {
    using Kind = trace::Moment::Kind;
    const trace::Trace &trace = instant.trace();
    if (trace.log) {
        return logViewFollowing(instant);
    }
    if ((instant.isLive() && !trace.jobs.empty()) ||
        (instant.moment().kind == Kind::End && instant.moment().stage >= 0 && !trace.failure)) {
        return WatchView::Timeline;
    }
    if (instant.moment().kind == Kind::Plan) {
        return WatchView::Plan;
    }
    if (instant.event(trace::DriverEvent::Kind::Bounds) != nullptr) {
        return WatchView::Sort;
    }
    // The start of a job or a stage sets the scene for its first step.
    const std::vector<trace::Moment> &moments = instant.replay().moments();
    auto moment = moments.begin() + instant.position().moment;
    while (moment + 1 != moments.end() &&
           (moment->kind == Kind::JobStart || moment->kind == Kind::StageSkipped ||
            moment->kind == Kind::StageStart)) {
        ++moment;
    }
    return moment->kind == Kind::Step
               ? viewOfStep(trace, trace.stages[moment->stage], moment->step, moment->repeats)
               : WatchView::Records;
}

DrawingPtr drawCentre(WatchView view, const trace::Instant &instant, const Room &room,
                      trace::Microseconds clock) {
    if (instant.trace().log && view != WatchView::Timeline) {
        return drawLogView(view, instant, room);
    }
    switch (view) {
    case WatchView::Shuffle: return drawShuffle(instant, room);
    case WatchView::Sort: return drawSort(instant, room);
    case WatchView::Timeline: return drawTimeline(instant, room, clock);
    case WatchView::Plan: return drawPlan(instant, room);
    default: return drawBoard(planRecords(instant), instant, room);
    }
}

} // namespace stagelight
