#pragma once

#include "ui/watch/board/BoardPlan.h"
#include "ui/watch/drawing/Drawing.h"

namespace stagelight {

/// A shuffle with too many partitions for ribbons: a row for each map partition, a column for each reduce
/// partition, and above them how much each of those gets.
DrawingPtr drawTrafficMatrix(BoardPlan plan, const trace::Instant &instant, const Room &room);

} // namespace stagelight
