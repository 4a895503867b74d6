#include "ui/watch/board/BoardLayout.h"

#include "engine/trace/Totals.h"
#include "ui/theme/Chip.h"
#include "ui/theme/Painting.h"

#include <algorithm>
#include <cmath>

namespace stagelight {
namespace {

constexpr qreal lanePadding = 9;
constexpr qreal lineGap = 4;
constexpr qreal linePitch = chipHeight + lineGap;
constexpr qreal arrowGap = 38;
constexpr qreal widestGap = 120;
constexpr qreal narrowestSlot = 30;
constexpr qreal moreSlot = 78; ///< Holds "+123 more".
constexpr qreal squeezedSlot = 104;
constexpr qreal crowdedSlot = 250; ///< Where there are too many records to read anyway.
constexpr qreal widestSlot = 400;

qreal laneHeight(int lines, qreal padding, qreal slotHeight = chipHeight) {
    return lines * (slotHeight + lineGap) - lineGap + 2 * padding;
}

int linesFor(std::int64_t places, int across) {
    return static_cast<int>((places + across - 1) / across);
}

/// One place for each kept record, and one to say how many more there are.
std::int64_t placesFor(const trace::StepOutput &output) {
    return std::min(output.count, std::ssize(output.records) + 1);
}

} // namespace

QRectF chipIn(const QRectF &slot, const trace::Record &record) {
    return {slot.topLeft(),
            QSizeF(chipWidth(QString::fromStdString(record.label), slot.width()), slot.height())};
}

qreal BoardLayout::Column::slotsWidth() const {
    return across * (slotWidth + chipGap) - chipGap;
}

qreal BoardLayout::Lane::filledHeight() const {
    constexpr int screenful = 10;
    return laneHeight(std::min(lines, screenful), padding, slotHeight);
}

QRectF BoardLayout::Cell::slot(int place) const {
    const int line = place / column->across;
    return {column->x + place % column->across * (column->slotWidth + chipGap),
            lane->box.top() + lane->padding + line * (lane->slotHeight + lineGap), column->slotWidth,
            lane->slotHeight};
}

QRectF BoardLayout::Cell::slotOf(int index) const {
    return slot(index >= first && index < first + shown ? index - first : shown);
}

int BoardLayout::Cell::placeAt(qreal top) const {
    return std::max(
               0, static_cast<int>((top - lane->box.top() - lane->padding) / (lane->slotHeight + lineGap))) *
           column->across;
}

bool BoardLayout::Cell::isOneStack() const {
    return output != nullptr && (column->across == 1 || output->count == 1) && output->count <= lane->lines;
}

BoardLayout::BoardLayout(BoardPlan plan, const trace::Instant &instant, const Room &room, qreal footerHeight)
    : planned(std::move(plan)), now(instant), placed(planned.sides.size()),
      ribbonWidth(placed.size() > 1 ? 104 : 0) {
    const qreal height = room.size.height() - headerHeight - footerHeight;
    std::vector<int> lines;
    for (int side = 0; side < std::ssize(placed); ++side) {
        measure(side);
        lines.push_back(
            linesThatFit(side, height - (planned.sides[side].foldNote.isEmpty() ? 0 : foldNoteHeight)));
    }
    shrinkTo(room.size.width());
    widenTo(room.size.width(), lines);
    if (room.fit != Room::Fit::Content) {
        spreadTo(room.size.width());
    } else {
        spreadTo(std::max(width() + 120, room.size.width() / 2));
    }

    qreal left = 0;
    qreal bottom = headerHeight;
    for (int side = 0; side < std::ssize(placed); ++side) {
        placeLanes(side, left, height, lines[side], room.fit);
        if (!placed[side].lanes.empty()) {
            left = placed[side].lanes.back().box.right() + ribbonWidth;
            bottom = std::max(bottom, placed[side].lanes.back().box.bottom());
        }
    }
    extent = {width(), bottom + footerHeight};
    if (room.fit != Room::Fit::Content) {
        extent = extent.expandedTo(room.size);
    }
}

/// Slots suit most of the labels at the start of the first few lanes: one long word should not halve the
/// number of words on show.
void BoardLayout::measure(int side) {
    constexpr std::size_t recordsPerLane = 24;
    constexpr std::size_t recordsPerColumn = 96;
    constexpr std::size_t fewRecords = 40;
    const BoardPlan::Side &plan = planned.sides[side];
    for (const BoardPlan::Column &wanted : plan.columns) {
        Column column{.gapAfter = arrowGap};
        std::vector<const std::string *> labels;
        for (const int task : plan.tasks) {
            for (const int step : wanted.steps) {
                const trace::StepOutput *output =
                    task < 0 ? nullptr : trace::outputOf(now.trace().tasks[task], step);
                if (output == nullptr) {
                    continue;
                }
                column.most = std::max(column.most, placesFor(*output));
                const std::size_t sampled = std::min(recordsPerLane, output->records.size());
                for (std::size_t index = 0; index < sampled && labels.size() < recordsPerColumn; ++index) {
                    labels.push_back(&output->records[index].label);
                }
            }
        }
        column.slotWidth = squeezedSlot;
        if (!labels.empty()) {
            const auto typical =
                labels.size() <= fewRecords ? labels.end() - 1 : labels.begin() + std::ssize(labels) * 9 / 10;
            std::ranges::nth_element(labels, typical, {},
                                     [](const std::string *label) { return label->size(); });
            column.typicalLabel = QString::fromStdString(**typical);
            column.slotWidth =
                std::max(chipWidth(column.typicalLabel, column.most > 40 ? crowdedSlot : widestSlot),
                         column.most > 12 ? moreSlot : narrowestSlot);
        }
        // A title may run on into the gap after its column.
        const bool isLast = &wanted == &plan.columns.back();
        column.titleWidth =
            textWidth(wanted.title, uiFont(13, QFont::DemiBold)) - (isLast ? 0 : arrowGap - 12);
        placed[side].columns.push_back(column);
    }
    if (placed[side].columns.empty()) {
        return;
    }
    placed[side].columns.back().gapAfter = 0;
    if (side == 1 && planned.sortOp >= 0) {
        qreal &gap = placed[side].columns.front().gapAfter;
        for (std::size_t lane = 0; lane < std::min<std::size_t>(plan.tasks.size(), 16); ++lane) {
            const QString range = QString::fromStdString(
                trace::keyRange(now.trace(), planned.sortOp, plan.partitions[lane], plan.partitionCount));
            gap = std::max(gap, std::min(textWidth(range, uiFont(12, QFont::DemiBold)) + 20, 190.0));
        }
    }
}

qreal BoardLayout::paddingOf(int side) const {
    constexpr std::size_t roomyLanes = 4;
    return planned.sides[side].tasks.size() > roomyLanes ? 3 : lanePadding;
}

int BoardLayout::linesThatFit(int side, qreal height) const {
    const qreal padding = paddingOf(side);
    const qreal laneGap = padding - 1;
    const qreal lanes = std::max<qreal>(1, std::ssize(planned.sides[side].tasks));
    const qreal share = (height + laneGap) / lanes - laneGap;
    const int fitting = static_cast<int>((share - laneHeight(1, padding)) / linePitch + 1);
    // One line is enough where that spares scrolling, if cells can be made wide enough.
    return std::max(fitting, share >= laneHeight(1, padding) ? 1 : 2);
}

qreal BoardLayout::width() const {
    qreal total = ribbonWidth;
    for (const Side &side : placed) {
        total += laneLabelWidth + lanePadding;
        for (const Column &column : side.columns) {
            total += column.width() + column.gapAfter;
        }
    }
    return total;
}

/// The widest slots give way first.
void BoardLayout::shrinkTo(qreal limit) {
    for (qreal cap = widestSlot; cap >= squeezedSlot && width() > limit; cap -= 4) {
        for (Side &side : placed) {
            for (Column &column : side.columns) {
                column.slotWidth = std::min(column.slotWidth, cap);
                column.titleWidth = std::min(column.titleWidth, cap);
            }
        }
    }
}

/// Of the columns that hide records, the one with the fewest slots grows first.
void BoardLayout::widenTo(qreal limit, const std::vector<int> &lines) {
    while (true) {
        Column *neediest = nullptr;
        const qreal spare = limit - width();
        for (int side = 0; side < std::ssize(placed); ++side) {
            for (Column &column : placed[side].columns) {
                const qreal growth = column.slotsWidth() + chipGap + column.slotWidth - column.width();
                if (column.most > column.across * lines[side] && growth <= std::max(0.0, spare) &&
                    (neediest == nullptr || column.across < neediest->across)) {
                    neediest = &column;
                }
            }
        }
        if (neediest == nullptr) {
            return;
        }
        ++neediest->across;
    }
}

void BoardLayout::spreadTo(qreal limit) {
    if (ribbonWidth > 0) {
        ribbonWidth += std::clamp((limit - width()) / 2, 0.0, 110.0);
    }
    qreal columns = 0;
    for (const Side &side : placed) {
        columns += std::ssize(side.columns);
    }
    const qreal share = std::max(0.0, limit - width()) / std::max(1.0, columns);
    for (Side &side : placed) {
        for (Column &column : side.columns) {
            // Labels that are longer than most get some of the space too.
            const qreal extra = std::min(share / 3, 40.0);
            const qreal before = column.width();
            column.slotWidth += (before - column.slotsWidth() + extra) / column.across;
            column.gapAfter += share - (column.width() - before);
        }
    }
    if (placed.size() == 1) {
        // The spare width goes to the right, so that arrows stay short.
        std::vector<Column> &row = placed.front().columns;
        for (std::size_t index = 0; index + 1 < row.size(); ++index) {
            const qreal excess = std::max(0.0, row[index].gapAfter - widestGap);
            row[index].gapAfter -= excess;
            row.back().gapAfter += excess;
        }
    }
}

/// Long labels wrap where each lane, of height `share`, has room for all its records even so. A sort is about
/// its records' order, which cut labels would hide, so a few of them may make it scroll.
qreal BoardLayout::slotHeightOf(int side, qreal share, Room::Fit fit) const {
    constexpr qreal tallestSlot = 80;
    constexpr int fewLines = 8;
    qreal wanted = chipHeight;
    int lines = 1;
    for (const Column &column : placed[side].columns) {
        wanted = std::max(wanted, wrappedChipHeight(column.typicalLabel, column.slotWidth));
        lines = std::max(lines, linesFor(column.most, column.across));
    }
    wanted = std::min(wanted, tallestSlot);
    const bool mayScroll = lines <= fewLines && (planned.sortOp >= 0 || fit != Room::Fit::Fill);
    return mayScroll || laneHeight(lines, paddingOf(side), wanted) <= share ? wanted : chipHeight;
}

void BoardLayout::placeLanes(int side, qreal left, qreal height, int lines, Room::Fit fit) {
    Side &target = placed[side];
    qreal x = left + laneLabelWidth;
    int needed = 1;
    for (Column &column : target.columns) {
        column.x = x;
        x += column.width() + column.gapAfter;
        needed = std::max(needed, linesFor(column.most, column.across));
        if (column.across == 1 && column.most > 1) {
            lines = std::max(lines, 2);
        }
    }
    const int count = static_cast<int>(planned.sides[side].tasks.size());
    const qreal padding = paddingOf(side);
    const qreal laneGap = padding - 1;
    const qreal note = planned.sides[side].foldNote.isEmpty() ? 0 : foldNoteHeight;
    const qreal share =
        fit == Room::Fit::Content ? 0 : (height - note + laneGap) / std::max(1, count) - laneGap;
    const qreal slotHeight = slotHeightOf(side, share, fit);
    lines = slotHeight > chipHeight ? needed : lines;
    target.lanes.resize(count);
    qreal y = headerHeight + note;
    for (int index = 0; index < count; ++index) {
        Lane &lane = target.lanes[index];
        lane.lines = fit == Room::Fit::AllRecords ? 1 : std::min(lines, needed);
        for (int column = 0; fit == Room::Fit::AllRecords && column < std::ssize(target.columns); ++column) {
            if (const trace::StepOutput *output = cell(side, column, index).output) {
                lane.lines =
                    std::max(lane.lines, linesFor(placesFor(*output), target.columns[column].across));
            }
        }
        lane.padding = padding;
        lane.slotHeight = slotHeight;
        lane.box = {left, y, x + lanePadding - left,
                    std::max(share, laneHeight(lane.lines, padding, slotHeight))};
        y = lane.box.bottom() + laneGap;
    }
}

/// When stepping by record: the cell's newest record, or the one that the lane's newest was made from.
int BoardLayout::indexInSight(const Cell &cell) const {
    const std::optional<trace::RecordId> newest = now.record();
    if (!newest) {
        return 0;
    }
    trace::RecordId latest = *newest;
    if (now.trace().tasks[cell.task].stage == now.moment().stage) {
        latest = {cell.task, newest->step, static_cast<int>(now.produced(cell.task, newest->step)) - 1};
    }
    if (latest.index < 0) {
        return 0;
    }
    if (latest.task == cell.task && latest.step == cell.step) {
        return latest.index;
    }
    for (const trace::RecordId parent : now.trace().record(latest).parents) {
        if (parent.task == cell.task && parent.step == cell.step) {
            return parent.index;
        }
    }
    return 0;
}

BoardLayout::Cell BoardLayout::cell(int side, int column, int lane) const {
    Cell cell{.column = &placed[side].columns[column],
              .lane = &placed[side].lanes[lane],
              .task = planned.sides[side].tasks[lane]};
    for (const int step : planned.sides[side].columns[column].steps) {
        if (cell.task >= 0 && cell.output == nullptr) {
            cell.output = trace::outputOf(now.trace().tasks[cell.task], step);
            cell.step = step;
        }
    }
    if (cell.output == nullptr) {
        return cell;
    }
    cell.produced = now.produced(cell.task, cell.step);
    const int places = cell.lane->lines * cell.column->across;
    const int page = cell.output->count <= places ? places : std::max(1, places - 1);
    cell.first = indexInSight(cell) / page * page;
    const std::int64_t available = std::min(cell.produced, std::ssize(cell.output->records)) - cell.first;
    cell.shown = static_cast<int>(std::clamp<std::int64_t>(available, 0, page));
    return cell;
}

std::optional<BoardLayout::Cell> BoardLayout::cellOf(trace::RecordId id) const {
    const int partition = now.trace().tasks[id.task].partition;
    for (int side = 0; side < std::ssize(placed); ++side) {
        const BoardPlan::Side &plan = planned.sides[side];
        const int own = plan.laneOf(partition);
        const auto lane = own >= 0 && plan.tasks[own] == id.task ? plan.tasks.begin() + own
                                                                 : std::ranges::find(plan.tasks, id.task);
        for (int column = 0; lane != plan.tasks.end() && column < std::ssize(plan.columns); ++column) {
            if (std::ranges::count(plan.columns[column].steps, id.step) > 0) {
                return cell(side, column, static_cast<int>(lane - plan.tasks.begin()));
            }
        }
    }
    return std::nullopt;
}

std::optional<QRectF> BoardLayout::chipOf(trace::RecordId id) const {
    const std::optional<Cell> home = cellOf(id);
    return home ? std::optional(chipIn(home->slotOf(id.index), now.trace().record(id))) : std::nullopt;
}

QString BoardLayout::rangeOf(int lane) const {
    if (planned.sortOp < 0 || !now.hasBounds(planned.sortOp)) {
        return {};
    }
    return QString::fromStdString(trace::keyRange(now.trace(), planned.sortOp,
                                                  planned.sides.back().partitions[lane],
                                                  planned.sides.back().partitionCount));
}

} // namespace stagelight
