#pragma once

#include "engine/teaching/Lesson.h"
#include "engine/trace/Replay.h"

/// Finds in a run what a lesson names. Each of these throws Mistake.
namespace stagelight::teaching {

/// The last call in the statement that sets a variable of that name, or else a call of that name. Of several,
/// the nearest above the word, or failing that the nearest below.
int operatorNamed(const trace::Trace &trace, const Word &name);

trace::Position locate(const trace::Replay &replay, const Place &place);

/// Where the action has returned and the driver has printed what it got; none if it never returned.
std::optional<trace::Position> afterAction(const trace::Replay &replay, int op);

/// `replay` is of a run without faults.
trace::Fault faultFor(const trace::Replay &replay, const Breakage &breakage);

} // namespace stagelight::teaching
