#include "engine/rdd/Work.h"

#include <fmt/format.h>

namespace stagelight {

StreamPtr Work::input() const {
    const bool fused = rdd.dependencies.front().fused;
    return task.read(rdd.parent(), partition, fused ? captures + rdd.captured.size() : nullptr);
}

bool Work::pull(Stream &stream, Batch &batch, std::size_t limit) {
    raisePutOff();
    batch.clear();
    return stream.next(batch, limit);
}

void Work::drain(Stream &stream, const std::function<void(Batch &)> &consume) {
    Batch batch;
    for (std::size_t pulls = 0; pull(stream, batch, task.batchSize(pulls)); ++pulls) {
        if (batch.size() > 0) {
            consume(batch);
        }
    }
}

Batch Work::gather(Stream &stream) {
    Batch all;
    drain(stream, [&](Batch &batch) { all.append(std::move(batch)); });
    return all;
}

Column Work::callOnEach(const Value &function, const Column &arguments, Batch &batch) {
    Column results;
    runtime.at = rdd.span;
    try {
        if (!arguments.empty()) {
            function.object().callOnEach(arguments, results);
        }
    } catch (ProgramError &error) {
        putOff(error, batch, results.size());
    }
    return results;
}

void Work::splitPairs(Batch &batch, Value (*item)(const Value &, const Value &)) {
    if (batch.records.fields.size() == 2) {
        return;
    }
    const std::vector<Value> &records = batch.records.flatten();
    Column keys;
    Column values;
    keys.values.reserve(records.size());
    values.values.reserve(records.size());
    eachRow(batch, [&](std::size_t row) {
        std::array<Value, 2> pair;
        try {
            if (const Value &record = records[row]; isPlainTuple(record) && itemsOf(record).size() == 2) {
                pair = {itemsOf(record)[0], itemsOf(record)[1]};
            } else if (item) {
                pair = {item(records[row], Value::integer(0)), item(records[row], Value::integer(1))};
            } else {
                runtime.language.unpack(records[row], pair);
            }
        } catch (ProgramError &error) {
            error.diagnostic.hint =
                fmt::format("{} needs (key, value) pairs. Put a map before it that makes them, "
                            "such as Pair with 1.",
                            rdd.opName);
            throw;
        }
        keys.values.push_back(std::move(pair[0]));
        values.values.push_back(std::move(pair[1]));
    });
    batch.records = Column::pairs(std::move(keys), std::move(values));
}

void Work::putOff(ProgramError &error, Batch &batch, std::size_t row) {
    putOff(error, batch.records.row(row));
    batch.truncate(row);
}

void Work::putOff(ProgramError &error, const Value &record) {
    blame(error, record);
    pending = std::current_exception();
}

void Work::raisePutOff() {
    if (pending) {
        std::rethrow_exception(std::exchange(pending, nullptr));
    }
}

void Work::blame(ProgramError &error, const Value &record) const {
    runtime.locate(error);
    if (error.op < 0) {
        error.op = rdd.op;
        error.record = record.isBound() ? std::optional(task.describe(record)) : std::nullopt;
    }
}

} // namespace stagelight
