#pragma once

#include "engine/rdd/Pipes.h"

/// Sources whose records come from the driver.
namespace stagelight {

/// Where slice `index` of `count` items starts; slice `slices` starts at the end.
std::int64_t sliceStart(std::int64_t count, int index, int slices);

/// A collection of the driver's, cut into slices.
class CollectionRdd final : public Rdd {
public:
    /// Slices are made of whole runs of `run` items, since PySpark pickles before it slices.
    CollectionRdd(std::span<const Value> items, int slices, std::int64_t run);
    StreamPtr compute(Work work) const override;

private:
    std::int64_t countPartitions() override { return std::ssize(slices); }
    std::vector<std::string> slices;
};

/// Evenly spaced whole numbers, which are never all in memory.
struct NumberRange {
    std::int64_t start = 0;
    std::int64_t step = 1;
    std::int64_t size = 0;
    Value (*make)(std::int64_t) = Value::integer;
};

namespace pipes {
/// Ignores its input, and gives the partition's slice of the range.
Pipe range(NumberRange numbers, int slices);
} // namespace pipes

} // namespace stagelight
