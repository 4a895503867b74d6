#pragma once

#include "ui/watch/drawing/Drawing.h"

namespace stagelight {

/// The Plan view of the query at hand: its trees listed at the left, the one that the replay has reached
/// beside them, and the settings that shaped it below.
DrawingPtr drawPlan(const trace::Instant &instant, const Room &room);

/// Every tree of that query, one below the other, each with what its rule did. For exports.
DrawingPtr drawWholePlan(const trace::Instant &instant, qreal width);

} // namespace stagelight
