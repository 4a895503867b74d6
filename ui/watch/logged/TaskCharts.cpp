#include "ui/watch/logged/TaskCharts.h"

#include "engine/trace/LogNarration.h"
#include "engine/trace/Quantities.h"
#include "ui/theme/Painting.h"
#include "ui/watch/drawing/Words.h"

#include <QPainter>

#include <cmath>

namespace stagelight {
namespace {

class TaskCharts final : public Drawing {
public:
    TaskCharts(QString note, std::vector<TaskChart> charts, const trace::Instant &instant, const Room &room)
        : note(std::move(note)), charts(std::move(charts)), now(instant), trace(now.trace()),
          extent(room.size.expandedTo({360, 260})) {
        if (room.fit == Room::Fit::Content) {
            extent = {1000, noteHeight + 220 * static_cast<qreal>(this->charts.size())};
        }
    }

    QSizeF size() const override { return extent; }

    void paint(const DrawingFrame &frame) const override {
        paintText(frame.painter, {0, 0, extent.width(), noteHeight - 6}, note, uiFont(12), frame.theme.muted);
        const qreal pitch = (extent.height() - noteHeight + gap) / static_cast<qreal>(charts.size());
        for (int index = 0; index < std::ssize(charts); ++index) {
            paintChart(frame, charts[index], {0, noteHeight + index * pitch, extent.width(), pitch - gap});
        }
    }

private:
    static constexpr qreal noteHeight = 32;
    static constexpr qreal gap = 10;
    static constexpr qreal widestBar = 120;

    /// Where there are more tasks than pixels, a bar is the greatest of its neighbours, so that skew shows.
    std::vector<int> tasksShown(const TaskChart &chart, int room) const {
        const std::vector<int> &tasks = trace.stages[chart.stage].tasks;
        std::vector<int> shown(std::min<std::size_t>(tasks.size(), room), -1);
        for (std::size_t index = 0; index < tasks.size(); ++index) {
            int &greatest = shown[index * shown.size() / tasks.size()];
            if (greatest < 0 || chart.value(trace.tasks[tasks[index]]) > chart.value(trace.tasks[greatest])) {
                greatest = tasks[index];
            }
        }
        return shown;
    }

    void paintChart(const DrawingFrame &frame, const TaskChart &chart, const QRectF &box) const {
        paintBox(frame.painter, box, 10, frame.theme.well);
        const QRectF heading(box.left() + 14, box.top() + 8, box.width() - 28, 20);
        paintText(frame.painter, heading.adjusted(0, 0, -150, 0), chart.title, uiFont(13, QFont::DemiBold),
                  frame.theme.text);
        if (chart.stage < 0) {
            return;
        }
        const QRectF plot = box.adjusted(14, 50, -14, -24);
        const std::vector<int> tasks = tasksShown(chart, static_cast<int>(plot.width() / 2));
        std::int64_t greatest = 0;
        for (const int task : tasks) {
            greatest = std::max(greatest, chart.value(trace.tasks[task]));
        }
        paintText(frame.painter, heading, words("at most {0}", chart.describe(greatest).toStdString()),
                  uiFont(12), frame.theme.muted, Qt::AlignRight);
        const qreal pitch = std::min(widestBar, plot.width() / std::max<qreal>(1, std::ssize(tasks)));
        const int labelEvery = static_cast<int>(std::ceil(56 / pitch));
        for (int index = 0; index < std::ssize(tasks); ++index) {
            const QRectF column(plot.left() + index * pitch, plot.top(), pitch, plot.height());
            const trace::Task &task = trace.tasks[tasks[index]];
            paintTask(frame, chart, task, column, std::max<qreal>(1, greatest));
            if (index % labelEvery == 0 && column.left() + 48 <= box.right()) {
                paintText(frame.painter, {column.left(), plot.bottom() + 3, pitch * labelEvery, 16},
                          partitionName(task.partition), uiFont(11, QFont::DemiBold), frame.theme.muted,
                          labelEvery == 1 ? Qt::AlignHCenter : Qt::AlignLeft);
            }
        }
    }

    void paintTask(const DrawingFrame &frame, const TaskChart &chart, const trace::Task &task,
                   const QRectF &column, qreal greatest) const {
        const std::int64_t value = chart.value(task);
        const qreal inset = column.width() < 6 ? 0 : column.width() / 8;
        const qreal height = std::max(1.0, column.height() * static_cast<qreal>(value) / greatest);
        const QRectF bar = column.adjusted(inset, column.height() - height, -inset, 0);
        const QColor &colour = now.stagePhase(task.stage) == trace::Phase::Ahead ? frame.theme.track
                               : task.state == trace::Task::State::Failed        ? frame.theme.error
                                                                                 : frame.theme.*chart.colour;
        paintBox(frame.painter, bar, inset == 0 ? 0 : std::min(3.0, height / 2), colour);
        const QString amount = chart.describe(value);
        if (column.width() >= 72) {
            paintText(frame.painter, {column.left(), bar.top() - 18, column.width(), 16}, amount, uiFont(11),
                      frame.theme.text, Qt::AlignHCenter);
        }
        if (frame.hotspots != nullptr && task.executor >= 0) {
            frame.mark({.box = column,
                        .tip = words("P{0}: {1}\n{2}", task.partition, amount.toStdString(),
                                     trace::executorName(trace.executors[task.executor]))});
        }
    }

    QString note;
    std::vector<TaskChart> charts;
    trace::Instant now;
    const trace::Trace &trace;
    QSizeF extent;
};

} // namespace

DrawingPtr drawTaskCharts(const QString &note, std::vector<TaskChart> charts, const trace::Instant &instant,
                          const Room &room) {
    return std::make_unique<TaskCharts>(note, std::move(charts), instant, room);
}

} // namespace stagelight
