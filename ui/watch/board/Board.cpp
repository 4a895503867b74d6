#include "ui/watch/board/Board.h"

#include "engine/trace/Recovery.h"
#include "engine/trace/Totals.h"
#include "ui/graph/Arrow.h"
#include "ui/theme/Chip.h"
#include "ui/theme/Painting.h"
#include "ui/watch/board/DriverLane.h"
#include "ui/watch/board/Ribbons.h"
#include "ui/watch/board/SampleAxis.h"
#include "ui/watch/drawing/Words.h"

#include <QPainter>

#include <numeric>

namespace stagelight {
namespace {

constexpr qreal footerGap = 8;

qreal footerHeightOf(const BoardPlan &plan) {
    if (plan.hasDriver) {
        return footerGap + driverLaneHeight;
    }
    return plan.sortOp >= 0 ? footerGap + sampleAxisHeight : 0;
}

class Board final : public Drawing {
public:
    Board(BoardPlan plan, const trace::Instant &instant, const Room &room)
        : footerHeight(footerHeightOf(plan)), layout(std::move(plan), instant, room, footerHeight),
          now(layout.instant()), trace(now.trace()) {}

    QSizeF size() const override { return layout.size(); }

    QRectF focus() const override {
        if (const std::optional<QRectF> chip = now.record() ? layout.chipOf(*now.record()) : std::nullopt) {
            return chip->adjusted(-60, -BoardLayout::headerHeight, 20, footerHeight);
        }
        for (int side = 0; side < std::ssize(layout.sides()); ++side) {
            const BoardLayout::Side &placed = layout.sides()[side];
            for (int column = 0; column < std::ssize(placed.columns); ++column) {
                if (!isLit(side, column)) {
                    continue;
                }
                const trace::Failure *failure = now.failure();
                const int failed =
                    failure == nullptr ? -1 : layout.plan().sides[side].laneOf(failure->partition);
                // A box without height leaves the lanes where the user scrolled them.
                const QRectF lane =
                    failed >= 0
                        ? placed.lanes[failed].box.adjusted(0, -BoardLayout::headerHeight, 0, footerHeight)
                        : QRectF();
                const qreal left = placed.columns[std::max(0, column - 1)].x - BoardLayout::laneLabelWidth;
                const BoardLayout::Column &lit = placed.columns[column];
                return {left, lane.top(), lit.x + lit.width() - left, lane.height()};
            }
        }
        return {};
    }

    void paint(const DrawingFrame &frame) const override {
        std::vector<Flight> flights;
        paintRibbons(frame, layout);
        for (int side = 0; side < std::ssize(layout.sides()); ++side) {
            const std::vector<BoardLayout::Lane> &lanes = layout.sides()[side].lanes;
            const auto isAbove = [&](const BoardLayout::Lane &lane) {
                return lane.box.bottom() < frame.visible.top();
            };
            for (auto lane = std::ranges::partition_point(lanes, isAbove);
                 lane != lanes.end() && lane->box.top() < frame.visible.bottom(); ++lane) {
                paintLane(frame, side, static_cast<int>(lane - lanes.begin()), flights);
            }
            if (const QString &note = layout.plan().sides[side].foldNote; !note.isEmpty()) {
                const QRectF strip(lanes.front().box.left(), BoardLayout::headerHeight,
                                   lanes.front().box.width(), BoardLayout::foldNoteHeight - 4);
                paintBox(frame.painter, strip, 6, {}, frame.theme.track, 1, Qt::DashLine);
                paintText(frame.painter, strip.adjusted(8, 0, -8, 0), note, uiFont(11), frame.theme.muted,
                          Qt::AlignHCenter);
                frame.mark({.box = strip, .tip = note});
            }
        }
        if (layout.sides().front().lanes.empty()) {
            paintVacancy(frame);
        }
        paintTitles(frame);
        paintFooter(frame, flights);
        paintOrigins(frame);
        for (const Flight &flight : flights) {
            paintFlight(frame, layout, flight);
        }
    }

private:
    bool isLit(int side, int column) const {
        const BoardPlan::Side &plan = layout.plan().sides[side];
        const BoardPlan::Column &shown = plan.columns[column];
        if (shown.lazyOp >= 0) {
            return &shown == &plan.columns.back();
        }
        return plan.stage == now.moment().stage && std::ranges::count(shown.steps, now.moment().step) > 0;
    }

