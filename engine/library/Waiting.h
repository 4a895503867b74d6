#pragma once

#include <chrono>

namespace stagelight {

/// A program's sleep. It takes no time in a preview, and ends when the work is no longer wanted.
void waitFor(std::chrono::duration<double> time);

} // namespace stagelight
