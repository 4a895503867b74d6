#include "ui/watch/board/DriverLane.h"

#include "engine/trace/Totals.h"
#include "ui/graph/Arrow.h"
#include "ui/theme/Chip.h"
#include "ui/theme/Painting.h"
#include "ui/watch/drawing/Words.h"

namespace stagelight {
namespace {

/// What the call that started the job returned, wherever in the replay that is.
const trace::Moment *returnOf(const trace::Instant &now, int job) {
    const std::vector<trace::Moment> &moments = now.replay().moments();
    int after = now.replay().jobExtent(job).last + 1;
    const auto isNext = [&](trace::DriverEvent::Kind kind) {
        return after > 0 && after < std::ssize(moments) &&
               moments[after].kind == trace::Moment::Kind::Driver &&
               now.trace().driver[moments[after].event].kind == kind;
    };
    while (isNext(trace::DriverEvent::Kind::Accumulated)) {
        ++after;
    }
    return isNext(trace::DriverEvent::Kind::Returned) ? &moments[after] : nullptr;
}

/// Paints it at the right end of the row, once it is there, and returns the width to keep for it.
qreal paintReturned(const DrawingFrame &frame, const trace::Instant &now, int job, const QRectF &row) {
    constexpr qreal arrowRoom = 40;
    const trace::Moment *returned = returnOf(now, job);
    if (returned == nullptr) {
        return 0;
    }
    const QString value = QString::fromStdString(now.trace().driver[returned->event].text);
    const qreal width = chipWidth(value, row.width() * 0.42);
    if (returned->event <= now.moment().event && !value.isEmpty()) {
        const QRectF chip(row.right() - width, row.top(), width, row.height());
        QPainterPath arrow({chip.left() - arrowRoom + 8, row.center().y()});
        arrow.lineTo(chip.left() - 8, row.center().y());
        paintArrow(frame.painter, arrow, frame.theme.action);
        paintChip(frame.painter, chip, value, {.fill = frame.theme.action, .ink = frame.theme.card});
        frame.mark({.box = chip, .tip = value});
    }
    return width + arrowRoom;
}

/// Returns where the next task's results begin. Places depend on all the results, so none moves later.
qreal paintResults(const DrawingFrame &frame, const trace::Instant &now, int task, const QRectF &row,
                   std::vector<Flight> &flights) {
    constexpr qreal moreWidth = 40;
    const trace::Task &sender = now.trace().tasks[task];
    const int step = static_cast<int>(sender.outputs.size()) - 1;
    const trace::StepOutput &output = sender.outputs[step];
    const std::int64_t produced = now.produced(task, step);
    const QFont font = uiFont(11, QFont::DemiBold);
    const QString name = partitionName(sender.partition);
    if (produced > 0) {
        paintText(frame.painter, row, name, font, frame.theme.muted);
    }
    qreal x = row.left() + textWidth(name, font) + chipGap;
    int index = 0;
    for (; index < std::ssize(output.records); ++index) {
        const qreal room = row.right() - x - (index + 1 < output.count ? moreWidth : 0);
        const qreal width =
            chipWidth(QString::fromStdString(output.records[index].label), index == 0 ? room : 260);
        if (width > room) {
            break;
        }
        const QRectF chip(x, row.top(), width, row.height());
        if (index < produced && isInFlight(frame, {task, step, index})) {
            flights.push_back(
                {.id = {task, step, index}, .target = chip, .order = (x - row.left()) / row.width()});
        } else if (index < produced) {
            paintRecord(frame, chip, {task, step, index}, output.records[index]);
        }
        x += width + 4;
    }
    if (produced > index) {
        paintText(frame.painter, {x, row.top(), moreWidth, row.height()}, words("+{0}", produced - index),
                  font, frame.theme.muted);
    }
    return x + (index < output.count ? moreWidth : 0) + 10;
}

void paintAllResults(const DrawingFrame &frame, const BoardLayout &layout, QRectF row,
                     std::vector<Flight> &flights) {
    constexpr qreal leastPerTask = 130;
    constexpr qreal restWidth = 110;
    const trace::Instant &now = layout.instant();
    const BoardPlan::Side &side = layout.plan().sides.front();
    const trace::Stage &stage = now.trace().stages[side.stage];
    const int step = static_cast<int>(stage.steps.size()) - 1;
    row.setWidth(row.width() - paintReturned(frame, now, stage.job, row));

    std::vector<int> senders;
    bool arrived = false;
    for (const int task : side.tasks) {
        const trace::StepOutput *output = task < 0 ? nullptr : trace::outputOf(now.trace().tasks[task], step);
        if (output != nullptr && output->count > 0) {
            senders.push_back(task);
            arrived = arrived || now.produced(task, step) > 0;
        }
    }
    if (!arrived) {
        const bool waits = now.stepPhase(side.stage, step) == trace::Phase::Ahead;
        paintText(frame.painter, row, waits ? words("waits for the tasks' results") : words("got no records"),
                  uiFont(), frame.theme.muted);
        return;
    }
    for (std::size_t index = 0; index < senders.size(); ++index) {
        const auto left = static_cast<qreal>(senders.size() - index);
        if (left > 1 && row.width() < leastPerTask + restWidth) {
            paintText(frame.painter, row, words("and {0} more tasks", senders.size() - index), uiFont(12),
                      frame.theme.muted);
            return;
        }
        const QRectF part(row.topLeft(), QSizeF(std::max(leastPerTask, row.width() / left), row.height()));
        row.setLeft(paintResults(frame, now, senders[index], part, flights));
    }
}

/// Paints them from the right end of the row, in no more than half of it, and returns the width used.
qreal paintSharedVariables(const DrawingFrame &frame, const trace::Instant &now, const QRectF &row) {
    constexpr qreal narrowestChip = 120;
    const std::vector<const trace::DriverEvent *> variables =
        now.replay().sharedVariables(now.moment().event);
    const qreal widest =
        std::max(narrowestChip, row.width() / 2 / std::max<qreal>(1, std::ssize(variables)) - chipGap);
    qreal used = 0;
    for (auto variable = variables.rbegin(); variable != variables.rend() && used + widest <= row.width() / 2;
         ++variable) {
        const bool isBroadcast = (*variable)->kind == trace::DriverEvent::Kind::Broadcast;
        const QString text = words(isBroadcast ? "broadcast {0}" : "accumulator {0}", (*variable)->text);
        const qreal width = chipWidth(text, widest);
        const QRectF chip(row.right() - used - width, row.top(), width, row.height());
        paintChip(frame.painter, chip, text, {.fill = frame.theme.accentSoft, .ink = frame.theme.accent});
        frame.mark({.box = chip, .tip = text});
        used += width + chipGap;
    }
    return used;
}

} // namespace

void paintDriverLane(const DrawingFrame &frame, const BoardLayout &layout, const QRectF &box,
                     std::vector<Flight> &flights) {
    constexpr qreal labelWidth = 62;
    const trace::Instant &now = layout.instant();
    const trace::Trace &trace = now.trace();
    const bool isAtWork = now.moment().kind == trace::Moment::Kind::Driver;
    paintBox(frame.painter, box, 8, frame.theme.card, isAtWork ? frame.theme.action : frame.theme.border);
    paintText(frame.painter, box.adjusted(10, 0, 0, 0), words("Driver"), uiFont(12, QFont::Bold),
              frame.theme.action);
    QRectF row(box.left() + labelWidth, box.center().y() - chipHeight / 2, box.width() - labelWidth - 9,
               chipHeight);

    row.setWidth(row.width() - paintSharedVariables(frame, now, row));

    const int stage = layout.plan().sides.front().stage;
    if (const trace::Failure *failure = now.failure(); failure != nullptr && !trace.log) {
        const int line = trace.source.locate(failure->diagnostic.span.begin).line;
        paintText(frame.painter, row,
                  failure->task >= 0 ? words("stops, because a task has failed")
                                     : words("stops at line {0}", std::to_string(line)),
                  uiFont(), frame.theme.error);
    } else if (stage >= 0 && trace.stages[stage].shuffle >= 0) {
        paintText(frame.painter, row, words("waits: this stage's records go to the shuffle"), uiFont(),
                  frame.theme.muted);
    } else if (stage >= 0) {
        paintAllResults(frame, layout, row, flights);
    } else if (const std::optional<Span> span = now.span()) {
        const QString code = QString::fromStdString(trace::shortened(trace.source.text(*span), 200));
        paintText(frame.painter, row, code, codeFont(), frame.theme.text);
    } else {
        paintText(frame.painter, row, words("runs {0}", trace.source.name()), uiFont(), frame.theme.muted);
    }
}

} // namespace stagelight
