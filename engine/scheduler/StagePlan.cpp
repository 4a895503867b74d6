#include "engine/scheduler/StagePlan.h"

#include "engine/eval/ClosureScope.h"
#include "engine/eval/Runtime.h"
#include "engine/scheduler/ShuffleOutput.h"
#include "engine/value/Type.h"

#include <algorithm>

namespace stagelight {

StagePlan::StagePlan(Rdd &last) : last(last) {
    visit(last, false);
}

std::vector<int> StagePlan::visit(Rdd &rdd, bool fused) {
    const int cached = !fused && rdd.cache ? rdd.cache->countCached() : 0;
    std::vector<int> outputs;
    if (cached == 0 || !rdd.cache->isComplete()) {
        if (!fused) {
            heads.push_back(&rdd);
        }
        outputs = visitComputed(rdd);
    }
    if (cached > 0) {
        for (const CachedPartitions::Partition &partition : rdd.cache->partitions) {
            cachedRecords += partition.block ? partition.block->records : 0;
        }
        outputs.push_back(addStep(rdd, true, {}));
    }
    return outputs;
}

std::vector<int> StagePlan::visitComputed(Rdd &rdd) {
    if (const auto known = computedSteps.find(&rdd); known != computedSteps.end()) {
        return known->second;
    }
    std::vector<int> inputs;
    for (const Dependency &dependency : rdd.dependencies) {
        if (dependency.shuffle) {
            reads.push_back(&dependency);
            continue;
        }
        for (const int input : visit(*dependency.parent, dependency.fused)) {
            if (std::ranges::find(inputs, input) == inputs.end()) {
                inputs.push_back(input);
            }
        }
    }
    computed.push_back(&rdd);
    if (rdd.role) {
        inputs = {addStep(rdd, false, inputs)};
    }
    for (const int step : inputs) {
        steps[step].yieldsOperator |= rdd.yieldsOperator && steps[step].op == rdd.op;
    }
    return computedSteps[&rdd] = inputs;
}

int StagePlan::addStep(const Rdd &rdd, bool fromCache, std::vector<int> inputs) {
    const auto [place, isNew] = stepIndexes.try_emplace({&rdd, fromCache}, steps.size());
    if (isNew) {
        const bool receives = !fromCache && rdd.role == trace::Step::Role::Receive;
        steps.push_back({.op = rdd.op,
                         .role = fromCache ? trace::Step::Role::ReadCache : *rdd.role,
                         .inputs = std::move(inputs),
                         .shuffle = receives ? rdd.dependencies.front().shuffle->id : -1,
                         .yieldsOperator = fromCache});
    }
    return place->second;
}

int StagePlan::stepOf(const Rdd &rdd, bool fromCache) const {
    const auto found = stepIndexes.find({&rdd, fromCache});
    return found == stepIndexes.end() ? -1 : found->second;
}

std::int64_t StagePlan::inputSize() const {
    std::int64_t size = cachedRecords;
    for (const Rdd *rdd : computed) {
        size += std::min<std::int64_t>(rdd->sourceSize, INT32_MAX);
    }
    for (const Dependency *read : reads) {
        size += read->shuffle->output ? read->shuffle->output->records() : 0;
    }
    return size;
}

void StagePlan::prepare() {
    for (Rdd *head : heads) {
        // PySpark sends a function once, when its RDD is first needed; the JVM does for every stage.
        if (!head->isFusable) {
            ship(*head);
        }
        isPure &= head->isPure;
        if (!head->storage.isNone() && !head->cache) {
            head->cache = std::make_shared<CachedPartitions>(head->partitionCount());
        }
    }
}

void ship(Rdd &rdd) {
    std::vector<Value> all;
    const Rdd *culprit = &rdd;
    for (const Rdd *part = &rdd; part; part = part->fusedParent()) {
        all.insert(all.end(), part->captured.begin(), part->captured.end());
    }
    const ClosureScope captured(true);
    Writer writer;
    try {
        writer.writeRecord(Tuple::of(all));
    } catch (ProgramError &error) {
        const auto ships = [](const Rdd &part) {
            try {
                Writer().writeRecord(Tuple::of(part.captured));
                return true;
            } catch (const ProgramError &) {
                return false;
            }
        };
        while (ships(*culprit) && culprit->fusedParent()) {
            culprit = &culprit->parent();
        }
        error.diagnostic.span = culprit->span;
        error.op = culprit->op;
        throw;
    }
    rdd.shipped = writer.take();
    std::vector<const Object *> seen;
    rdd.isPure = std::ranges::all_of(all, [&](const Value &value) { return isPure(value, seen); });
}

} // namespace stagelight
