#pragma once

#include "ui/watch/drawing/Drawing.h"

namespace stagelight {

/// The stages of the latest job, each with a bar per task, or a grid of squares where there are many.
DrawingPtr drawTaskList(const trace::Instant &instant, const Room &room);

} // namespace stagelight
