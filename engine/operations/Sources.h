#pragma once

#include "engine/operations/Operation.h"
#include "engine/rdd/Collections.h"

/// The operations that start a lineage.
namespace stagelight::operations {

RddPtr parallelize(Operation &op, std::span<const Value> items, int slices);
/// `isGenerated`: Spark makes the numbers inside the tasks, in an RDD of their own.
RddPtr range(Operation &op, NumberRange numbers, int slices, bool isGenerated);
RddPtr empty(Operation &op);
RddPtr textFile(Operation &op, const std::string &path, int minPartitions);
RddPtr wholeTextFiles(Operation &op, const std::string &path, int minPartitions);

} // namespace stagelight::operations
