#pragma once

#include "engine/operations/Operation.h"

/// Samples, drawn as each language's Spark draws them from a seed.
namespace stagelight::operations {

struct SampleRule {
    bool withReplacement = false;
    double fraction = 0;
    std::int64_t seed = 0;
    Role role = Role::Transform;
};

RddPtr sample(Operation &op, const RddPtr &input, const SampleRule &rule);
/// `fractions` is a dict from key to fraction, in place of the rule's own.
RddPtr sampleByKey(Operation &op, const RddPtr &input, const SampleRule &rule, const Value &fractions);
/// One part of randomSplit: the records whose draw falls in [low, high).
RddPtr sampleBetween(Operation &op, const RddPtr &input, double low, double high, std::int64_t seed);
std::vector<Value> takeSample(Operation &op, const RddPtr &input, bool withReplacement, std::int64_t size,
                              std::int64_t seed);

} // namespace stagelight::operations
