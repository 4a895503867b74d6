#pragma once

#include "engine/trace/Narration.h"
#include "engine/trace/Replay.h"

/// A whole run as text.
namespace stagelight {

inline std::string outputOf(const trace::Trace &trace) {
    const trace::Replay replay(trace);
    return trace::Instant(replay, replay.end()).output();
}

/// A line for each moment.
inline std::string narrationOf(const trace::Trace &trace) {
    const trace::Replay replay(trace);
    std::string text;
    for (int moment = 0; moment <= replay.end().moment; ++moment) {
        text += trace::narrate({replay, {.moment = moment}}).text() + '\n';
    }
    return text;
}

} // namespace stagelight
