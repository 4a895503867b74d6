#include "ui/watch/tasks/TaskList.h"

#include "engine/trace/Recovery.h"
#include "engine/trace/Subjects.h"
#include "engine/trace/Totals.h"
#include "ui/theme/Painting.h"
#include "ui/watch/drawing/Words.h"

#include <QPainter>

#include <cmath>

namespace stagelight {
namespace {

class TaskList final : public Drawing {
public:
    TaskList(const trace::Instant &instant, int job, const Room &room)
        : now(instant), trace(now.trace()), width(room.size.width()) {
        for (const int stage : trace.jobs[job].stages) {
            std::vector<int> tasks = trace.stages[stage].tasks;
            const std::size_t idle = std::ssize(tasks) <= mostBars ? 0 : std::erase_if(tasks, [&](int task) {
                return trace::isIdle(trace.tasks[task]);
            });
            const int count = static_cast<int>(tasks.size());
            const int squareRows = (count + squaresAcross() - 1) / squaresAcross();
            const qreal body = count > mostBars ? squareRows * squarePitch + 2 : count * barPitch;
            const qreal top = sections.empty() ? 0 : sections.back().box.bottom() + 6;
            sections.push_back({stage,
                                {0, top, width, headingHeight + body + (idle > 0 ? barPitch : 0)},
                                std::move(tasks),
                                idle});
        }
    }

    QSizeF size() const override { return {width, sections.empty() ? 0 : sections.back().box.bottom()}; }

    QRectF focus() const override {
        if (const QRectF failed = failedRow(); !failed.isNull()) {
            return failed.adjusted(16, 6, -16, -6);
        }
        const auto current = std::ranges::find(sections, trace::stageAt(now), &Section::stage);
        return current == sections.end() ? QRectF() : current->box.adjusted(16, 16, -16, -16).normalized();
    }

    void paint(const DrawingFrame &frame) const override {
        for (const Section &section : sections) {
            if (section.box.intersects(frame.visible)) {
                paintSection(frame, section);
            }
        }
    }

private:
    static constexpr int mostBars = 8;
    static constexpr qreal headingHeight = 20;
    static constexpr qreal barPitch = 20;
    static constexpr qreal squarePitch = 12;

    struct Section {
        int stage;
        QRectF box;
        std::vector<int> tasks;
        std::size_t idle; ///< Tasks that had nothing to read, which share one line.
    };

    int squaresAcross() const { return std::max(1, static_cast<int>(width / squarePitch)); }

    QString activityOf(int id) const {
        const trace::Stage &stage = trace.stages[id];
        if (stage.skipped) {
            return words("skipped");
        }
        const trace::Phase phase = now.stagePhase(id);
        if (phase == trace::Phase::Ahead) {
            return now.jobPhase(stage.job) == trace::Phase::Current &&
                           now.moment().kind != trace::Moment::Kind::End
                       ? words("waiting")
                       : words("never ran");
        }
        if (phase == trace::Phase::Past || now.moment().kind == trace::Moment::Kind::End) {
            const auto isDone = [&](int task) { return trace.tasks[task].state == trace::Task::State::Done; };
            return std::ranges::all_of(stage.tasks, isDone) ? words("done") : words("stopped");
        }
        if (now.step() == nullptr) {
            return now.isLive() ? words("running") : words("starting");
        }
        switch (now.step()->role) {
        case trace::Step::Role::Read: return words("reading");
        case trace::Step::Role::ReadCache: return words("reading the cache");
        case trace::Step::Role::Combine: return words("combining");
        case trace::Step::Role::Receive: return words("reading the shuffle");
        case trace::Step::Role::Merge: return words("merging");
        case trace::Step::Role::Sort: return words("sorting");
        case trace::Step::Role::Sample: return words("sampling");
        case trace::Step::Role::Result: return words("sending results");
        default: return QString::fromStdString(trace.operators[now.step()->op].name);
        }
    }

    bool hasFailed(const trace::Task &task) const {
        if (now.moment().kind == trace::Moment::Kind::Retry &&
            trace::mishapOf(now, task.stage, task.partition)) {
            return true;
        }
        return task.state == trace::Task::State::Failed &&
               (now.stagePhase(task.stage) == trace::Phase::Past ||
                now.moment().kind == trace::Moment::Kind::End);
    }

    /// The bar of the task that has stopped the run, once the replay is there.
    QRectF failedRow() const {
        if (!trace.failure || now.moment().kind != trace::Moment::Kind::End) {
            return {};
        }
        for (const Section &section : sections) {
            const auto failed =
                std::ranges::find_if(section.tasks, [&](int task) { return hasFailed(trace.tasks[task]); });
            if (failed != section.tasks.end() && std::ssize(section.tasks) <= mostBars) {
                const auto row = static_cast<qreal>(failed - section.tasks.begin());
                return {0, section.box.top() + headingHeight + row * barPitch, width, barPitch};
            }
        }
        return {};
    }

