#pragma once

namespace stagelight {

/// Bounds work on values, which knows nothing of runs, by the limits of the run that this thread works for.
/// Its functions throw to end that work.
class Overseer {
public:
    /// How many items of one value make a stretch of work.
    static constexpr unsigned stretch = 1U << 14;

    /// Hears that a stretch of work is done.
    virtual void noteStretch() = 0;
    /// Hears that a large value is about to be made with this many bytes, or to grow to them.
    virtual void admit(double wanted) = 0;

    /// Null on a thread that runs no program.
    static inline constinit thread_local Overseer *active = nullptr;

protected:
    ~Overseer() = default;
};

} // namespace stagelight
