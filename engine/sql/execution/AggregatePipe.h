#pragma once

#include "engine/rdd/Pipes.h"
#include "engine/sql/plan/Expr.h"

namespace stagelight::sql {

/// One round of grouping. It gives the keys, then each call's state or result.
struct AggregateRound {
    struct Call {
        ExprPtr call;
        Exprs inputs;          ///< Its arguments, or the columns of earlier states.
        bool merges = false;   ///< The inputs are states.
        bool finishes = false; ///< It gives the result rather than the state.
    };
    /// Spark's way of holding the groups decides the order in which they come out.
    enum class Method : std::uint8_t {
        Hash,
        TwoLevelHash, ///< A small table first, which takes no key with a null.
        ObjectHash,
        Sort,
    };

    Exprs keys;
    std::vector<Call> calls;
    Method method = Method::Hash;
};

namespace rowPipes {
Pipe aggregate(AggregateRound bound, std::size_t width);
}

} // namespace stagelight::sql
