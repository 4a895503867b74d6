#pragma once

#include "engine/trace/Phrase.h"
#include "engine/trace/Trace.h"

namespace stagelight::trace {

/// Something that a run shows could be done better, pinned to the call to change.
struct Advice {
    enum class Kind : std::uint8_t { Skew, EmptyPartitions, CouldCombine, ComputedTwice, LargeCollect };

    Kind kind = Kind::Skew;
    int op = -1;
    Phrase title; ///< Two or three words.
    Phrase text;  ///< What was seen, why it matters and what to try.
};

/// In the order of the program, and once for all the rounds of a loop. None for a run that has not finished,
/// or that was broken on purpose, where repeated work is no fault of the program's.
std::vector<Advice> adviceFor(const Trace &trace);

} // namespace stagelight::trace
