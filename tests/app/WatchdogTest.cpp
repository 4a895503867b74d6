#include "app/Watchdog.h"

#include <gtest/gtest.h>

#include <future>
#include <mutex>

namespace stagelight {
namespace {

/// Stands for a run that never looks at its signal, and gives the reason for which it is ended by force.
Stopped::Reason forcedEnd(StopSignal &stop, const Watchdog::Limits &limits) {
    std::promise<Stopped::Reason> ended;
    std::once_flag once;
    const Watchdog watchdog(stop, limits, [&](Stopped::Reason reason) {
        std::call_once(once, [&] { ended.set_value(reason); });
    });
    return ended.get_future().get();
}

TEST(Watchdog, EndsARunThatIgnoresCancel) {
    StopSignal stop;
    stop.raise(Stopped::Reason::Cancelled);
    EXPECT_EQ(forcedEnd(stop, {.megabytes = 4096}), Stopped::Reason::Cancelled);
}

TEST(Watchdog, StopsAndThenEndsARunPastItsProcessorTime) {
    StopSignal stop;
    EXPECT_EQ(forcedEnd(stop, {.megabytes = 4096, .processorTime = std::chrono::seconds(0)}),
              Stopped::Reason::OutOfSteps);
    EXPECT_THROW(stop.check(), Stopped);
}

} // namespace
} // namespace stagelight