    bool hasRun(int side, int column) const {
        const BoardPlan::Side &plan = layout.plan().sides[side];
        const std::vector<int> &steps = plan.columns[column].steps;
        return !steps.empty() && now.stepPhase(plan.stage, steps.back()) != trace::Phase::Ahead;
    }

    void paintVacancy(const DrawingFrame &frame) const {
        const QRectF box(0, 4, size().width(), size().height() - footerHeight - 4);
        paintBox(frame.painter, box, 8, frame.theme.well, frame.theme.border, 1, Qt::DashLine);
        paintText(frame.painter, box,
                  layout.plan().sides.front().columns.empty()
                      ? words("Partitions appear here when the program makes its first RDD.")
                      : words("This RDD has no partitions."),
                  uiFont(14), frame.theme.muted, Qt::AlignHCenter);
    }

    /// Covers what has scrolled under the titles or the footer.
    static void cover(const DrawingFrame &frame, const QRectF &strip) {
        frame.painter.fillRect(strip, frame.theme.card);
        frame.mark({.box = strip});
    }

    void paintTitles(const DrawingFrame &frame) const {
        const qreal top = std::max(0.0, frame.visible.top());
        if (top > 0) {
            cover(frame, {0, top - 1, size().width(), BoardLayout::headerHeight + 1});
        }
        for (int side = 0; side < std::ssize(layout.sides()); ++side) {
            for (int index = 0; index < std::ssize(layout.sides()[side].columns); ++index) {
                const BoardLayout::Column &column = layout.sides()[side].columns[index];
                const BoardPlan::Column &plan = layout.plan().sides[side].columns[index];
                const QRectF box(column.x, top, column.width() + std::max(8.0, column.gapAfter - 10),
                                 BoardLayout::headerHeight - 2);
                const QString &title = hasRun(side, index) && !now.record() ? plan.title : plan.pendingTitle;
                const bool hasFailed = now.failure() != nullptr && plan.lazyOp < 0;
                const QColor lit = hasFailed ? frame.theme.error : frame.theme.accent;
                paintText(frame.painter, box, title, uiFont(13, QFont::DemiBold),
                          isLit(side, index) ? lit : frame.theme.muted);
                frame.mark({.box = box, .tip = title});
            }
        }
    }

    void paintFooter(const DrawingFrame &frame, std::vector<Flight> &flights) const {
        const qreal bottom = std::min(size().height(), frame.visible.bottom());
        const qreal left = std::max(0.0, frame.visible.left());
        const QRectF strip(left, bottom - footerHeight,
                           std::min(size().width(), frame.visible.right()) - left, footerHeight);
        if (footerHeight > 0 && bottom < size().height()) {
            cover(frame, strip.adjusted(-1, 0, 1, 1));
        }
        const QRectF box = strip.adjusted(0, footerGap, 0, 0);
        if (layout.plan().hasDriver) {
            paintDriverLane(frame, layout, box, flights);
        } else if (layout.plan().sortOp >= 0) {
            paintSampleAxis(frame, now, layout.plan().sortOp, box);
        }
    }

