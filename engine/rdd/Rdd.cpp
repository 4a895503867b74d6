#include "engine/rdd/Rdd.h"

#include "engine/value/ProgramError.h"

#include <fmt/format.h>

namespace stagelight {

std::string StorageLevel::description() const {
    return fmt::format("{}{}{} {}x Replicated", disk ? "Disk " : "",
                       !memory   ? ""
                       : offHeap ? "Memory (off heap) "
                                 : "Memory ",
                       deserialized ? "Deserialized" : "Serialized", replication);
}

Rdd::Rdd(std::vector<Dependency> dependencies) : dependencies(std::move(dependencies)) {
    for (const Dependency &dependency : this->dependencies) {
        depth = std::max(depth, dependency.parent->depth + 1);
    }
    if (depth > deepestLineage) {
        unsupported(fmt::format("a lineage of more than {} steps", deepestLineage),
                    "Collect the result of a round, and start the next from sc.parallelize.");
    }
}

void Rdd::settle(std::vector<Rdd *> &settled) {
    if (partitions) {
        return;
    }
    for (const Dependency &dependency : dependencies) {
        if (!dependency.shuffle) {
            dependency.parent->settle(settled);
        }
    }
    const std::int64_t count = countPartitions();
    partitions = count == 0 ? 0 : checkedPartitionCount(count);
    settled.push_back(this);
}

int Rdd::partitionCount() {
    std::vector<Rdd *> settled;
    settle(settled);
    return *partitions;
}

int Rdd::likelyPartitionCount() {
    std::vector<Rdd *> settled;
    int count = 0;
    try {
        settle(settled);
        count = *partitions;
    } catch (const ProgramError &) {
        count = 0; // The program meets the error itself, when it needs the partitions.
    }
    for (Rdd *rdd : settled) {
        rdd->partitions.reset();
    }
    return count;
}

int checkedPartitionCount(std::int64_t count) {
    if (count < 1) {
        fail("IllegalArgumentException",
             fmt::format("Positive number of partitions required, not {}", count));
    }
    if (count > Rdd::mostPartitions) {
        unsupported(fmt::format("{} partitions; the limit is {}", count, Rdd::mostPartitions),
                    "A few partitions for each core are enough on one computer.");
    }
    return static_cast<int>(count);
}

} // namespace stagelight
