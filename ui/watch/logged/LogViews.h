#pragma once

#include "ui/watch/WatchView.h"
#include "ui/watch/drawing/Drawing.h"

/// The centre's views of a trace from an event log. Each says what the log does not hold.
namespace stagelight {

WatchView logViewFollowing(const trace::Instant &instant);

/// Any but the timeline, which is the same for every trace.
DrawingPtr drawLogView(WatchView view, const trace::Instant &instant, const Room &room);

} // namespace stagelight
