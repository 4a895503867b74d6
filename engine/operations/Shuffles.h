#pragma once

#include "engine/operations/Operation.h"
#include "engine/rdd/Keyed.h"

/// The operations that bring records together by key. In each, a partitioner whose count is 0 asks for
/// Spark's default.
namespace stagelight::operations {

Partitioner defaultPartitioner(const Operation &op, const std::vector<RddPtr> &inputs, Partitioner wanted);

/// The far side of a new shuffle, whose input has given each record its destination. See Operation::add.
RddPtr receive(Operation &op, const RddPtr &routed, Partitioner::Kind kind, int partitions,
               std::string_view className, std::string_view viaPy4j);
/// The input itself if it is already partitioned so. `jvmClass` is as in Piping.
RddPtr partitionBy(Operation &op, const RddPtr &input, const Partitioner &partitioner,
                   std::string_view jvmClass = "ShuffledRDD");
RddPtr repartition(Operation &op, const RddPtr &input, int partitions);

struct Combiner {
    Value create; ///< Unbound where a key's first value stands as it is.
    Value mergeValue;
    Value mergeCombiners;
};
RddPtr combineByKey(Operation &op, const RddPtr &input, const Combiner &combiner, const Partitioner &wanted);
/// Starts each key, in each partition, from its own copy of `zero`.
RddPtr aggregateByKey(Operation &op, const RddPtr &input, const Value &zero, const Value &add,
                      const Value &merge, const Partitioner &wanted);
RddPtr groupByKey(Operation &op, const RddPtr &input, const Partitioner &wanted);
RddPtr distinct(Operation &op, const RddPtr &input, const Partitioner &wanted);

RddPtr cogroup(Operation &op, const std::vector<RddPtr> &inputs, const Partitioner &wanted);
RddPtr join(Operation &op, const RddPtr &left, const RddPtr &right, pipes::JoinShape shape,
            const Partitioner &wanted);
RddPtr subtractByKey(Operation &op, const RddPtr &left, const RddPtr &right, const Partitioner &wanted);
RddPtr subtract(Operation &op, const RddPtr &left, const RddPtr &right, const Partitioner &wanted);
RddPtr intersection(Operation &op, const RddPtr &left, const RddPtr &right, const Partitioner &wanted);

/// Functions for combiners: the first of two values, and the sum of two counts.
const Value &keepFirst();
const Value &addCounts();

} // namespace stagelight::operations
