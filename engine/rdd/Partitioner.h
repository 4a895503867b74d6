#pragma once

#include "engine/trace/Trace.h"
#include "engine/value/Equality.h"

namespace stagelight {

/// The rule that says which partition a key is in. RDDs with equal rules need no shuffle between them.
struct Partitioner {
    using Kind = trace::Shuffle::Partitioning;

    Kind kind = Kind::Hash;
    int count = 0;
    /// For Range and Custom: gives a key's partition, before the remainder is taken.
    Value function;
    /// The program's own object for it, if it made one.
    Value object;

    bool operator==(const Partitioner &other) const {
        const auto identity = [](const Partitioner &each) {
            return each.object.isBound() ? each.object : each.function;
        };
        return kind == other.kind && count == other.count &&
               (kind == Kind::Hash || equals(identity(*this), identity(other)));
    }
};

inline int nonNegativeRemainder(std::int64_t hash, int count) {
    const auto remainder = static_cast<int>(hash % count);
    return remainder < 0 ? remainder + count : remainder;
}

} // namespace stagelight
