#pragma once

#include "engine/value/ProgramError.h"

namespace stagelight {

/// Refuses a number so large that one operation on it could not be cancelled in good time.
inline void checkIntegerBits(double bits) {
    if (bits > 5e7) {
        unsupported("a number of more than 15 million digits",
                    "Check the exponent, or take the remainder as you go.");
    }
    checkAllocation(bits); // An operation needs several times the size of its result.
}

} // namespace stagelight
