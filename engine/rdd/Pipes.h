#pragma once

#include "engine/rdd/Work.h"

/// The ways to turn one partition's records into another's. Functions of the program come from
/// Work::captured, in the order that each pipe names.
namespace stagelight {

using Pipe = std::function<StreamPtr(Work work, StreamPtr input)>;
/// See Work::splitPairs.
using ItemReader = Value (*)(const Value &, const Value &);

namespace pipes {

/// Changes each batch in place. Each stream has its own copy of `change`, which may keep state.
Pipe eachBatch(std::function<void(Work &, Batch &)> change);
/// Makes its records from the whole partition at once.
Pipe whole(std::function<Batch(Work &, Stream &)> produce);
/// A batch of one record that comes from all of `origins`.
Batch single(Value record, Origins origins);
/// Adds the origins of every record of a batch.
void addOrigins(Origins &all, const Batch &batch);

Pipe identity();
Pipe map();
struct FilterStyle {
    bool onKeys = false;
    bool inverted = false;
};
Pipe filter(FilterStyle style = {});
/// x → (f(x), x)
Pipe keyBy();
Pipe mapValues(ItemReader item);
/// x → (x, value), for a value that is no object.
Pipe pairWith(const Value &value);
/// A record's item 0 or 1.
Pipe pairPart(std::size_t index, ItemReader item);
/// x → (x, first + i × stride), where i counts the partition's records.
Pipe numbered(std::function<std::int64_t(int partition)> first, std::int64_t stride);
/// Stops after `count` records, without reading any more.
Pipe take(std::int64_t count);

/// How many times to keep each record of one partition.
using Sampler = std::function<int(const Value &record)>;
Pipe sample(std::function<Sampler(Work &)> makeSampler);

Pipe flatMap();
Pipe flatMapValues(ItemReader item);
/// Gives the items of whatever `expand` makes of each record. With `keyed`, it leaves the batch as pairs,
/// and each item goes with its record's key.
Pipe flatten(std::function<Column(Work &, Batch &)> expand, bool keyed);
/// Calls a function with an iterator over the partition, after its index if there is a `makeIndex`, and gives
/// the items of the result. `wrap` makes the language's own iterator.
Pipe mapPartitions(Value (*makeIndex)(int), Value (*wrap)(Ref<Iterator>));
/// The whole partition as one list of this flavour.
Pipe glom(const Type *flavour);

} // namespace pipes

/// Reads a stream record by record, noting in `consumed` where the records came from.
Ref<Iterator> iterateStream(const Work &work, StreamPtr input, std::shared_ptr<Origins> consumed);

} // namespace stagelight