    /// Rings the record that has just appeared, and those it was made from.
    void paintOrigins(const DrawingFrame &frame) const {
        if (!now.record()) {
            return;
        }
        const auto ring = [&](trace::RecordId id, Qt::PenStyle style) {
            const std::optional<BoardLayout::Cell> cell = layout.cellOf(id);
            if (cell && id.index >= cell->first && id.index < cell->first + cell->shown) {
                paintBox(frame.painter, layout.chipOf(id)->adjusted(-2, -2, 2, 2), 8, {}, frame.theme.accent,
                         1.5, style);
            }
        };
        if (!isInFlight(frame, *now.record())) {
            ring(*now.record(), Qt::SolidLine);
        }
        for (const trace::RecordId parent : trace.record(*now.record()).parents) {
            ring(parent, Qt::DashLine);
        }
    }

    /// Why a lane of a stage that has started shows no records.
    QString excuseOf(int side, int lane) const {
        const BoardPlan::Side &plan = layout.plan().sides[side];
        if (plan.stage < 0 || now.stagePhase(plan.stage) == trace::Phase::Ahead) {
            return {};
        }
        if (plan.tasks[lane] < 0 && trace::isRepair(trace.stages[plan.stage])) {
            return words("no task: its shuffle output is still there");
        }
        if (plan.tasks[lane] < 0) {
            return words("no task: {0} does not ask for this partition",
                         trace.operators[trace.jobs[trace.stages[plan.stage].job].op].name);
        }
        const trace::Task &task = trace.tasks[plan.tasks[lane]];
        if (!task.outputs.empty() || task.state == trace::Task::State::Failed) {
            return {};
        }
        if (task.state == trace::Task::State::Running) {
            return words("running: {0} read so far", trace::recordCount(task.recordsRead));
        }
        return trace.outcome == trace::Trace::Outcome::Running ? words("waiting for a core")
                                                               : words("stopped with its job");
    }

    void paintLane(const DrawingFrame &frame, int side, int lane, std::vector<Flight> &flights) const {
        const BoardLayout::Side &placed = layout.sides()[side];
        const QRectF &box = placed.lanes[lane].box;
        const QRectF seen = box.intersected(frame.visible.adjusted(-20, -20, 20, 20));
        const qreal padding = placed.lanes[lane].padding;
        const qreal lowest = std::max(box.top(), box.bottom() - chipHeight - 2 * padding);
        const std::optional<trace::Phrase> mishap =
            trace::mishapOf(now, layout.plan().sides[side].stage, layout.plan().sides[side].partitions[lane]);
        paintBox(frame.painter, seen, 8, mishap ? frame.theme.errorSoft : frame.theme.well,
                 mishap ? frame.theme.error : QColor());
        const qreal labelTop =
            std::clamp(frame.visible.top() + BoardLayout::headerHeight, box.top(), lowest) + padding;
        paintText(frame.painter, {box.left() + 2, labelTop, BoardLayout::laneLabelWidth - 4, chipHeight},
                  partitionName(layout.plan().sides[side].partitions[lane]), uiFont(12, QFont::Bold),
                  frame.theme.muted, Qt::AlignHCenter);

        const QString excuse = mishap ? words(*mishap) : excuseOf(side, lane);
        if (!excuse.isEmpty()) {
            const QString range = side == 1 ? layout.rangeOf(lane) : QString();
            paintText(frame.painter,
                      {box.left() + BoardLayout::laneLabelWidth, labelTop,
                       box.width() - BoardLayout::laneLabelWidth - 6, chipHeight},
                      range.isEmpty() ? excuse : range + "  ·  " + excuse,
                      mishap ? uiFont(14, QFont::DemiBold) : uiFont(12),
                      mishap ? frame.theme.error : frame.theme.muted);
            return;
        }
        for (int column = 0; column < std::ssize(placed.columns); ++column) {
            const BoardLayout::Cell cell = layout.cell(side, column, lane);
            if (cell.column->x > frame.visible.right() ||
                cell.column->x + cell.column->width() + cell.column->gapAfter < frame.visible.left()) {
                continue;
            }
            if (const int op = layout.plan().sides[side].columns[column].lazyOp; op >= 0) {
                paintPromise(frame, cell, op, lane, isLit(side, column));
            } else if (!paintFailure(frame, cell, isLit(side, column))) {
                paintCell(frame, cell, flights);
            }
            paintLink(frame, side, column, lane, cell);
        }
    }