    QString statusOf(int id) const {
        const trace::Task &task = trace.tasks[id];
        if (hasFailed(task)) {
            return words("failed");
        }
        if (now.stagePhase(task.stage) == trace::Phase::Ahead) {
            return {};
        }
        if (task.state == trace::Task::State::Running) {
            return words("{0}%", qRound(task.progress * 100));
        }
        if (task.outputs.empty()) {
            return trace.outcome == trace::Trace::Outcome::Running ? words("waiting") : words("stopped");
        }
        if (now.taskProgress(id) >= 1) {
            return task.state != trace::Task::State::Done ? words("stopped")
                   : task.attempt > 0                     ? words("done on try {0}", task.attempt + 1)
                                                          : words("done");
        }
        const int step = now.moment().step;
        if (const trace::StepOutput *output = trace::outputOf(task, step);
            output != nullptr && now.record()) {
            return words("{0} of {1}", now.produced(id, step), output->count);
        }
        const auto taken = [&](std::ptrdiff_t steps) {
            return std::ranges::count(task.outputs.begin(), task.outputs.begin() + steps, true,
                                      &trace::StepOutput::ran);
        };
        if (now.moment().kind == trace::Moment::Kind::End ||
            now.stagePhase(task.stage) == trace::Phase::Past) {
            return words("stopped");
        }
        return taken(step + 1) == 0
                   ? QString()
                   : words("step {0} of {1}", taken(step + 1), taken(std::ssize(task.outputs)));
    }

    void paintProgress(const DrawingFrame &frame, const QRectF &box, int task) const {
        if (hasFailed(trace.tasks[task])) {
            paintBar(frame, box, 1, frame.theme.error);
            return;
        }
        qreal share = now.taskProgress(task);
        if (frame.earlier) {
            share = std::lerp(frame.earlier->taskProgress(task), share, frame.travelled);
        }
        const QColor &colour = share >= 1 ? frame.theme.success : frame.theme.accent;
        if (box.width() < squarePitch) {
            paintBar(frame, box, 1, blend(frame.theme.track, colour, share));
        } else {
            paintBar(frame, box, share, colour);
        }
    }

    void paintSection(const DrawingFrame &frame, const Section &section) const {
        const trace::Stage &stage = trace.stages[section.stage];
        const QRectF heading(0, section.box.top(), width, headingHeight - 2);
        paintText(frame.painter, heading,
                  words(stage.attempt > 0 ? "Stage {0} again · {1}" : "Stage {0} · {1}", stage.sparkId,
                        activityOf(section.stage).toStdString()),
                  uiFont(12, QFont::DemiBold),
                  section.stage == now.moment().stage ? frame.theme.text : frame.theme.muted);
        if (section.idle > 0) {
            paintText(
                frame.painter, {0, section.box.bottom() - barPitch, width, barPitch},
                words(trace::plural(static_cast<std::int64_t>(section.idle),
                                    "{0} task with an empty partition", "{0} tasks with empty partitions")),
                uiFont(12), frame.theme.muted);
        }
        if (std::ssize(stage.tasks) > mostBars) {
            paintText(frame.painter, heading, words(trace::taskCount(std::ssize(stage.tasks))), uiFont(12),
                      frame.theme.muted, Qt::AlignRight);
        }
        const qreal top = section.box.top() + headingHeight;
        if (std::ssize(section.tasks) > mostBars) {
            paintSquares(frame, section.tasks, top + 2);
        } else {
            paintBars(frame, section.tasks, top, stage.partitions > 10 ? 40 : 30);
        }
    }

    void paintBars(const DrawingFrame &frame, const std::vector<int> &tasks, qreal top,
                   qreal nameWidth) const {
        QRectF row(0, top, width, barPitch);
        for (const int task : tasks) {
            paintText(frame.painter, row, partitionName(trace.tasks[task].partition), uiFont(12, QFont::Bold),
                      frame.theme.text);
            paintProgress(frame, row.adjusted(nameWidth, 5, -92, -5), task);
            paintText(frame.painter, row.adjusted(width - 88, 0, 0, 0), statusOf(task), uiFont(12),
                      frame.theme.muted, Qt::AlignRight);
            row.translate(0, barPitch);
        }
    }

    void paintSquares(const DrawingFrame &frame, const std::vector<int> &tasks, qreal top) const {
        const int across = squaresAcross();
        const int firstRow = std::max(0, static_cast<int>((frame.visible.top() - top) / squarePitch));
        for (int index = firstRow * across; index < std::ssize(tasks); ++index) {
            const int row = index / across;
            const QRectF square(index % across * squarePitch, top + row * squarePitch, squarePitch - 2,
                                squarePitch - 2);
            if (square.top() > frame.visible.bottom()) {
                return;
            }
            const int task = tasks[index];
            paintProgress(frame, square, task);
            frame.mark(
                {.box = square, .tip = partitionName(trace.tasks[task].partition) + ' ' + statusOf(task)});
        }
    }

    trace::Instant now;
    const trace::Trace &trace;
    qreal width;
    std::vector<Section> sections;
};

} // namespace

DrawingPtr drawTaskList(const trace::Instant &instant, const Room &room) {
    int job = static_cast<int>(instant.trace().jobs.size()) - 1;
    while (job >= 0 && instant.jobPhase(job) == trace::Phase::Ahead) {
        --job;
    }
    if (job < 0) {
        return drawMessage(words("No task has started.\nOnly a job starts tasks."), room);
    }
    return std::make_unique<TaskList>(instant, job, room);
}

} // namespace stagelight
