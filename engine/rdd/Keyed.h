#pragma once

#include "engine/rdd/Pipes.h"

/// The pipes that bring the records of each key together inside one partition. Keys come out in the order
/// they were first seen.
namespace stagelight::pipes {

/// Captures: create, merge. The first value of a key goes through `create`, or stands as it is where that is
/// Unbound; each later one is merged in.
Pipe combineByKey();
/// One pair per key, with a list of this flavour.
Pipe groupByKey(const Type *flavour);

/// (k, v) → (k, (side, v)), where sides count from 1.
Pipe tagValues(int side, ItemReader item);
/// From tagged values, (k, (group of side 1, group of side 2, …)) for each key.
Pipe cogroup(int sides, const Type *flavour);

struct JoinShape {
    bool keepsUnmatchedLeft = false;
    bool keepsUnmatchedRight = false;
    /// For a side that may be missing: wraps a value, or stands in for an Unbound one.
    Value (*optional)(const Value &) = nullptr;
};
/// From a cogroup of two, every (k, (left, right)), with right varying fastest.
Pipe join(JoinShape shape);
/// From a cogroup of two, the left side's pairs whose key the right side lacks.
Pipe leftOnly();
/// From a cogroup of two, the keys that both sides have.
Pipe commonKeys();

} // namespace stagelight::pipes
