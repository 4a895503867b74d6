#pragma once

#include "ui/watch/board/BoardPlan.h"
#include "ui/watch/drawing/Drawing.h"

namespace stagelight {

/// The Records, Shuffle and Sort views. Titles stay at the top, and the driver's lane or the sampled keys
/// at the bottom, while the lanes scroll between them.
DrawingPtr drawBoard(BoardPlan plan, const trace::Instant &instant, const Room &room);

} // namespace stagelight
