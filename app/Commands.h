#pragma once

#include "engine/trace/RunRequest.h"

/// The commands that run a program in this process. Each returns the exit status.
namespace stagelight {

/// Standard output is the program's alone.
int runInTerminal(const RunRequest &request);
int printSteps(RunRequest request);
/// Runs the request on standard input for the window: see Wire.h.
int serveWindow();

} // namespace stagelight
