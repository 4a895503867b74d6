#pragma once

#include "engine/rdd/Rdd.h"

#include <map>

namespace stagelight {

/// What one stage runs: everything behind its last RDD, up to shuffles and full caches.
class StagePlan {
public:
    explicit StagePlan(Rdd &last);

    /// Sends the functions that are not yet on their way, and readies caches. Only for a stage that runs.
    void prepare();
    /// The step that shows an RDD's records, computed or read from its cache; -1 if there is none.
    int stepOf(const Rdd &rdd, bool fromCache) const;
    /// Roughly how many records it starts from.
    std::int64_t inputSize() const;

    Rdd &last;
    std::vector<trace::Step> steps;
    std::vector<Rdd *> computed;           ///< Parents first.
    std::vector<const Dependency *> reads; ///< The shuffles that it needs.
    bool isPure = true;

private:
    /// The steps whose records are the RDD's.
    std::vector<int> visit(Rdd &rdd, bool fused);
    std::vector<int> visitComputed(Rdd &rdd);
    int addStep(const Rdd &rdd, bool fromCache, std::vector<int> inputs);

    std::map<std::pair<const Rdd *, bool>, int> stepIndexes;
    std::map<const Rdd *, std::vector<int>> computedSteps;
    std::vector<Rdd *> heads; ///< Those computed other than as part of a fused child.
    std::int64_t cachedRecords = 0;
};

/// Serializes what an RDD and its fused parents have captured, as it is now.
void ship(Rdd &rdd);

} // namespace stagelight
