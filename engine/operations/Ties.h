#pragma once

#include "engine/rdd/Pipes.h"

namespace stagelight {

/// Lets the end of a task learn which records tied in the task's sort, through whatever maps and filters lie
/// between: the sort then hands on one record at a time, and `rank` is that of the latest.
/// Each task has one, as Runtime::state.
struct TieWitness {
    bool isWanted = false;
    std::int64_t rank = 0;
    std::vector<bool> startsRank; ///< For each record of the sorted partition.
    std::size_t given = 0;
};

/// A pipe that sorts its partition. `sort` calls noteTies().
Pipe sortingPipe(std::function<Batch(Work &, Stream &)> sort);
/// The same for a pipe that hands its records on by itself.
Pipe watchedForTies(Pipe sort);
/// `differ` compares the keys of two rows of the input, and `order` is where the sort puts those.
void noteTies(Work &work, std::span<const std::uint32_t> order,
              const std::function<bool(std::uint32_t earlier, std::uint32_t later)> &differ);

} // namespace stagelight
