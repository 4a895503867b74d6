#include "engine/operations/Actions.h"

#include "engine/operations/Shuffles.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace stagelight::operations {
namespace {

/// Captures: zero, which may be Unbound, and the function.
Pipe foldRecords() {
    return summary([](Work &work, const EachBatch &each) {
        Value total = work.captured(0);
        std::vector<Value *> totals;
        std::vector<const Value *> values;
        each([&](Batch &batch) {
            std::span<const Value> records = batch.records.flatten();
            if (!total.isBound()) {
                total = records.front();
                records = records.subspan(1);
            }
            totals.assign(records.size(), &total);
            values.resize(records.size());
            std::iota(values.begin(), values.end(), records.data());
            std::size_t done = 0;
            try {
                work.runtime.at = work.rdd.span;
                work.captured(1).object().foldEach(totals, values, done);
            } catch (ProgramError &error) {
                work.putOff(error, records[done]);
            }
        });
        return total;
    });
}

Value foldOnDriver(Value total, const std::vector<Value> &parts, const Value &merge) {
    for (const Value &part : parts) {
        total = total.isBound() ? callWith(merge, std::move(total), part) : part;
    }
    return total;
}

int nextTakeSize(bool isPython, std::int64_t wanted, std::int64_t found, int scanned) {
    if (scanned == 0 || found == 0) {
        return std::max(1, 4 * scanned);
    }
    const double perRecord =
        1.5 * static_cast<double>(isPython ? wanted : wanted - found) * scanned / static_cast<double>(found);
    return static_cast<int>(
        std::clamp(isPython ? std::floor(perRecord) - scanned : std::ceil(perRecord), 1.0, 4.0 * scanned));
}

/// Keeps the best records so far, sorting only now and then.
Pipe bestRecords(const Dialect &dialect, bool descending, std::size_t wanted) {
    return pipes::whole([&dialect, descending, wanted](Work &work, Stream &input) {
        const Order order = Order::inTask(work, descending);
        Batch best;
        Column keys;
        Value worstKept;
        const auto trim = [&] {
            std::vector<std::uint32_t> rows = order.arrange(dialect, keys.values);
            rows.resize(std::min(rows.size(), wanted));
            best = best.extract(rows);
            keys = keys.extract(rows);
            worstKept = rows.size() == wanted && wanted > 0 ? keys.values.back() : Value();
        };
        work.drain(input, [&](Batch &batch) {
            Column own =
                order.key.isBound() ? work.callOnEach(order.key, batch.records, batch) : batch.records;
            const std::vector<Value> &candidates = own.flatten();
            std::vector<std::uint32_t> better;
            work.eachRow(batch, [&](std::size_t row) {
                if (!worstKept.isBound() || (descending ? order.less(dialect, worstKept, candidates[row])
                                                        : order.less(dialect, candidates[row], worstKept))) {
                    better.push_back(static_cast<std::uint32_t>(row));
                }
            });
            best.append(batch.extract(better));
            keys.append(own.extract(better));
            if (best.size() / 2 >= std::max<std::size_t>(wanted, 16)) {
                trim();
            }
        });
        trim();
        return best;
    });
}

} // namespace

Pipe summary(std::function<Value(Work &, const EachBatch &)> summarise) {
    return pipes::whole([summarise = std::move(summarise)](Work &work, Stream &input) {
        Origins origins;
        Value result = summarise(work, [&](const std::function<void(Batch &)> &consume) {
            work.drain(input, [&](Batch &batch) {
                pipes::addOrigins(origins, batch);
                consume(batch);
            });
        });
        return result.isBound() ? pipes::single(std::move(result), std::move(origins)) : Batch();
    });
}

Pipe countRecords() {
    return summary([](Work &, const EachBatch &each) {
        std::size_t total = 0;
        each([&](Batch &batch) { total += batch.size(); });
        return Value::integer(static_cast<std::int64_t>(total));
    });
}

std::int64_t count(Operation &op, const RddPtr &input) {
    std::int64_t total = 0;
    for (const Value &part : op.runFlat(input, countRecords())) {
        total += part.asInteger();
    }
    return total;
}

std::vector<Value> take(Operation &op, const RddPtr &input, std::int64_t wanted, bool growsAsPython) {
    std::vector<Value> taken;
    for (int scanned = 0; std::ssize(taken) < wanted && scanned < input->partitionCount();) {
        const int more = nextTakeSize(growsAsPython, wanted, std::ssize(taken), scanned);
        std::vector<int> partitions(std::min(more, input->partitionCount() - scanned));
        std::iota(partitions.begin(), partitions.end(), scanned);
        scanned += more;
        std::ranges::move(op.runFlat(input, pipes::take(wanted - std::ssize(taken)), {}, partitions),
                          std::back_inserter(taken));
    }
    taken.resize(std::clamp<std::int64_t>(wanted, 0, std::ssize(taken)));
    return taken;
}

Value reduce(Operation &op, const RddPtr &input, const Value &merge) {
    return aggregate(op, input, {}, merge, merge);
}

Value aggregate(Operation &op, const RddPtr &input, const Value &zero, const Value &add, const Value &merge) {
    const std::vector<Value> parts = op.runFlat(input, foldRecords(), {zero, add});
    return foldOnDriver(op.isPython() ? zero : deepCopy(zero), parts, merge);
}

