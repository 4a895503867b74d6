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
    /// With Shape::Direct, `expand` does nothing but call the captured function.
    enum class Shape : std::uint8_t { Plain, Keyed, Direct };

    FlattenStream(Work work, StreamPtr input, std::function<Column(Work &, Batch &)> expand, Shape shape)
        : work(std::move(work)), input(std::move(input)), expand(std::move(expand)),
          keyed(shape == Shape::Keyed), mayAppend(shape == Shape::Direct) {}

    bool next(Batch &batch, std::size_t limit) override {
        if (row == sources.size()) {
            // Most records expand to several, and a smaller batch of them stays in the processor's cache.
            row = 0;
            if (!work.pull(*input, sources, (limit + 3) / 4)) {
                return false;
            }
            // Only a stage of pure functions has several records at a time.
            isAppending = mayAppend && sources.records.values.size() > 1 && sources.origins.empty();
            if (!isAppending) {
                expandRest();
            }
        }
        std::vector<Value> &items = batch.records.values;
        items.reserve(limit);
        if (isAppending) {
            appendDirectly(items, limit);
            return true;
        }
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
    void expandRest() {
        if (row > 0) {
            sources = sources.extract(row, sources.size() - row);
            row = 0;
        }
        results = sources.size() > 0 ? std::move(expand(work, sources).flatten()) : std::vector<Value>();
    }
    /// Has the function put its items straight into the batch, for as long as it can.
    void appendDirectly(std::vector<Value> &items, std::size_t limit) {
        if (overflow.isBound()) {
            if (!moveItems(overflow, items, limit)) {
                return;
            }
            overflow = {};
            taken = 0;
            ++row;
        }
        row += work.captured().object().appendItemsOfEach(std::span(sources.records.values).subspan(row),
                                                          items, limit);
        if (items.size() > limit) {
            overflow = makeList({std::move_iterator(items.begin() + limit), std::move_iterator(items.end())});
            items.resize(limit);
            --row;
        } else if (row < sources.size() && items.size() < limit) {
            mayAppend = isAppending = false;
            expandRest();
        }
    }
    /// Moves on through a list that nothing else holds. Says whether it is used up.
    bool moveItems(const Value &list, std::vector<Value> &items, std::size_t limit) {
        std::vector<Value> &own = list.as<List>().items();
        const std::size_t count = std::min(own.size() - taken, limit - items.size());
        const auto first = std::move_iterator(own.begin() + taken);
        items.insert(items.end(), first, first + count);
        taken += count;
        return taken == own.size();
    }
    /// Takes from the current record's result, and moves on when that is used up.
    void takeItems(std::vector<Value> &items, std::size_t limit) {
        const Value &result = results[row];
        if (keyed) {
            key = sources.records.fields[0].row(row);
        }
        if (result.is(Kind::List) && !result.object().isShared()) {
            if (!moveItems(result, items, limit)) {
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
    bool mayAppend;
    bool isAppending = false;
    Value overflow; ///< While appending, the current record's items that the last batch had no room for.
    Batch sources;
    std::vector<Value> results;
    std::size_t row = 0;
    std::size_t taken = 0;
    Ref<Iterator> iterator;
    Value key;
};

Pipe flattening(std::function<Column(Work &, Batch &)> expand, FlattenStream::Shape shape) {
    return [expand = std::move(expand), shape](Work work, StreamPtr input) -> StreamPtr {
        return std::make_unique<FlattenStream>(std::move(work), std::move(input), expand, shape);
    };
}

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
    return flattening(std::move(expand), keyed ? FlattenStream::Shape::Keyed : FlattenStream::Shape::Plain);
}

Pipe pipes::flatMap() {
    return flattening(
        [](Work &work, Batch &batch) { return work.callOnEach(work.captured(), batch.records, batch); },
        FlattenStream::Shape::Direct);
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
