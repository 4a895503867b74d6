// The pipes that give any number of records for each that they read.

#include "engine/rdd/Pipes.h"

#include <fmt/format.h>

namespace stagelight {
namespace {

Ref<Iterator> iterateResult(const Work &work, const Value &result) {
    try {
        return work.runtime.language.iterate(result);
    } catch (ProgramError &error) {
        error.diagnostic.hint =
            fmt::format("The function of {} must return a list or other collection.{}", work.rdd.opName,
                        work.rdd.opName == "flatMap" ? " For one result per record, use map." : "");
        throw;
    }
}

class FlattenStream final : public Stream {
public:
    FlattenStream(Work work, StreamPtr input, std::function<Column(Work &, Batch &)> expand, bool keyed)
        : work(std::move(work)), input(std::move(input)), expand(std::move(expand)), keyed(keyed) {}

    bool next(Batch &batch, std::size_t limit) override {
        if (row == sources.size()) {
            // Most records expand to several, and a smaller batch of them stays in the processor's cache.
            row = 0;
            if (!work.pull(*input, sources, (limit + 3) / 4)) {
                return false;
            }
            results = sources.size() > 0 ? std::move(expand(work, sources).flatten()) : std::vector<Value>();
        }
        std::vector<Value> &items = batch.records.values;
        items.reserve(limit);
        Column keys;
        while (row < sources.size() && items.size() < limit) {
            const std::size_t source = row;
            const std::size_t before = items.size();
            try {
                takeItems(items, limit);
            } catch (ProgramError &error) {
                work.putOff(error, sources, row);
            }
            if (keyed && items.size() > before) {
                keys.values.resize(items.size(), key);
            }
            for (std::size_t made = before; source < sources.origins.size() && made < items.size(); ++made) {
                batch.setOrigins(made, sources.origins[source]);
            }
        }
        if (keyed) {
            batch.records = Column::pairs(std::move(keys), std::move(batch.records));
        }
        return true;
    }

private:
    /// Takes from the current record's result, and moves on when that is used up.
    void takeItems(std::vector<Value> &items, std::size_t limit) {
        const Value &result = results[row];
        if (keyed) {
            key = sources.records.fields[0].row(row);
        }
        if (result.is(Kind::List) && !result.object().isShared()) {
            std::vector<Value> &own = result.as<List>().items;
            const std::size_t count = std::min(own.size() - taken, limit - items.size());
            const auto first = std::move_iterator(own.begin() + taken);
            items.insert(items.end(), first, first + count);
            taken += count;
            if (taken < own.size()) {
                return;
            }
        } else {
            work.runtime.at = work.rdd.span;
            if (!iterator) {
                iterator = iterateResult(work, result);
            }
            for (Value item; iterator->next(item);) {
                items.push_back(std::exchange(item, {}));
                if (items.size() == limit) {
                    return;
                }
            }
            iterator = {};
        }
        taken = 0;
        results[row++] = {};
    }

    Work work;
    StreamPtr input;
    std::function<Column(Work &, Batch &)> expand;
    bool keyed;
    Batch sources;
    std::vector<Value> results;
    std::size_t row = 0;
    std::size_t taken = 0;
    Ref<Iterator> iterator;
    Value key;
};

class PartitionFunctionStream final : public Stream {
public:
    PartitionFunctionStream(Work work, StreamPtr input, Value (*makeIndex)(int), Value (*wrap)(Ref<Iterator>))
        : work(std::move(work)), input(std::move(input)), makeIndex(makeIndex), wrap(wrap) {}

    bool next(Batch &batch, std::size_t limit) override {
        work.raisePutOff();
        if (!input && !results) {
            return false;
        }
        work.runtime.at = work.rdd.span;
        try {
            if (input) {
                start();
            }
            for (Value item; batch.size() < limit;) {
                if (!results->next(item)) {
                    results = {};
                    break;
                }
                // A record is taken to come from those that the function read since its last one.
                batch.setOrigins(batch.size(), std::exchange(*consumed, {}));
                batch.records.values.push_back(std::exchange(item, {}));
            }
        } catch (ProgramError &error) {
            work.putOff(error);
        }
        return true;
    }

private:
    void start() {
        const Value records = wrap(iterateStream(work, std::move(input), consumed));
        const Value &function = work.captured();
        results = iterateResult(work, makeIndex ? callWith(function, makeIndex(work.partition), records)
                                                : callWith(function, records));
    }

    Work work;
    StreamPtr input;
    Value (*makeIndex)(int);
    Value (*wrap)(Ref<Iterator>);
    Ref<Iterator> results;
    std::shared_ptr<Origins> consumed = std::make_shared<Origins>();
};

} // namespace

Ref<Iterator> iterateStream(const Work &work, StreamPtr input, std::shared_ptr<Origins> consumed) {
    return makeIterator([&task = work.task, input = std::move(input), consumed = std::move(consumed),
                         batch = Batch(), row = std::size_t{0}, pulls = std::size_t{0}](Value &item) mutable {
        while (row == batch.size()) {
            row = 0;
            batch.clear();
            if (!input || !input->next(batch, task.batchSize(pulls++))) {
                input.reset();
                return false;
            }
        }
        const Origins &origins = batch.originsOf(row);
        consumed->insert(consumed->end(), origins.begin(), origins.end());
        item = batch.records.row(row++);
        return true;
    });
}

Pipe pipes::flatten(std::function<Column(Work &, Batch &)> expand, bool keyed) {
    return [expand = std::move(expand), keyed](Work work, StreamPtr input) -> StreamPtr {
        return std::make_unique<FlattenStream>(std::move(work), std::move(input), expand, keyed);
    };
}

Pipe pipes::flatMap() {
    return flatten(
        [](Work &work, Batch &batch) { return work.callOnEach(work.captured(), batch.records, batch); },
        false);
}

Pipe pipes::flatMapValues(ItemReader item) {
    return flatten(
        [item](Work &work, Batch &batch) {
            work.splitPairs(batch, item);
            return work.callOnEach(work.captured(), batch.records.fields[1], batch);
        },
        true);
}

Pipe pipes::mapPartitions(Value (*makeIndex)(int), Value (*wrap)(Ref<Iterator>)) {
    return [makeIndex, wrap](Work work, StreamPtr input) -> StreamPtr {
        return std::make_unique<PartitionFunctionStream>(std::move(work), std::move(input), makeIndex, wrap);
    };
}

} // namespace stagelight
