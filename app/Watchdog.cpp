#include "app/Watchdog.h"

#include "engine/eval/RunBudget.h"

#ifdef STAGELIGHT_MIMALLOC
#include <mimalloc.h>
#endif

#include <condition_variable>
#include <cstdio>
#include <ctime>
#include <mutex>

namespace stagelight {
namespace {

std::int64_t peakMegabytes() {
    std::size_t peak = 0;
#ifdef STAGELIGHT_MIMALLOC
    mi_process_info(nullptr, nullptr, nullptr, nullptr, &peak, nullptr, nullptr, nullptr);
#endif
    return static_cast<std::int64_t>(peak >> 20);
}

} // namespace

Watchdog::Watchdog(StopSignal &stop, Limits limits, GiveUp giveUp)
    : stop(stop), limits(limits), giveUp(std::move(giveUp)),
      thread([this](const std::stop_token &ending) { watch(ending); }) {}

void Watchdog::watch(const std::stop_token &ending) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any never;
    while (!never.wait_for(lock, ending, std::chrono::milliseconds(20),
                           [&] { return ending.stop_requested(); })) {
        if (reasonToStop(stop) == Stopped::Reason::None) {
            std::fflush(stdout);
            checkLimits();
        } else if (isPastHope()) {
            giveUp(reasonToStop(stop));
        }
    }
}

void Watchdog::checkLimits() {
    if (peakMegabytes() > limits.megabytes) {
        stop.raise(Stopped::Reason::OutOfMemory);
    } else if (limits.processorTime && std::clock() / CLOCKS_PER_SEC >= limits.processorTime->count()) {
        stop.raise(Stopped::Reason::OutOfSteps);
    }
}

bool Watchdog::isPastHope() {
    // Freeing gigabytes takes a while, and a table that was doubling must finish before it can be freed.
    const std::chrono::seconds patience{reasonToStop(stop) == Stopped::Reason::OutOfMemory ? 20 : 3};
    constexpr std::int64_t slack = 500;
    const auto now = std::chrono::steady_clock::now();
    stoppedAt = stoppedAt.value_or(now);
    return now - *stoppedAt > patience || peakMegabytes() > 2 * limits.megabytes + slack;
}

} // namespace stagelight
