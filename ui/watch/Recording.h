#pragma once

#include "engine/trace/Replay.h"
#include "ui/theme/KeyColours.h"

#include <memory>

namespace stagelight {

/// A trace with what is worked out from it once, for every position. Instants refer to it, so whoever
/// keeps a drawing keeps its recording too.
struct Recording {
    explicit Recording(std::shared_ptr<const trace::Trace> recorded)
        : trace(std::move(recorded)), replay(*trace),
          // Counting through every record at each update would slow a live run's window.
          colours(trace->outcome == trace::Trace::Outcome::Running ? KeyColours() : KeyColours(*trace)) {}

    std::shared_ptr<const trace::Trace> trace;
    trace::Replay replay;
    KeyColours colours;
};

using RecordingPtr = std::shared_ptr<const Recording>;

} // namespace stagelight
