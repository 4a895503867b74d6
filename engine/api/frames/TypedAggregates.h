#pragma once

#include "engine/api/frames/FrameObjects.h"

/// Scala's Aggregator, which a program extends to make an aggregate of its own.
namespace stagelight::frames {

/// `aggregator.toColumn`
Value aggregatorColumn(SparkCall &c);
/// These columns, with what `toColumn` gave made into aggregates of this Dataset's objects.
Exprs withAggregators(const Exprs &columns, const Frame &input);

} // namespace stagelight::frames
