#pragma once

#include "engine/trace/Download.h"

#include <cstdint>
#include <vector>

/// What befalls a run from outside its program.
namespace stagelight::trace {

/// What a run takes from chance, the clock and the network. A rerun is given the same.
struct Luck {
    std::uint64_t seed = 0;
    std::int64_t startedAt = 0;                ///< Microseconds since 1970.
    std::map<std::string, Download> downloads; ///< By URL.
    /// Files and folders that the run made where there was nothing. A rerun does not find them there.
    std::vector<std::string> madePaths;
};

/// A failure that is brought about on purpose, to show how Spark recovers. It strikes in the first attempt of
/// one stage, which keeps its job and Spark id whatever other faults there are.
struct Fault {
    enum class Kind : std::uint8_t {
        FailTask,  ///< The partition's task dies after its first record. Each such fault takes one attempt.
        LoseCache, ///< The partition of operator `target` has left the cache when the stage starts.
        LoseShuffleOutput, ///< What that map partition wrote for shuffle `target` is gone when the stage
                           ///< starts.
    };

    Kind kind = Kind::FailTask;
    int job = 0;
    int sparkStage = 0;
    int partition = 0;
    int target = -1;
    bool operator==(const Fault &) const = default;
};

} // namespace stagelight::trace
