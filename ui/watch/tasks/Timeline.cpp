#include "ui/watch/tasks/Timeline.h"

#include "engine/trace/EventLog.h"
#include "engine/trace/LogNarration.h"
#include "engine/trace/Quantities.h"
#include "ui/theme/Painting.h"
#include "ui/watch/drawing/Words.h"

#include <QLocale>
#include <QPainter>

#include <array>
#include <cmath>
#include <numeric>

namespace stagelight {

namespace {

class Timeline final : public Drawing {
public:
    Timeline(const trace::Instant &instant, const Room &room, trace::Microseconds clock)
        : now(instant), trace(now.trace()), origin(trace.jobs.front().start), latest(origin + 1),
          labelWidth(trace.log ? 124 : 84) {
        // Stagelight's own threads count as one executor.
        std::vector<int> widths(std::max<std::size_t>(1, trace.executors.size()),
                                trace.log ? 1 : trace.cores);
        for (const trace::Task &task : trace.tasks) {
            latest = std::max({latest, task.start, task.end});
            int &width = widths[std::max(0, task.executor)];
            width = std::max(width, task.thread + 1);
        }
        std::partial_sum(widths.begin(), widths.end(), std::back_inserter(firstRows));
        const int threads = firstRows.back();
        const qreal thinnest = trace.log ? std::max(4.0, 22.0 / *std::ranges::max_element(widths)) : 22.0;
        latest = std::max(latest, trace.jobs.back().ended ? trace.jobs.back().end : clock);
        const qreal height = room.size.height() - threadsTop - axisHeight;
        rowPitch = std::clamp(height / std::max(1, threads), thinnest,
                              room.fit == Room::Fit::Content ? 56.0 : 140.0);
        extent = {std::max(room.size.width(), 360.0), threadsTop + threads * rowPitch + axisHeight};
    }

    QSizeF size() const override { return extent; }

    void paint(const DrawingFrame &frame) const override {
        const QFont font = uiFont(12, QFont::Bold);
        paintText(frame.painter, {10, 6, labelWidth - 14, jobHeight}, words("Jobs"), font, frame.theme.muted);
        for (int executor = 0; executor < std::ssize(trace.executors); ++executor) {
            paintExecutor(frame, executor);
        }
        for (int thread = 0; !trace.log && thread < firstRows.back(); ++thread) {
            paintBox(frame.painter, rowOf(thread), 8, frame.theme.well);
            paintText(frame.painter, rowOf(thread).adjusted(10, 0, 0, 0), words("Thread {0}", thread + 1),
                      font, frame.theme.muted);
        }
        paintAxis(frame);
        for (int job = 0; job < std::ssize(trace.jobs); ++job) {
            paintJob(frame, job);
        }
        // Of tasks that fall on one pixel, one is enough.
        std::vector<qreal> painted(firstRows.back(), -1);
        for (const trace::Task &task : trace.tasks) {
            if (task.thread < 0 || task.state == trace::Task::State::Waiting) {
                continue;
            }
            const int row = firstRows[std::max(0, task.executor)] + task.thread;
            const qreal inset = rowPitch > 40 ? 7 : rowPitch > 16 ? 2 : 0;
            const QRectF bar = barOf(task.start, endOf(task), rowOf(row).adjusted(0, inset, 0, -inset));
            const bool isNews =
                std::abs(bar.right() - painted[row]) >= 1 || task.state == trace::Task::State::Failed;
            if (isNews && bar.intersects(frame.visible)) {
                painted[row] = bar.right();
                paintTask(frame, task, bar);
            }
        }
    }

private:
    static constexpr qreal jobHeight = 28;
    static constexpr qreal threadsTop = 44;
    static constexpr qreal axisHeight = 40;

    trace::Microseconds endOf(const trace::Task &task) const {
        return task.state == trace::Task::State::Running ? latest : task.end;
    }

    qreal xOf(qreal time) const {
        return labelWidth + (time - origin) / (latest - origin) * (extent.width() - labelWidth - 24);
    }

