#pragma once

#include "engine/operations/Operation.h"
#include "engine/operations/Order.h"
#include "engine/value/KeyTable.h"

/// The operations that bring a result to the driver.
namespace stagelight::operations {

/// One record per partition, made by `summarise` from all its batches; none if that gives Unbound.
/// `summarise` calls its second argument with a consumer of batches.
using EachBatch = std::function<void(const std::function<void(Batch &)> &)>;
Pipe summary(std::function<Value(Work &, const EachBatch &)> summarise);
Pipe countRecords();

std::int64_t count(Operation &op, const RddPtr &input);
/// Reads one partition, then more in further jobs, until it has enough.
std::vector<Value> take(Operation &op, const RddPtr &input, std::int64_t wanted, bool growsAsPython);
inline std::vector<Value> take(Operation &op, const RddPtr &input, std::int64_t wanted) {
    return take(op, input, wanted, op.isPython());
}
/// Unbound if there are no records.
Value reduce(Operation &op, const RddPtr &input, const Value &merge);
/// Each partition starts from a copy of `zero`, and the driver from `zero` itself.
Value aggregate(Operation &op, const RddPtr &input, const Value &zero, const Value &add, const Value &merge);
/// Merges partitions' results in `depth` rounds. Without a zero it reduces, and may give Unbound.
Value treeAggregate(Operation &op, const RddPtr &input, const Value &zero, const Value &add,
                    const Value &merge, int depth);
/// The first records in this order, equal ones as they came.
std::vector<Value> firstInOrder(Operation &op, const RddPtr &input, const Order &order, std::int64_t wanted);

/// Merges the values of each key inside the tasks and then on the driver, with no shuffle.
KeyTable reduceByKeyLocally(Operation &op, const RddPtr &pairs, const Value &merge);
/// How often each key, or each whole record, occurs.
KeyTable countOccurrences(Operation &op, const RddPtr &input, bool ofKeys);
std::vector<Value> lookup(Operation &op, const RddPtr &input, const Value &key);

void forEachRecord(Operation &op, const RddPtr &input, const Value &function);
void forEachPartition(Operation &op, const RddPtr &input, const Value &function);

} // namespace stagelight::operations