    /// The outline of records that nothing has computed.
    void paintPromise(const DrawingFrame &frame, const BoardLayout::Cell &cell, int op, int lane,
                      bool lit) const {
        if (lane < trace.operators[op].partitions) {
            const QColor ink = lit ? frame.theme.accent : frame.theme.faint;
            const QRectF box(cell.column->x, cell.lane->box.top() + cell.lane->padding, cell.column->width(),
                             cell.lane->box.height() - 2 * cell.lane->padding);
            paintBox(frame.painter, box, 6, lit ? frame.theme.accentSoft : QColor(), ink, 1, Qt::DashLine);
            paintText(frame.painter, box, lit ? words("not run yet") : words("planned"), uiFont(12), ink,
                      Qt::AlignHCenter);
        }
    }

    bool paintFailure(const DrawingFrame &frame, const BoardLayout::Cell &cell, bool lit) const {
        const trace::Failure *failure = now.failure();
        if (!lit || failure == nullptr || failure->task != cell.task) {
            return false;
        }
        const QString label = failure->record ? words("fails on {0}", *failure->record) : words("fails");
        QRectF chip = cell.slot(0);
        chip.setWidth(chipWidth(label, cell.lane->box.right() - chip.left() - 9));
        paintChip(frame.painter, chip, label, {.fill = frame.theme.errorSoft, .ink = frame.theme.error},
                  ChipState::Followed);
        frame.mark(
            {.box = chip, .tip = label + '\n' + QString::fromStdString(failure->diagnostic.headline())});
        return true;
    }

    /// The failed task got no further than the step that failed.
    bool isAfterFailure(const BoardLayout::Cell &cell) const {
        return now.failure() != nullptr && now.failure()->task == cell.task && cell.step >= now.moment().step;
    }

    /// Where a cell has no room for all its records, the indexes of those to show: the followed family's
    /// before any other. Empty if the first ones will do.
    std::vector<int> surfaceFamily(const DrawingFrame &frame, const BoardLayout::Cell &cell) const {
        const int kept = static_cast<int>(std::min(cell.produced, std::ssize(cell.output->records)));
        if (frame.family == nullptr || now.record() || kept <= cell.shown) {
            return {};
        }
        std::vector<int> indexes(kept);
        std::iota(indexes.begin(), indexes.end(), 0);
        std::ranges::stable_partition(
            indexes, [&](int index) { return frame.family->has({cell.task, cell.step, index}); });
        indexes.resize(cell.shown);
        std::ranges::sort(indexes);
        return indexes;
    }

    void paintCell(const DrawingFrame &frame, const BoardLayout::Cell &cell,
                   std::vector<Flight> &flights) const {
        if (cell.output == nullptr || isAfterFailure(cell)) {
            return;
        }
        const std::vector<int> chosen = surfaceFamily(frame, cell);
        for (int place = cell.placeAt(frame.visible.top()); place < cell.shown; ++place) {
            const trace::RecordId id{cell.task, cell.step,
                                     chosen.empty() ? cell.first + place : chosen[place]};
            const trace::Record &record = cell.output->records[id.index];
            const QRectF slot = cell.slot(place);
            if (slot.top() > frame.visible.bottom()) {
                break;
            }
            if (isInFlight(frame, id)) {
                flights.push_back(
                    {id, chipIn(slot, record), now.record() ? 0 : static_cast<qreal>(place) / cell.shown});
            } else {
                paintRecord(frame, chipIn(slot, record), id, record);
            }
        }
        if (cell.hidden() > 0) {
            paintMore(frame, cell);
        } else if (cell.output->count == 0 &&
                   now.stepPhase(trace.tasks[cell.task].stage, cell.step) != trace::Phase::Ahead) {
            paintText(frame.painter, cell.slot(0).adjusted(2, 0, 20, 0), words("empty"), uiFont(12),
                      frame.theme.faint);
        }
    }

