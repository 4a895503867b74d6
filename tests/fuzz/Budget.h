#pragma once

#include "engine/value/StopSignal.h"

namespace stagelight::fuzz {

/// While it lives, it counts all that is allocated, freed or not, so it bounds a run's work with its memory.
/// It stops a run that has had its share, and refuses a single large block.
class Budget {
public:
    Budget();
    ~Budget();
    Budget(const Budget &) = delete;
    Budget &operator=(const Budget &) = delete;

    /// Any thread may call it. Returns false for a block that is too large.
    bool spend(std::size_t bytes);

    StopSignal stop;

private:
    std::atomic<std::size_t> spent = 0;
};

} // namespace stagelight::fuzz
