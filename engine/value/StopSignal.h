#pragma once

#include <atomic>
#include <cstdint>

namespace stagelight {

/// Thrown through a run that must end now. Programs cannot catch it.
struct Stopped {
    enum class Reason : std::uint8_t { None, Cancelled, OutOfMemory, OutOfSteps, OtherTaskFailed };
    Reason reason = Reason::Cancelled;
};

/// Lets any thread ask a run to stop. Loops, calls and batches check it.
class StopSignal {
public:
    void raise(Stopped::Reason why) { reason.store(why, std::memory_order_relaxed); }
    void check() const {
        if (const Stopped::Reason why = reason.load(std::memory_order_relaxed);
            why != Stopped::Reason::None) {
            throw Stopped{why};
        }
    }

private:
    std::atomic<Stopped::Reason> reason = Stopped::Reason::None;
};

} // namespace stagelight
