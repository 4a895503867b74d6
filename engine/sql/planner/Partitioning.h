#pragma once

#include "engine/sql/plan/ExprTrees.h"

namespace stagelight::sql {

/// What is known about which rows are in which partition. A step needs no shuffle if this already suits it.
struct Partitioning {
    enum class Kind : std::uint8_t { Unknown, Single, Hash, Range };

    /// Whether rows that agree on these keys are in the same partition.
    bool clusters(const Exprs &wanted) const;
    /// Whether the partitions follow each other in this order.
    bool follows(const Exprs &orders) const;
    /// The same in terms of the columns that these items make.
    Partitioning through(const Exprs &items) const;
    /// The same for other columns at the same positions.
    Partitioning renamed(const Exprs &from, const Exprs &to) const;

    Kind kind = Kind::Unknown;
    int count = 0;
    /// Each list places the rows alike, as the keys of both sides do after a join. A range has sort orders.
    std::vector<Exprs> keys;
};

} // namespace stagelight::sql