Value treeAggregate(Operation &op, const RddPtr &input, const Value &zero, const Value &add,
                    const Value &merge, int depth) {
    double partitions = input->partitionCount();
    if (partitions == 0) {
        return zero;
    }
    const double scale = std::max(std::ceil(std::pow(partitions, 1.0 / depth)), 2.0);
    RddPtr parts = op.pipe(input, foldRecords(), {.role = Role::Prepare, .captured = {zero, add}});
    while (partitions > scale + (op.isPython() ? partitions / scale : std::ceil(partitions / scale))) {
        partitions = op.isPython() ? partitions / scale : std::floor(partitions / scale);
        const Partitioner fewer{.count = static_cast<int>(partitions)};
        const auto keyByGroup = [fewer = fewer.count, number = op.dialect.smallInteger](Work &work,
                                                                                        Batch &batch) {
            Column keys{.values = std::vector(batch.size(), number(work.partition % fewer))};
            batch.records = Column::pairs(std::move(keys), std::move(batch.records));
        };
        parts = op.pipe(parts, pipes::eachBatch(keyByGroup), {.role = Role::Prepare});
        parts = op.isPython() || !zero.isBound() ? combineByKey(op, parts, {{}, merge, merge}, fewer)
                                                 : aggregateByKey(op, parts, zero, merge, merge, fewer);
        parts = op.pipe(parts, pipes::pairPart(1, nullptr), {.role = Role::Finish});
    }
    return aggregate(op, parts, op.isPython() ? Value() : zero, merge, merge);
}

std::vector<Value> firstInOrder(Operation &op, const RddPtr &input, const Order &order, std::int64_t wanted) {
    std::vector<Value> best =
        op.runFlat(input, bestRecords(op.dialect, order.descending, wanted), order.captures());
    order.sort(op.dialect, best);
    best.resize(std::min<std::size_t>(best.size(), wanted));
    return best;
}

KeyTable reduceByKeyLocally(Operation &op, const RddPtr &pairs, const Value &merge) {
    KeyTable totals;
    for (const Value &pair : op.runFlat(pairs, pipes::combineByKey(), {Value(), merge})) {
        Value &total = totals[itemsOf(pair)[0]];
        total = total.isBound() ? callWith(merge, total, itemsOf(pair)[1]) : itemsOf(pair)[1];
    }
    return totals;
}

KeyTable countOccurrences(Operation &op, const RddPtr &input, bool ofKeys) {
    const RddPtr keys = ofKeys          ? op.pipe(input, pipes::pairPart(0, op.dialect.item),
                                                  {.role = std::nullopt, .keepsPartitioner = true, .jvmClass = ""})
                        : op.isPython() ? input
                                        : op.alias(input, "MapPartitionsRDD");
    const RddPtr ones = op.pipe(keys, pipes::pairWith(Value::integer(1)),
                                {.role = Role::Prepare, .keepsPartitioner = ofKeys});
    if (op.isPython()) {
        return reduceByKeyLocally(op, ones, addCounts());
    }
    KeyTable counts;
    for (const Value &pair : op.runFlat(combineByKey(op, ones, {{}, addCounts(), addCounts()}, {}))) {
        counts[itemsOf(pair)[0]] = itemsOf(pair)[1];
    }
    return counts;
}

std::vector<Value> lookup(Operation &op, const RddPtr &input, const Value &key) {
    std::optional<std::vector<int>> partitions;
    if (const std::optional<Partitioner> &partitioner = input->partitioner;
        partitioner && partitioner->count > 0) {
        const std::int64_t hash = partitioner->function.isBound()
                                      ? callWith(partitioner->function, key).asInteger()
                                      : Runtime::current().language.partitionHash(key);
        partitions = {nonNegativeRemainder(hash, partitioner->count)};
    } else if (!op.isPython()) {
        op.session.nextRddId += 2; // Scala's filter and map.
    }
    const auto matching = [item = op.dialect.item](Work &work, Batch &batch) {
        work.splitPairs(batch, item);
        std::vector<std::uint32_t> rows;
        for (std::uint32_t row = 0; row < batch.size(); ++row) {
            if (equals(batch.records.fields[0].row(row), work.captured())) {
                rows.push_back(row);
            }
        }
        batch = batch.extract(rows);
        batch.records = Column(std::move(batch.records.fields[1]));
    };
    return op.runFlat(input, pipes::eachBatch(matching), {key}, partitions);
}

void forEachRecord(Operation &op, const RddPtr &input, const Value &function) {
    const auto callAll = [](Work &work, const EachBatch &each) {
        each([&](Batch &batch) { work.callOnEach(work.captured(), batch.records, batch); });
        return Value();
    };
    op.consume(input, summary(callAll), {function});
}

void forEachPartition(Operation &op, const RddPtr &input, const Value &function) {
    const auto callOnce = [&dialect = op.dialect](const Work &work, StreamPtr records) {
        return makeWholeStream([&dialect, work, records = std::move(records)]() mutable {
            return work.attempt([&] {
                const Value result =
                    callWith(work.captured(), dialect.wrapIterator(iterateStream(
                                                  work, std::move(records), std::make_shared<Origins>())));
                // PySpark runs a generator function to its end.
                if (auto *rest = dialect.isPython ? result.tryAs<Iterator>() : nullptr) {
                    for (Value item; rest->next(item);) {
                        work.runtime.step();
                    }
                }
                return Batch();
            });
        });
    };
    op.consume(input, callOnce, {function});
}

} // namespace stagelight::operations
