#pragma once

#include "ui/watch/drawing/Drawing.h"

namespace stagelight {

/// The jobs, and each thread's tasks, along the real clock. `clock` is how long a live run has been going.
DrawingPtr drawTimeline(const trace::Instant &instant, const Room &room, trace::Microseconds clock = 0);

} // namespace stagelight