    QRectF rowOf(int thread) const {
        return {0, threadsTop + thread * rowPitch, extent.width(), rowPitch - (rowPitch > 40 ? 6 : 2)};
    }

    QRectF barOf(trace::Microseconds start, trace::Microseconds end, const QRectF &row) const {
        return {xOf(start), row.top(), std::max(1.5, xOf(end) - xOf(start) - 1), row.height()};
    }

    void paintExecutor(const DrawingFrame &frame, int id) const {
        const trace::Executor &executor = trace.executors[id];
        const QRectF band = rowOf(firstRows[id]) | rowOf(firstRows[id + 1] - 1);
        if (!band.intersects(frame.visible)) {
            return;
        }
        paintBox(frame.painter, band, std::min(8.0, band.height() / 4), frame.theme.well);
        const QRectF label(10, band.center().y() - 8, labelWidth - 14, 16);
        const QString name = words(trace::executorName(executor));
        const QString host = QString::fromStdString(executor.host);
        const qreal line = band.height() >= 36 ? 8 : 0;
        if (band.height() >= 12) {
            paintText(frame.painter, label.translated(0, -line), name, uiFont(12, QFont::Bold),
                      frame.theme.muted);
        }
        if (line > 0) {
            paintText(frame.painter, label.translated(0, line), host, uiFont(11), frame.theme.muted);
        }
        frame.mark({.box = {0, band.top(), labelWidth, band.height()}, .tip = name + '\n' + host});
        if (executor.removed && *executor.removed >= origin && *executor.removed < latest) {
            const QRectF gone = barOf(*executor.removed, latest, band);
            frame.painter.fillRect(gone, QBrush(frame.theme.faint, Qt::BDiagPattern));
            frame.mark({.box = gone, .tip = words("Removed: {0}", executor.whyRemoved)});
        }
    }

    void paintAxis(const DrawingFrame &frame) const {
        const qreal unit = latest - origin >= 20 * 60e6 ? 60e6 : 1;
        const qreal rough = std::max(1.0, (latest - origin) / unit * 110 / extent.width());
        const qreal power = std::pow(10, std::floor(std::log10(rough)));
        const qreal interval = unit * power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : 2);
        const qreal bottom = extent.height() - axisHeight;
        for (int tick = 0; origin + tick * interval <= latest; ++tick) {
            const qreal x = xOf(origin + tick * interval);
            frame.painter.fillRect(QRectF(x, threadsTop, 1, bottom - threadsTop), frame.theme.border);
            paintText(frame.painter, {x - 40, bottom, 80, 18},
                      tick == 0  ? words("0")
                      : unit > 1 ? words("{0} min", qRound64(tick * interval / unit))
                                 : words(trace::timeSpan(qRound64(tick * interval))),
                      uiFont(11), frame.theme.muted, Qt::AlignHCenter);
        }
        paintText(frame.painter, {0, bottom + 20, extent.width(), 18},
                  words("Real time since the first job began, {0}. Each stage has its own colour.",
                        trace::say(trace.log && !trace::isOwnLog(*trace.log)
                                       ? "on Apache Spark, with a row for each core"
                                       : "in Stagelight's engine")),
                  uiFont(11), frame.theme.muted, Qt::AlignRight);
    }

    /// Paints the first of the labels that fits.
    static void paintLabel(const DrawingFrame &frame, const QRectF &box, const QStringList &labels,
                           const QFont &font, const QColor &ink) {
        for (const QString &label : labels) {
            if (textWidth(label, font) + 6 <= box.width()) {
                paintText(frame.painter, box, label, font, ink, Qt::AlignHCenter);
                return;
            }
        }
    }

