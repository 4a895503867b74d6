#pragma once

#include "engine/scheduler/Block.h"

#include <set>

namespace stagelight {

/// What the map tasks of one shuffle have written. Only the driver changes it, between stages.
class ShuffleOutput {
public:
    ShuffleOutput(int mapPartitions, int reducePartitions);

    /// Takes the blocks that one map task wrote, each with its reduce partition.
    void add(int mapPartition, std::vector<std::pair<int, Block>> blocks);
    /// Returns whether that map partition's output was there.
    bool lose(int mapPartition);

    /// In map partition order, without empty blocks.
    std::span<const Block> blocksFor(int reducePartition) const { return byReducer[reducePartition]; }
    /// The map partitions that have yet to be written, or written again.
    const std::set<int> &missing() const { return unwritten; }
    std::int64_t records() const { return recordCount; }

private:
    int mapPartitions;
    std::vector<std::vector<Block>> byReducer;
    std::set<int> unwritten;
    std::int64_t recordCount = 0;
};

/// Whether all of its map output is there.
bool isAvailable(const Shuffle &shuffle);

} // namespace stagelight
