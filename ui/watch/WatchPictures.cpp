#include "ui/watch/WatchPictures.h"

#include "ui/graph/LayoutClient.h"
#include "ui/watch/CentreViews.h"
#include "ui/watch/lineage/LineageDrawing.h"
#include "ui/watch/plan/PlanDrawing.h"

#include <QPainter>

namespace stagelight {
namespace {

/// The end of the stage that computes most for the first time.
trace::Position busiestStage(const trace::Replay &replay) {
    std::map<int, int> newSteps;
    for (const trace::Moment &moment : replay.moments()) {
        if (moment.kind == trace::Moment::Kind::Step && !moment.repeats) {
            ++newSteps[moment.stage];
        }
    }
    const auto busiest =
        std::ranges::max_element(newSteps, {}, [](const auto &entry) { return entry.second; });
    if (busiest == newSteps.end() || replay.trace().failure) {
        return replay.end();
    }
    const int last = replay.stageExtent(busiest->first).last;
    const trace::Instant after(replay, {.moment = last + 1});
    return {.moment = after.event(trace::DriverEvent::Kind::Returned) != nullptr ? last + 1 : last};
}

/// The last step of the first call that takes a step in that role.
trace::Position completionOf(const trace::Replay &replay, trace::Step::Role role) {
    const trace::Trace &trace = replay.trace();
    for (const trace::Moment &moment : replay.moments()) {
        if (moment.kind != trace::Moment::Kind::Step ||
            trace.stages[moment.stage].steps[moment.step].role != role) {
            continue;
        }
        const trace::Job &job = trace.jobs[moment.job];
        if (role == trace::Step::Role::Sort && job.purpose == trace::Job::Purpose::Action &&
            job.stages.back() == moment.stage) {
            return {.moment = replay.jobExtent(replay.jobsOf(job.op).back()).last};
        }
        int last = replay.stageExtent(moment.stage).first + 1;
        const int end = replay.stageExtent(moment.stage).last;
        const auto belongs = [&](const trace::Moment &next) {
            return next.step <= moment.step || next.op == moment.op ||
                   (next.op >= 0 && trace.operators[next.op].swapsPairs);
        };
        while (last < end && belongs(replay.moments()[last + 1])) {
            ++last;
        }
        return {.moment = last};
    }
    return replay.end();
}

/// The last moment of the query that has the most to it: that before the next is planned.
trace::Position richestPlanDone(const trace::Replay &replay) {
    const std::vector<trace::QueryPlan> &queries = replay.trace().queries;
    const auto richest = std::ranges::max_element(queries, {}, [](const trace::QueryPlan &query) {
        return query.logical.size() + query.physical.nodes.size();
    });
    const int next = replay.planExtent(static_cast<int>(richest - queries.begin()) + 1).first;
    return next > 0 ? trace::Position{.moment = next - 1} : replay.end();
}

trace::Position mostTelling(WatchView view, const trace::Replay &replay) {
    switch (view) {
    case WatchView::Records: return busiestStage(replay);
    case WatchView::Shuffle: return completionOf(replay, trace::Step::Role::Receive);
    case WatchView::Sort: return completionOf(replay, trace::Step::Role::Sort);
    case WatchView::Plan: return richestPlanDone(replay);
    default: return replay.end();
    }
}

DrawingPtr drawForExport(WatchView view, const trace::Instant &instant, bool isWhole) {
    const Room room{.size = {view == WatchView::Timeline ? 1000.0 : 1400.0, 800}, .fit = Room::Fit::Content};
    if (instant.trace().operators.empty()) {
        return drawMessage({}, room);
    }
    if (view == WatchView::Plan && isWhole) {
        return drawWholePlan(instant, 1100);
    }
    if (view != WatchView::Lineage) {
        return drawCentre(view, instant, room);
    }
    Lineage graph(instant.trace(), isWhole ? -1 : queryInLineage(instant));
    GraphLayout layout = layOutNow(graph.layoutRequest());
    return drawLineage(std::make_shared<PlacedLineage>(PlacedLineage{std::move(graph), std::move(layout)}),
                       instant);
}

} // namespace

Picture watchPicture(WatchView view, std::shared_ptr<const trace::Trace> trace,
                     std::optional<trace::Position> position, std::optional<std::string> followed,
                     std::shared_ptr<const trace::Family> family) {
    constexpr qreal margin = 16;
    const auto recording = std::make_shared<const Recording>(std::move(trace));
    const trace::Instant instant(recording->replay,
                                 position ? *position : mostTelling(view, recording->replay));
    const std::shared_ptr<const Drawing> drawing = drawForExport(view, instant, !position);
    if (drawing->size().isEmpty()) {
        return {};
    }
    return {.size = drawing->size() + QSizeF(2 * margin, 2 * margin),
            .paint = [recording, drawing, followed = std::move(followed),
                      family = std::move(family)](QPainter &painter) {
                painter.save();
                painter.translate(margin, margin);
                drawing->paint({.painter = painter,
                                .theme = lightTheme(),
                                .colours = recording->colours,
                                .visible = {{}, drawing->size()},
                                .followed = followed,
                                .family = family.get()});
                painter.restore();
            }};
}

} // namespace stagelight
