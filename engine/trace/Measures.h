#pragma once

#include "engine/trace/Trace.h"

namespace stagelight::trace {

/// What a whole run cost.
struct Measures {
    std::int64_t jobs = 0;
    std::int64_t stages = 0; ///< Those that ran.
    std::int64_t tasks = 0;
    std::int64_t recordsRead = 0; ///< From sources, as often as they were read.
    std::int64_t recordsShuffled = 0;
    std::int64_t bytesShuffled = 0;
    Microseconds time = 0; ///< Without what judging its results took.

    Measures &operator+=(const Measures &more);
};

Measures measure(const Trace &trace);
/// One stage's share: its tasks, and what they read and sent.
Measures measure(const Trace &trace, const Stage &stage);

} // namespace stagelight::trace