    void paintJob(const DrawingFrame &frame, int id) const {
        const trace::Job &job = trace.jobs[id];
        if (job.op < 0) {
            return;
        }
        const trace::Microseconds end = job.ended ? job.end : latest;
        const QRectF bar = barOf(job.start, end, {0, 6, 0, jobHeight});
        const bool isCurrent = now.jobPhase(id) == trace::Phase::Current;
        paintBox(frame.painter, bar, std::min(6.0, bar.width() / 2),
                 isCurrent ? frame.theme.accentSoft : frame.theme.card,
                 isCurrent ? frame.theme.accent : frame.theme.track);
        if (bar.width() > 4) {
            const QString name = words("Job {0}: {1}", id + 1, trace.operators[job.op].name);
            paintLabel(frame, bar, {name, words("Job {0}", id + 1), QString::number(id + 1)},
                       uiFont(12, QFont::DemiBold), isCurrent ? frame.theme.accent : frame.theme.muted);
            frame.mark({.box = bar, .tip = name + '\n' + words(trace::timeSpan(end - job.start))});
        }
    }

    void paintTask(const DrawingFrame &frame, const trace::Task &task, const QRectF &bar) const {
        const trace::Stage &stage = trace.stages[task.stage];
        const trace::Phase phase = now.stagePhase(task.stage);
        // Not the red among the keys' colours, which would pass for a failed task.
        constexpr std::array stageColours{0, 1, 2, 3, 4, 5, 7};
        KeyColour colour = frame.theme.keys[stageColours[stage.sparkId % stageColours.size()]];
        if (task.state == trace::Task::State::Failed) {
            colour = {.fill = frame.theme.errorSoft, .ink = frame.theme.error};
        }
        if (phase == trace::Phase::Ahead) {
            colour = {.fill = frame.theme.card, .ink = frame.theme.faint};
        }
        if (bar.width() < 8) {
            // There may be thousands of these, and smoothing them is most of the cost.
            frame.painter.setRenderHint(QPainter::Antialiasing, false);
            frame.painter.fillRect(bar, blend(frame.theme.well, colour.ink, 0.6));
            frame.painter.setRenderHint(QPainter::Antialiasing);
            return;
        }
        paintBox(frame.painter, bar, std::min(4.0, bar.height() / 2), colour.fill,
                 withAlpha(colour.ink, phase == trace::Phase::Current ? 1 : 0.4),
                 phase == trace::Phase::Current ? 2 : 1);
        const QString name = words("Stage {0} · P{1}", stage.sparkId, task.partition);
        QString took = words(trace::timeSpan(endOf(task) - task.start));
        if (task.state != trace::Task::State::Done && task.state != trace::Task::State::Running) {
            took = words(task.state == trace::Task::State::Failed ? "failed after {0}" : "stopped after {0}",
                         took.toStdString());
        }
        const qreal line = bar.height() >= 36 ? 8 : 0;
        if (bar.height() >= 14) {
            paintLabel(frame, bar.translated(0, -line), {name, partitionName(task.partition)},
                       uiFont(12, QFont::DemiBold), colour.ink);
        }
        if (line > 0) {
            paintLabel(frame, bar.translated(0, line), {took}, uiFont(11), colour.ink);
        }
        frame.mark({.box = bar,
                    .tip = words("{0}\n{1}, {2} read", name.toStdString(), took.toStdString(),
                                 trace::recordCount(task.recordsRead)) +
                           (task.error.empty() ? QString() : '\n' + QString::fromStdString(task.error))});
    }

    trace::Instant now;
    const trace::Trace &trace;
    trace::Microseconds origin;
    trace::Microseconds latest;
    qreal labelWidth;
    std::vector<int> firstRows{0}; ///< Of each executor, and then the number of rows.
    qreal rowPitch = 0;
    QSizeF extent;
};

} // namespace

DrawingPtr drawTimeline(const trace::Instant &instant, const Room &room, trace::Microseconds clock) {
    if (instant.trace().jobs.empty()) {
        return drawMessage(words("No job has run, so no thread has had a task."), room);
    }
    // The window's clock did not start with an application whose log was only opened.
    const std::optional<trace::LogOrigin> &log = instant.trace().log;
    return std::make_unique<Timeline>(instant, room, log && !log->ranFromHere ? 0 : clock);
}

} // namespace stagelight