    void paintMore(const DrawingFrame &frame, const BoardLayout::Cell &cell) const {
        const std::vector<trace::Record> &records = cell.output->records;
        const QFont font = uiFont(12, QFont::DemiBold);
        QRectF box = cell.slot(cell.shown);
        QString label = words("+{0} more", cell.hidden());
        if (textWidth(label, font) + 8 > box.width()) {
            label = words("+{0}", cell.hidden());
        }
        box.setWidth(textWidth(label, font) + 8);
        paintText(frame.painter, box, label, font, frame.theme.muted, Qt::AlignHCenter);
        const bool expands = cell.shown < std::ssize(records);
        const QString tip =
            cell.output->count > std::ssize(records)
                ? words("The run kept {0} of {1}.", records.size(), trace::recordCount(cell.output->count))
                : words("{0} in all.", trace::recordCount(cell.output->count));
        frame.mark({.box = box,
                    .tip = expands ? words("{0} Click to show them.", tip.toStdString()) : tip,
                    .expands = expands});
    }

    /// The arrow after a cell. In a sort, the first on the receiving side names the lane's range.
    void paintLink(const DrawingFrame &frame, int side, int column, int lane,
                   const BoardLayout::Cell &cell) const {
        const BoardPlan::Side &plan = layout.plan().sides[side];
        const bool isLast = column + 1 == std::ssize(plan.columns);
        const qreal height =
            plan.columns[column].lazyOp >= 0 ? cell.lane->box.height() : cell.lane->filledHeight();
        const QRectF gap(cell.column->x + cell.column->width(), cell.lane->box.top(), cell.column->gapAfter,
                         height);
        if (side == 1 && column == 0 && !layout.rangeOf(lane).isEmpty()) {
            // A low lane has room for the range or the arrow, not both.
            const bool isLow = height < 40;
            const QRectF label(gap.left() + 4, gap.center().y() - (isLow ? 9 : 21), gap.width() - 8, 18);
            paintText(frame.painter, label, layout.rangeOf(lane), uiFont(12, QFont::DemiBold),
                      frame.theme.wide, Qt::AlignHCenter);
            frame.mark({.box = label, .tip = layout.rangeOf(lane)});
            if (isLow) {
                return;
            }
        }
        if (isLast || isAfterFailure(cell)) {
            return;
        }
        const int next = plan.columns[column + 1].lazyOp;
        if (next >= 0 ? lane >= trace.operators[plan.columns[column].lazyOp].partitions
                      : cell.output == nullptr && hasRun(side, column)) {
            return;
        }
        const bool wide = next >= 0 && trace::isWide(trace.operators[next]);
        const qreal half = std::min(gap.width() / 2 - 7,
                                    side == 1 && column == 0 && layout.plan().sortOp >= 0 ? 60.0 : 18.0);
        QPainterPath arrow({gap.center().x() - half, gap.center().y()});
        arrow.lineTo(gap.center().x() + half, gap.center().y());
        QColor ink = hasRun(side, column + 1) || next >= 0 ? frame.theme.muted : frame.theme.track;
        if (wide || isLit(side, column + 1)) {
            ink = wide ? frame.theme.wide : frame.theme.accent;
        }
        paintArrow(frame.painter, arrow, ink, wide ? wideArrowWidth : narrowArrowWidth);
    }

    qreal footerHeight;
    BoardLayout layout;
    const trace::Instant &now;
    const trace::Trace &trace;
};

} // namespace

DrawingPtr drawBoard(BoardPlan plan, const trace::Instant &instant, const Room &room) {
    if (plan.sides.empty()) {
        return drawMessage(words("No job has got this far."), room);
    }
    return std::make_unique<Board>(std::move(plan), instant, room);
}

} // namespace stagelight
