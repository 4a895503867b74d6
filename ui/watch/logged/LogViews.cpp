#include "ui/watch/logged/LogViews.h"

#include "engine/trace/EventLog.h"
#include "engine/trace/LogNarration.h"
#include "engine/trace/Quantities.h"
#include "engine/trace/Subjects.h"
#include "engine/trace/Totals.h"
#include "ui/watch/drawing/Words.h"
#include "ui/watch/logged/TaskCharts.h"

namespace stagelight {
namespace {

using TaskValue = std::int64_t (*)(const trace::Task &);

std::int64_t sumOverStage(const trace::Trace &trace, int stage, TaskValue value) {
    std::int64_t sum = 0;
    for (const int task : trace.stages[stage].tasks) {
        sum += value(trace.tasks[task]);
    }
    return sum;
}

QString bytesText(std::int64_t bytes) {
    return words(trace::byteCount(bytes));
}

DrawingPtr drawLoggedStage(const trace::Instant &instant, const Room &room) {
    const QString note = words("An event log holds no records, only each task's totals.");
    const int stage = trace::stageAt(instant);
    if (stage < 0) {
        return drawMessage(note, room);
    }
    const trace::Trace &trace = instant.trace();
    const int id = trace.stages[stage].sparkId;
    const TaskValue read = [](const trace::Task &task) { return task.recordsRead; };
    const std::int64_t spilled =
        sumOverStage(trace, stage, [](const trace::Task &task) { return task.logged.bytesSpilled; });
    return drawTaskCharts(
        note,
        {{words("Stage {0} reads {1} from files, caches and shuffles", id,
                trace::recordCount(sumOverStage(trace, stage, read))),
          stage, read, [](std::int64_t count) { return words(trace::recordCount(count)); }},
         {spilled > 0 ? words("Time per task, with {0} spilled to disk in all", trace::byteCount(spilled))
                      : words("Time per task"),
          stage, [](const trace::Task &task) { return task.end - task.start; },
          [](std::int64_t time) { return words(trace::timeSpan(time)); }, &Theme::narrow}},
        instant, room);
}

TaskChart writingChart(const trace::Trace &trace, int stage) {
    if (stage < 0) {
        return {words("The stage that wrote this shuffle is not in the log")};
    }
    const TaskValue bytes = [](const trace::Task &task) { return task.logged.bytesSent; };
    const TaskValue records = [](const trace::Task &task) { return task.logged.recordsSent; };
    return {words("Stage {0} writes {1} in {2}", trace.stages[stage].sparkId,
                  trace::byteCount(sumOverStage(trace, stage, bytes)),
                  trace::recordCount(sumOverStage(trace, stage, records))),
            stage, bytes, bytesText};
}

TaskChart readingChart(const trace::Trace &trace, int stage) {
    if (stage < 0) {
        return {words("No stage has read it")};
    }
    const TaskValue bytes = [](const trace::Task &task) { return task.bytesReceived; };
    const TaskValue remote = [](const trace::Task &task) { return task.logged.remoteBytes; };
    const auto shuffles =
        std::ranges::count(trace.stages[stage].steps, trace::Step::Role::Receive, &trace::Step::role);
    return {words(shuffles > 1
                      ? "Stage {0} reads {1} from its {3} shuffles together, {2} of it from other executors"
                      : "Stage {0} reads {1}, {2} of it from other executors",
                  trace.stages[stage].sparkId, trace::byteCount(sumOverStage(trace, stage, bytes)),
                  trace::byteCount(sumOverStage(trace, stage, remote)), shuffles),
            stage, bytes, bytesText, &Theme::wide};
}

bool isWritingShuffle(const trace::Instant &instant) {
    const trace::Moment &moment = instant.moment();
    return moment.step >= 0 && instant.trace().stages[moment.stage].shuffle >= 0 &&
           moment.step + 1 == std::ssize(instant.trace().stages[moment.stage].steps);
}

DrawingPtr drawLoggedShuffle(const trace::Instant &instant, const Room &room) {
    const trace::Trace &trace = instant.trace();
    const int shuffle =
        isWritingShuffle(instant) ? trace.stages[instant.moment().stage].shuffle : trace::shuffleAt(instant);
    if (shuffle < 0) {
        return drawMessage(words("The log holds no shuffle."), room);
    }
    const bool isPickled = !trace::isOwnLog(*trace.log) &&
                           std::ranges::count(trace.operators, "PythonRDD", &trace::Operator::rddClass) > 0;
    const QString note =
        words("An event log holds each task's total, not what went from one partition to another.");
    return drawTaskCharts(isPickled ? note + u' ' + words("A PySpark RDD's “records” are pickled batches.")
                                    : note,
                          {writingChart(trace, trace::writingStage(trace, shuffle)),
                           readingChart(trace, trace::readerAt(instant, shuffle))},
                          instant, room);
}

} // namespace

WatchView logViewFollowing(const trace::Instant &instant) {
    const bool isReading = instant.step() != nullptr && instant.step()->role == trace::Step::Role::Receive;
    return !instant.isLive() && (isReading || isWritingShuffle(instant)) ? WatchView::Shuffle
                                                                         : WatchView::Timeline;
}

DrawingPtr drawLogView(WatchView view, const trace::Instant &instant, const Room &room) {
    switch (view) {
    case WatchView::Records: return drawLoggedStage(instant, room);
    case WatchView::Shuffle: return drawLoggedShuffle(instant, room);
    case WatchView::Sort:
        return drawMessage(words("An event log holds no keys, samples or bounds,\nso it cannot show a sort."),
                           room);
    default:
        return drawMessage(words("An event log does not hold the rules that rewrote a query.\n"
                                 "The lineage shows the plan that ran."),
                           room);
    }
}

} // namespace stagelight
