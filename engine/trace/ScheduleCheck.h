#pragma once

#include "engine/trace/Phrase.h"
#include "engine/trace/Trace.h"

namespace stagelight::trace {

/// Whether Stagelight and Spark ran a program alike, in output and schedule, or else where they first differ.
std::vector<Phrase> checkSchedule(const Trace &ours, const Trace &sparks);

/// Whether the runs have the same jobs, whose stages run the same numbers of tasks.
bool schedulesAgree(const Trace &ours, const Trace &sparks);

} // namespace stagelight::trace
