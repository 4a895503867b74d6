#include "engine/scheduler/Faults.h"

#include "engine/scheduler/ShuffleOutput.h"

#include <algorithm>
#include <set>

namespace stagelight {
namespace {

using trace::Fault;

bool aimsAt(const Fault &fault, const trace::Stage &stage) {
    return fault.job == stage.job && fault.sparkStage == stage.sparkId && stage.attempt == 0;
}

bool dropCached(Rdd &rdd, int partition) {
    if (!rdd.cache || partition >= std::ssize(rdd.cache->partitions)) {
        return false;
    }
    std::optional<Block> &block = rdd.cache->partitions[partition].block;
    const bool wasThere = block.has_value();
    block.reset();
    return wasThere;
}

/// Looks through the whole lineage, so that a loss may lie behind another that exposes it.
bool inflict(const Fault &fault, Rdd &rdd, std::set<const Rdd *> &seen) {
    // A checkpoint has no lineage to recover from.
    if (!seen.insert(&rdd).second || rdd.checkpoint == Rdd::Checkpoint::Done) {
        return false;
    }
    if (fault.kind == Fault::Kind::LoseCache && rdd.op == fault.target && dropCached(rdd, fault.partition)) {
        return true;
    }
    return std::ranges::any_of(rdd.dependencies, [&](const Dependency &dependency) {
        const Shuffle *shuffle = dependency.shuffle.get();
        if (fault.kind == Fault::Kind::LoseShuffleOutput && shuffle && shuffle->id == fault.target) {
            return shuffle->output && shuffle->output->lose(fault.partition);
        }
        return inflict(fault, *dependency.parent, seen);
    });
}

} // namespace

int Faults::deaths(const trace::Stage &stage, int partition) const {
    return static_cast<int>(std::ranges::count_if(wanted, [&](const Fault &fault) {
        return fault.kind == Fault::Kind::FailTask && aimsAt(fault, stage) && fault.partition == partition;
    }));
}

std::vector<Fault> Faults::inflictLosses(const JobStage &stage) {
    const auto isDue = [&](const Fault &fault) {
        return fault.kind != Fault::Kind::FailTask && aimsAt(fault, stage.description);
    };
    std::vector<Fault> struck;
    for (const Fault &fault : wanted) {
        std::set<const Rdd *> seen;
        if (isDue(fault) && fault.partition >= 0 && inflict(fault, *stage.last, seen)) {
            struck.push_back(fault);
        }
    }
    std::erase_if(wanted, isDue);
    return struck;
}

} // namespace stagelight
