#pragma once

#include "ui/watch/board/BoardPlan.h"
#include "ui/watch/drawing/Drawing.h"

namespace stagelight {

/// Where a board's lanes, columns and records go. Each cell is a grid of equal slots, so a record's place
/// is arithmetic, and nothing moves while the replay goes through a stage.
class BoardLayout {
public:
    static constexpr qreal headerHeight = 28;
    static constexpr qreal laneLabelWidth = 40;
    static constexpr qreal foldNoteHeight = 24;

    struct Column {
        qreal x = 0;
        qreal slotWidth = 0;
        int across = 1;
        qreal gapAfter = 0;
        qreal titleWidth = 0;
        QString typicalLabel;
        std::int64_t most = 0; ///< Slots that its fullest cell could use.

        qreal slotsWidth() const;
        qreal width() const { return std::max(slotsWidth(), titleWidth); }
    };

    struct Lane {
        QRectF box;
        int lines = 1;
        qreal padding = 0; ///< Above and below its records.
        qreal slotHeight = 0;

        /// How much of it, from the top, its first screenful of records takes.
        qreal filledHeight() const;
    };

    struct Side {
        std::vector<Column> columns;
        std::vector<Lane> lanes;
    };

    /// One lane's part of one column, and which of its records are on show.
    struct Cell {
        const Column *column = nullptr;
        const Lane *lane = nullptr;
        int task = -1;
        int step = -1;
        const trace::StepOutput *output = nullptr; ///< Null where the lane's task did not take the step.
        std::int64_t produced = 0;
        int first = 0;
        int shown = 0;

        QRectF slot(int place) const;
        /// The record's slot, or that of "+N more" if it is not on show.
        QRectF slotOf(int index) const;
        /// The first place that can be seen below `top`.
        int placeAt(qreal top) const;
        std::int64_t hidden() const { return produced - shown; }
        /// Whether all of its records lie one above the other.
        bool isOneStack() const;
    };

    BoardLayout(BoardPlan plan, const trace::Instant &instant, const Room &room, qreal footerHeight);

    const BoardPlan &plan() const { return planned; }
    const trace::Instant &instant() const { return now; }
    const std::vector<Side> &sides() const { return placed; }
    QSizeF size() const { return extent; }

    Cell cell(int side, int column, int lane) const;
    /// The cell that holds the record, if the board has it.
    std::optional<Cell> cellOf(trace::RecordId id) const;
    /// The record's chip, if the board has its cell.
    std::optional<QRectF> chipOf(trace::RecordId id) const;
    /// What a sort sends to the lane, once its bounds are chosen.
    QString rangeOf(int lane) const;

private:
    void measure(int side);
    /// Many lanes lie closer together.
    qreal paddingOf(int side) const;
    int linesThatFit(int side, qreal height) const;
    qreal width() const;
    void shrinkTo(qreal limit);
    void widenTo(qreal limit, const std::vector<int> &lines);
    void spreadTo(qreal limit);
    qreal slotHeightOf(int side, qreal share, Room::Fit fit) const;
    void placeLanes(int side, qreal left, qreal height, int lines, Room::Fit fit);
    int indexInSight(const Cell &cell) const;

    BoardPlan planned;
    trace::Instant now;
    std::vector<Side> placed;
    qreal ribbonWidth = 0;
    QSizeF extent;
};

/// The chip that fits a record's label into a slot.
QRectF chipIn(const QRectF &slot, const trace::Record &record);

} // namespace stagelight
