#include "engine/scheduler/ShuffleOutput.h"

#include "engine/rdd/Rdd.h"

#include <algorithm>

namespace stagelight {

ShuffleOutput::ShuffleOutput(int mapPartitions, int reducePartitions)
    : mapPartitions(mapPartitions), byReducer(reducePartitions) {
    for (int partition = 0; partition < mapPartitions; ++partition) {
        unwritten.insert(unwritten.end(), partition);
    }
}

void ShuffleOutput::add(int mapPartition, std::vector<std::pair<int, Block>> blocks) {
    unwritten.erase(mapPartition);
    for (auto &[reducer, block] : blocks) {
        recordCount += block.records;
        block.mapPartition = mapPartition;
        std::vector<Block> &received = byReducer[reducer];
        received.insert(std::ranges::upper_bound(received, mapPartition, {}, &Block::mapPartition),
                        std::move(block));
    }
}

bool ShuffleOutput::lose(int mapPartition) {
    for (std::vector<Block> &received : byReducer) {
        if (const auto found = std::ranges::find(received, mapPartition, &Block::mapPartition);
            found != received.end()) {
            recordCount -= found->records;
            received.erase(found);
        }
    }
    return mapPartition < mapPartitions && unwritten.insert(mapPartition).second;
}

bool isAvailable(const Shuffle &shuffle) {
    return shuffle.output && shuffle.output->missing().empty();
}

} // namespace stagelight
