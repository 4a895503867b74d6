#pragma once

#include "engine/value/StopSignal.h"

namespace stagelight {

/// From now on Ctrl+C, a closed terminal and the like raise `stop`, which must last as long as the process,
/// so that the run can clear up after itself.
void cancelOnSignals(StopSignal &stop);

/// If such a signal has come, ends the process by it, which is how a shell knows to stop its script too.
void endIfSignalled();

} // namespace stagelight
