#include "engine/operations/Sorts.h"

#include "engine/operations/Actions.h"
#include "engine/operations/Layouts.h"
#include "engine/operations/Sampling.h"
#include "engine/operations/Shuffles.h"
#include "engine/operations/Ties.h"
#include "engine/rdd/DerivedRdds.h"
#include "engine/rdd/SparkRandom.h"
#include "engine/value/Type.h"

#include <algorithm>
#include <cmath>

namespace stagelight::operations {
namespace {

using Purpose = trace::Job::Purpose;

/// Gives a key's partition: that of the first bound that is not below it.
class RangeFunction final : public Object {
public:
    RangeFunction(const Dialect &dialect, Value bounds, Order order)
        : dialect(dialect), bounds(std::move(bounds)), order(std::move(order)) {}

    Value call(Arguments arguments) override {
        const std::span<const Value> all = itemsOf(bounds);
        const Value key = order.keyOf(arguments.positional[0]);
        const auto place = std::ranges::partition_point(
            all, [&](const Value &bound) { return order.less(dialect, bound, key); });
        return Value::integer(order.descending ? all.end() - place : place - all.begin());
    }
    bool isPure(std::vector<const Object *> &seen) const override {
        return stagelight::isPure(order.key, seen);
    }
    void serialize(Writer &out) const override {
        out.begin([](Reader &in) -> Value {
            const auto *language = std::bit_cast<const Dialect *>(in.readPlain<std::uintptr_t>());
            Value limits = in.read();
            return make<RangeFunction>(*language, std::move(limits),
                                       Order{in.read(), in.read(), in.readPlain<bool>()});
        });
        out.writePlain(std::bit_cast<std::uintptr_t>(&dialect));
        out.write(bounds);
        out.write(order.key);
        out.write(order.ordering);
        out.writePlain(order.descending);
    }

private:
    const Dialect &dialect;
    Value bounds;
    Order order;
};

Pipe asPairs(ItemReader item) {
    return pipes::eachBatch([item](Work &work, Batch &batch) { work.splitPairs(batch, item); });
}

/// Keeps `size` records of each partition, and leaves the partition's count in `counts`.
Pipe reservoir(std::size_t size, int keysRddId, std::vector<std::int64_t> &counts) {
    return pipes::whole([size, keysRddId, &counts](Work &work, Stream &input) {
        XorShiftRandom random(scrambleSeed(work.partition ^ (keysRddId << 16)));
        Batch kept;
        std::int64_t seen = 0;
        work.drain(input, [&](Batch &batch) {
            for (std::size_t row = 0; row < batch.size(); ++row) {
                const bool isFull = std::cmp_greater(++seen, size);
                const std::size_t slot =
                    isFull ? static_cast<std::size_t>(random.nextDouble() * static_cast<double>(seen))
                           : kept.size();
                if (slot < size) {
                    kept.records.values.resize(std::max(kept.size(), slot + 1));
                    kept.origins.resize(kept.size());
                    kept.records.values[slot] = batch.records.row(row);
                    kept.origins[slot] = batch.originsOf(row);
                }
            }
        });
        counts[work.partition] = seen;
        return kept;
    });
}

KeySample sampleAsPython(Operation &op, const RddPtr &input, int partitions) {
    op.purpose = Purpose::CountForSort;
    KeySample sample{.inputCount = count(op, input)};
    if (sample.inputCount > 0) {
        op.purpose = Purpose::SampleForSort;
        const double fraction = std::min(20.0 * partitions / static_cast<double>(sample.inputCount), 1.0);
        sample.records =
            op.runFlat(operations::sample(op, input, {.fraction = fraction, .seed = 1, .role = Role::Sample}),
                       asPairs(op.dialect.item));
    }
    return sample;
}

/// The places in the sorted sample of the keys that become bounds.
std::vector<std::size_t> chooseBounds(const Operation &op, const KeySample &sample, const Order &order,
                                      std::size_t partitions) {
    std::vector<std::size_t> chosen;
    if (op.isPython()) {
        for (std::size_t bound = 1; bound < partitions && !sample.records.empty(); ++bound) {
            chosen.push_back(sample.records.size() * bound / partitions);
        }
        return chosen;
    }
    const auto key = [&](std::size_t place) -> const Value & { return itemsOf(sample.records[place])[0]; };
    return weightedBounds(sample, partitions, [&](std::size_t earlier, std::size_t later) {
        return order.less(op.dialect, key(earlier), key(later));
    });
}

Partitioner rangesFrom(const Operation &op, KeySample sample, const Order &order, int partitions) {
    std::vector<Value> keys;
    keys.reserve(sample.records.size());
    for (const Value &pair : sample.records) {
        keys.push_back(order.keyOf(itemsOf(pair)[0]));
    }
    sample.rearrange(Order{.ordering = order.ordering}.arrange(op.dialect, keys));
    const std::vector<std::size_t> places = chooseBounds(op, sample, order, partitions);
    recordSort(op, sample, places, order.descending);
    std::vector<Value> bounds;
    bounds.reserve(places.size());
    for (const std::size_t place : places) {
        bounds.push_back(itemsOf(sample.records[place])[0]);
    }
    return {.kind = Partitioner::Kind::Range,
            .count = static_cast<int>(places.size()) + 1,
            .function = make<RangeFunction>(op.dialect, makeList(std::move(bounds)), order)};
}

} // namespace

void KeySample::rearrange(std::span<const std::uint32_t> order) {
    records = Column{.values = std::move(records)}.extract(order).values;
    const std::vector<double> earlier = weights;
    for (std::size_t place = 0; place < earlier.size(); ++place) {
        weights[place] = earlier[order[place]];
    }
}

KeySample sampleAsJvm(Operation &op, const RddPtr &input, double size, const Pipe &reshape) {
    const double wanted = std::min(size, 1e6);
    const double perPartition = std::ceil(3 * wanted / std::max(input->partitionCount(), 1));
    const RddPtr keys = op.alias(input, "MapPartitionsRDD");
    std::vector<std::int64_t> counts(input->partitionCount());
    const Pipe draw =
        reservoir(static_cast<std::size_t>(std::min(perPartition, 1e9)), keys->spark.id, counts);
    op.purpose = Purpose::SampleForSort;
    const std::vector<std::vector<Value>> drawn =
        op.run(op.pipe(keys, draw, {.role = Role::Sample}), reshape);
    KeySample sample;
    for (const std::int64_t count : counts) {
        sample.inputCount += count;
    }
    const auto add = [&](const std::vector<Value> &records, double weight) {
        sample.records.insert(sample.records.end(), records.begin(), records.end());
        sample.weights.resize(sample.records.size(), static_cast<float>(weight));
    };
    const double fraction =
        std::min(wanted / static_cast<double>(std::max<std::int64_t>(sample.inputCount, 1)), 1.0);
    ConcatenatedRdd::Layout oversized;
    for (int partition = 0; partition < std::ssize(drawn); ++partition) {
        const auto count = static_cast<double>(counts[partition]);
        if (fraction * count > perPartition) {
            oversized.push_back({{0, partition}});
        } else {
            add(drawn[partition], count / static_cast<double>(drawn[partition].size()));
        }
    }
    if (!oversized.empty()) {
        const auto pruned = std::make_shared<ConcatenatedRdd>(
            std::vector{op.alias(input, "MapPartitionsRDD")}, [oversized](const Rdd &) { return oversized; });
        const SampleRule rule{
            .fraction = fraction, .seed = scrambleSeed(-input->spark.id - 1), .role = Role::Sample};
        add(op.runFlat(operations::sample(op, op.add(pruned, std::nullopt, "PartitionPruningRDD"), rule)),
            1 / fraction);
    }
    return sample;
}

std::vector<std::size_t> weightedBounds(const KeySample &sample, std::size_t partitions,
                                        const std::function<bool(std::size_t, std::size_t)> &precedes) {
    std::vector<std::size_t> chosen;
    partitions = std::min(partitions, sample.records.size());
    double total = 0;
    for (const double weight : sample.weights) {
        total += weight;
    }
    const double step = total / static_cast<double>(partitions);
    double target = step;
    double reached = 0;
    for (std::size_t place = 0; place < sample.records.size() && chosen.size() + 1 < partitions; ++place) {
        reached += sample.weights[place];
        if (reached >= target && (chosen.empty() || precedes(chosen.back(), place))) {
            chosen.push_back(place);
            target += step;
        }
    }
    return chosen;
}

void recordSort(const Operation &op, const KeySample &sample, const std::vector<std::size_t> &bounds,
                bool descending) {
    constexpr std::size_t mostSamplesKept = 2000;
    Recorder &recorder = op.session.recorder;
    if (recorder.detail != Recorder::Detail::Records) {
        return;
    }
    const auto describe = [&text = op.session.scheduler.text,
                           isSwapped = recorder.hasSwappedPairs(op.id)](const Value &pair) {
        const Value &key = itemsOf(pair)[0];
        return trace::SortPlan::Key{text.label(key), text.subject(pair, isSwapped),
                                    key.isNumber() ? std::optional(key.asNumber()) : std::nullopt};
    };
    trace::SortPlan plan{
        .ascending = !descending, .inputCount = sample.inputCount, .sampleCount = std::ssize(sample.records)};
    for (const Value &pair :
         std::span(sample.records).first(std::min(mostSamplesKept, sample.records.size()))) {
        plan.samples.push_back(describe(pair));
    }
    for (const std::size_t place : bounds) {
        plan.bounds.push_back(describe(sample.records[place]));
    }
    recorder.emit(trace::Put<trace::SortPlan>{op.id, std::move(plan)});
    recorder.driverEvent({.kind = trace::DriverEvent::Kind::Bounds, .span = op.span, .id = op.id});
}

RddPtr sortPartitions(Operation &op, const RddPtr &input, const Order &order) {
    const auto sort = [&dialect = op.dialect, descending = order.descending](Work &work, Stream &records) {
        Batch all;
        Column keys;
        const Order own = Order::inTask(work, descending);
        work.drain(records, [&](Batch &batch) {
            work.splitPairs(batch, dialect.item);
            if (own.key.isBound()) {
                keys.append(work.callOnEach(own.key, batch.records.fields[0], batch));
            }
            all.append(std::move(batch));
        });
        if (all.size() == 0) {
            return all;
        }
        const std::vector<Value> &compared = (own.key.isBound() ? keys : all.records.fields[0]).flatten();
        const std::vector<std::uint32_t> arranged = own.arrange(dialect, compared);
        noteTies(work, arranged, [&](std::uint32_t earlier, std::uint32_t later) {
            return own.less(dialect, compared[descending ? later : earlier],
                            compared[descending ? earlier : later]);
        });
        return all.extract(arranged);
    };
    return op.pipe(input, sortingPipe(sort),
                   {.role = Role::Sort,
                    .captured = order.captures(),
                    .keepsPartitioner = true,
                    .jvmClass = "ShuffledRDD"});
}

Partitioner rangePartitioner(Operation &op, const RddPtr &input, const Order &order, int partitions) {
    return rangesFrom(
        op, partitions > 1 ? sampleAsJvm(op, input, 20.0 * partitions, asPairs(nullptr)) : KeySample(), order,
        partitions);
}

RddPtr sortByKey(Operation &op, const RddPtr &input, const Order &order, int partitions) {
    // The lineage shows the shuffle to come while the jobs that prepare it run. finish() has the last word.
    op.traced().inputs.front().wide = true;
    op.session.recorder.putOperator(op.id);
    if (!op.isPython()) {
        const int wanted = partitions > 0 ? partitions : input->partitionCount();
        return repartitionAndSort(op, input, rangePartitioner(op, input, order, wanted), order);
    }
    const int wanted = defaultPartitioner(op, {input}, {.count = partitions}).count;
    if (wanted == 1) {
        recordSort(op, {}, {}, order.descending);
        return sortPartitions(op, input->partitionCount() > 1 ? coalesce(op, input, 1, Role::Prepare) : input,
                              order);
    }
    KeySample sample = sampleAsPython(op, input, wanted);
    return sample.inputCount == 0
               ? input
               : repartitionAndSort(op, input, rangesFrom(op, std::move(sample), order, wanted), order);
}

RddPtr sortBy(Operation &op, const RddPtr &input, const Value &key, const Order &order, int partitions) {
    const RddPtr keyed = op.pipe(input, pipes::keyBy(), {.role = Role::Prepare, .captured = {key}});
    return op.pipe(sortByKey(op, keyed, order, partitions), pipes::pairPart(1, nullptr),
                   {.role = Role::Finish});
}

RddPtr repartitionAndSort(Operation &op, const RddPtr &input, const Partitioner &partitioner,
                          const Order &order) {
    return sortPartitions(op, partitionBy(op, input, partitioner, ""), order);
}

} // namespace stagelight::operations
