#include "ui/watch/board/Flight.h"

#include "ui/theme/Chip.h"

#include <QPainter>

#include <cmath>

namespace stagelight {
namespace {

qreal eased(qreal share) {
    const qreal clamped = std::clamp(share, 0.0, 1.0);
    return clamped * clamped * (3 - 2 * clamped);
}

/// A record that crosses the shuffle changes lane where the ribbons do.
QRectF boxOnTheWay(const BoardLayout &layout, const QRectF &from, const QRectF &to, qreal share) {
    const qreal width = std::lerp(from.width(), to.width(), share);
    const qreal x = std::lerp(from.center().x(), to.center().x(), share);
    qreal climb = share;
    if (layout.sides().size() > 1 && !layout.sides()[0].lanes.empty() && !layout.sides()[1].lanes.empty()) {
        const qreal leaves = layout.sides()[0].lanes.front().box.right();
        const qreal arrives = layout.sides()[1].lanes.front().box.left();
        if (from.left() < leaves && to.left() > arrives) {
            climb = eased((x - leaves) / (arrives - leaves));
        }
    }
    return {x - width / 2, std::lerp(from.top(), to.top(), climb), width, to.height()};
}

} // namespace

bool isInFlight(const DrawingFrame &frame, trace::RecordId id) {
    return frame.earlier && frame.travelled < 1 && frame.earlier->produced(id.task, id.step) <= id.index;
}

void paintFlight(const DrawingFrame &frame, const BoardLayout &layout, const Flight &flight) {
    constexpr qreal stagger = 0.3;
    constexpr int mostParents = 6;
    const trace::Trace &trace = layout.instant().trace();
    const trace::Record &record = trace.record(flight.id);
    const qreal share = eased((frame.travelled - flight.order * stagger) / (1 - stagger));
    const auto paintAt = [&](const QRectF &from, trace::RecordId id, qreal opacity) {
        const trace::Record &shown = trace.record(id);
        frame.painter.setOpacity(std::clamp(opacity, 0.0, 1.0));
        paintChip(frame.painter, boxOnTheWay(layout, from, flight.target, share),
                  QString::fromStdString(shown.label), frame.colourOf(shown),
                  frame.follows(id, shown) ? ChipState::Followed : ChipState::Ordinary);
    };

    int origins = 0;
    for (const trace::RecordId parent : record.parents) {
        const std::optional<QRectF> from = layout.chipOf(parent);
        if (from && share < 0.85) {
            // Records that merge keep their own look until they meet.
            const bool merges = record.parents.size() > 1;
            const QRectF start = merges ? *from : QRectF(from->topLeft(), flight.target.size());
            paintAt(start, merges ? parent : flight.id, share * 8);
        } else if (from && origins == 0) {
            paintAt({from->topLeft(), flight.target.size()}, flight.id, 1);
        }
        if (from && ++origins == mostParents) {
            break;
        }
    }
    if (origins == 0) {
        paintAt(flight.target.translated(-24, 0), flight.id, share);
    }
    frame.painter.setOpacity(1);
}

} // namespace stagelight
