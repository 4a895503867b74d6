#pragma once

#include "engine/operations/Operation.h"
#include "engine/operations/Order.h"

namespace stagelight::operations {

/// Records drawn from a sort's input, each standing for as many as its weight.
struct KeySample {
    std::vector<Value> records;
    std::vector<double> weights;
    std::int64_t inputCount = 0;

    void rearrange(std::span<const std::uint32_t> order);
};

/// Runs the jobs of the JVM's RangePartitioner, for about `size` records. Tasks send them through `reshape`.
KeySample sampleAsJvm(Operation &op, const RddPtr &input, double size, const Pipe &reshape);
/// The places in a sorted sample of the records that become bounds.
std::vector<std::size_t> weightedBounds(const KeySample &sample, std::size_t partitions,
                                        const std::function<bool(std::size_t, std::size_t)> &precedes);
/// Tells the trace of an ascending sample, whose records each start with their key.
void recordSort(const Operation &op, const KeySample &sample, const std::vector<std::size_t> &bounds,
                bool descending);

/// Runs jobs at once, to choose each partition's range of keys. 0 partitions asks for Spark's default.
RddPtr sortByKey(Operation &op, const RddPtr &input, const Order &order, int partitions);
RddPtr sortBy(Operation &op, const RddPtr &input, const Value &key, const Order &order, int partitions);
RddPtr repartitionAndSort(Operation &op, const RddPtr &input, const Partitioner &partitioner,
                          const Order &order);
/// Sorts each partition by key, where it is.
RddPtr sortPartitions(Operation &op, const RddPtr &input, const Order &order);
/// Scala's RangePartitioner for an RDD of pairs, which samples it at once.
Partitioner rangePartitioner(Operation &op, const RddPtr &input, const Order &order, int partitions);

} // namespace stagelight::operations
