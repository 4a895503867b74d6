#pragma once

#include "engine/trace/Update.h"

/// The most that the window takes from a run. A program can go on for ever, and the window cannot grow with
/// it.
namespace stagelight {

/// As trace::apply, but cuts a message that is too long to lay out, and drops notices past the first hundred.
void applyWithinLimits(trace::Trace &trace, trace::Update update);

/// Why a run that has come to this trace, in so many bytes, must stop; none while it may go on.
std::optional<trace::Failure> excessOf(const trace::Trace &trace, std::int64_t bytes);

} // namespace stagelight
