#pragma once

#include "engine/trace/Instant.h"
#include "engine/trace/Phrase.h"

/// What can go wrong in a run, and the story of how Spark got over what did.
namespace stagelight::trace {

/// Faults of one kind that would strike one stage.
struct WeakSpot {
    Phrase what;               ///< "stage 2", "the cache of map", "the shuffle for reduceByKey".
    std::vector<Fault> faults; ///< One for each partition.
};

/// Those in the first stage that has any, from the instant on; failing that, in the last before it.
std::vector<WeakSpot> weakSpots(const Instant &instant, Fault::Kind kind);

/// The moment that tells of the fault, if it struck.
std::optional<Position> positionOf(const Replay &replay, const Fault &fault);

/// A few words on what befalls the stage's partition at this very instant, if anything does.
std::optional<Phrase> mishapOf(const Instant &instant, int stage, int partition);

Phrase narrateLoss(const Trace &trace, const Stage &stage);
Phrase narrateRetry(const Trace &trace, const Stage &stage);
/// The start of a map stage that runs only the tasks whose output was lost.
Phrase narrateRepair(const Stage &stage);
bool isRepair(const Stage &stage);

} // namespace stagelight::trace
