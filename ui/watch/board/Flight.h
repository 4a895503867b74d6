#pragma once

#include "ui/watch/board/BoardLayout.h"

namespace stagelight {

/// A record on its way from its parents to its place.
struct Flight {
    trace::RecordId id;
    QRectF target;
    qreal order = 0; ///< From 0 for the first of its cell to 1 for the last, which sets off later.
};

/// Whether the record is still moving in this frame.
bool isInFlight(const DrawingFrame &frame, trace::RecordId id);

void paintFlight(const DrawingFrame &frame, const BoardLayout &layout, const Flight &flight);

} // namespace stagelight
