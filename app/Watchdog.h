#pragma once

#include "engine/value/StopSignal.h"

#include <chrono>
#include <functional>
#include <optional>
#include <thread>

namespace stagelight {

/// Watches over a run from a thread of its own: it flushes standard output now and then, and stops the run
/// when the process passes a limit.
class Watchdog {
public:
    struct Limits {
        std::int64_t megabytes = 0;
        std::optional<std::chrono::seconds> processorTime;
    };
    /// Must end the process: the run has been told to stop, and is deep in something that does not listen.
    using GiveUp = std::function<void(Stopped::Reason)>;

    Watchdog(StopSignal &stop, Limits limits, GiveUp giveUp);

private:
    void watch(const std::stop_token &ending);
    void checkLimits();
    bool isPastHope();

    StopSignal &stop;
    const Limits limits;
    const GiveUp giveUp;
    std::optional<std::chrono::steady_clock::time_point> stoppedAt;
    std::jthread thread;
};

} // namespace stagelight
