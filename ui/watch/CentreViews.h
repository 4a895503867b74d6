#pragma once

#include "ui/watch/WatchView.h"
#include "ui/watch/drawing/Drawing.h"

namespace stagelight {

/// The tab that best shows what happens at this instant.
WatchView viewFollowing(const trace::Instant &instant);

/// Any view but the lineage. `clock` is how long a live run has been going.
DrawingPtr drawCentre(WatchView view, const trace::Instant &instant, const Room &room,
                      trace::Microseconds clock = 0);

} // namespace stagelight
