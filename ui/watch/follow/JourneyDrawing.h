#pragma once

#include "engine/trace/Family.h"
#include "ui/watch/drawing/Drawing.h"

namespace stagelight {

/// A followed record: why it is in its partition, then its family step by step, from the lines of the input
/// to the driver. The family must have a head, and outlive the drawing.
DrawingPtr drawJourney(const trace::Instant &instant, const trace::Family &family, const Room &room);

} // namespace stagelight
