#pragma once

#include "engine/rdd/Rdd.h"
#include "engine/sql/plan/Plan.h"

namespace stagelight::sql {

/// How tasks join. One side is streamed past the other, which they hold whole.
struct JoinMethod {
    enum class Search : std::uint8_t {
        Hash,  ///< The held side is in a table by key.
        Merge, ///< Both sides are sorted by key.
        Loop,  ///< Every pair is tried.
    };
    struct Side {
        Exprs keys;
        std::size_t width = 0;
    };

    JoinType type = JoinType::Inner;
    Search search = Search::Hash;
    bool holdsLeft = false;
    bool isNullAware = false;
    Side streamed;
    Side held;
    Exprs conditions; ///< At most one, over the left side's columns and then the right's.
};

class JoinRdd final : public Rdd {
public:
    /// With the same partition of each side or, for a loop, each partition with each.
    JoinRdd(JoinMethod method, RddPtr streamed, RddPtr held);
    /// With rows that the driver has collected, and sends to every task.
    JoinRdd(JoinMethod method, RddPtr streamed, std::shared_ptr<const std::string> broadcast);

    StreamPtr compute(Work work) const override;
    std::vector<int> parentPartitions(int partition, std::size_t dependency) const override;

private:
    std::int64_t countPartitions() override;

    JoinMethod method;
    std::shared_ptr<const std::string> broadcast;
    int crossedPartitions = 0; ///< Of the held side, where each meets each of the streamed side's.
};

} // namespace stagelight::sql
