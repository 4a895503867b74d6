#pragma once

#include "engine/trace/Replay.h"

namespace stagelight::teaching {

/// A step of a run that is worth a page of its own.
struct OutlineStep {
    trace::Position position;
    int rounds = 1; ///< How often the same code takes the same step, as in a loop.
};

/// The replay by operator, without plain statements, work that is only repeated, and later rounds of loops.
std::vector<OutlineStep> outlineOf(const trace::Replay &replay);

} // namespace stagelight::teaching
