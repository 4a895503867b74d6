#pragma once

#include "ui/watch/drawing/Drawing.h"

namespace stagelight {

constexpr qreal sampleAxisHeight = 64;

/// A sort's sampled keys along a line, with the bounds that cut it and the partition that gets each range.
void paintSampleAxis(const DrawingFrame &frame, const trace::Instant &instant, int sortOp, const QRectF &box);

} // namespace stagelight
