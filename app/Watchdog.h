#pragma once

#include "engine/value/StopSignal.h"

#include <thread>

namespace stagelight {

/// Watches over a run from a thread of its own: it flushes standard output now and then, and stops the run
/// when the process passes its memory limit.
class Watchdog {
public:
    static constexpr std::size_t defaultMemoryLimit = 4096;

    Watchdog(StopSignal &stop, std::size_t memoryLimitInMegabytes);

private:
    std::jthread thread;
};

} // namespace stagelight
