#pragma once

#include "engine/operations/Operation.h"
#include "engine/operations/Order.h"

namespace stagelight::operations {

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
