#include "engine/rdd/Pipes.h"

namespace stagelight::pipes {

Pipe eachBatch(std::function<void(Work &, Batch &)> change) {
    return [change = std::move(change)](Work work, StreamPtr input) {
        return makeStream([change, work = std::move(work),
                           input = std::move(input)](Batch &batch, std::size_t limit) mutable {
            if (!work.pull(*input, batch, limit)) {
                return false;
            }
            if (batch.size() > 0) {
                change(work, batch);
            }
            return true;
        });
    };
}

Pipe whole(std::function<Batch(Work &, Stream &)> produce) {
    return [produce = std::move(produce)](Work work, StreamPtr input) {
        return makeWholeStream([&produce, work = std::move(work), input = std::move(input)]() mutable {
            const StreamPtr finished = std::move(input);
            return work.attempt([&] { return produce(work, *finished); });
        });
    };
}

Batch single(Value record, Origins origins) {
    Batch batch;
    batch.records.values.push_back(std::move(record));
    batch.setOrigins(0, std::move(origins));
    return batch;
}

void addOrigins(Origins &all, const Batch &batch) {
    for (const Origins &each : batch.origins) {
        all.insert(all.end(), each.begin(), each.end());
    }
}

Pipe identity() {
    return [](const Work &, StreamPtr input) { return input; };
}

Pipe map() {
    return eachBatch([](Work &work, Batch &batch) {
        batch.records = work.callOnEach(work.captured(), batch.records, batch);
    });
}

Pipe filter(FilterStyle style) {
    return eachBatch([style](Work &work, Batch &batch) {
        if (style.onKeys) {
            work.splitPairs(batch);
        }
        Column tests =
            work.callOnEach(work.captured(), style.onKeys ? batch.records.fields[0] : batch.records, batch);
        const std::vector<Value> &verdicts = tests.flatten();
        std::vector<std::uint32_t> kept(batch.size());
        std::size_t count = 0;
        work.eachRow(batch, [&](std::size_t row) {
            kept[count] = static_cast<std::uint32_t>(row);
            count += work.runtime.language.test(verdicts[row]) != style.inverted ? 1 : 0;
        });
        if (count < batch.size()) {
            batch = batch.extract(std::span(kept).first(count));
        }
    });
}

Pipe keyBy() {
    return eachBatch([](Work &work, Batch &batch) {
        Column keys = work.callOnEach(work.captured(), batch.records, batch);
        batch.records = Column::pairs(std::move(keys), std::move(batch.records));
    });
}

Pipe mapValues(ItemReader item) {
    return eachBatch([item](Work &work, Batch &batch) {
        work.splitPairs(batch, item);
        batch.records.fields[1] = work.callOnEach(work.captured(), batch.records.fields[1], batch);
    });
}

Pipe pairWith(const Value &value) {
    return eachBatch([value](Work &, Batch &batch) {
        Column values{.values = std::vector(batch.size(), value)};
        batch.records = Column::pairs(std::move(batch.records), std::move(values));
    });
}

Pipe pairPart(std::size_t index, ItemReader item) {
    return eachBatch([index, item](Work &work, Batch &batch) {
        Column parts;
        if (index < batch.records.fields.size()) {
            parts = std::move(batch.records.fields[index]);
        } else if (item) {
            work.eachRow(batch, [&](std::size_t row) {
                parts.values.push_back(
                    item(batch.records.row(row), Value::integer(static_cast<std::int64_t>(index))));
            });
        } else {
            work.splitPairs(batch);
            parts = std::move(batch.records.fields[index]);
        }
        batch.records = std::move(parts);
    });
}

Pipe numbered(std::function<std::int64_t(int partition)> first, std::int64_t stride) {
    return eachBatch([first = std::make_shared<decltype(first)>(std::move(first)), stride,
                      seen = std::int64_t{0}](Work &work, Batch &batch) mutable {
        const std::int64_t start = (*first)(work.partition);
        Column numbers;
        for (std::size_t row = 0; row < batch.size(); ++row) {
            numbers.values.push_back(Value::integer(start + seen++ * stride));
        }
        batch.records = Column::pairs(std::move(batch.records), std::move(numbers));
    });
}

Pipe take(std::int64_t count) {
    return [count](const Work &, StreamPtr input) {
        return makeStream([left = static_cast<std::size_t>(count),
                           input = std::move(input)](Batch &batch, std::size_t limit) mutable {
            const bool more = left > 0 && input->next(batch, std::min(limit, left));
            left -= batch.size();
            return more;
        });
    };
}

Pipe sample(std::function<Sampler(Work &)> makeSampler) {
    return flatten(
        [makeSampler = std::move(makeSampler), sampler = Sampler()](Work &work, Batch &batch) mutable {
            if (!sampler) {
                sampler = makeSampler(work);
            }
            const std::vector<Value> &records = batch.records.flatten();
            const Value nothing = makeList();
            Column copies;
            work.eachRow(batch, [&](std::size_t row) {
                const int times = sampler(records[row]);
                copies.values.push_back(times == 0 ? nothing : makeList(std::vector(times, records[row])));
            });
            return copies;
        },
        false);
}

Pipe glom(const Type *flavour) {
    return whole([flavour](Work &work, Stream &input) {
        Batch all = work.gather(input);
        Origins origins;
        addOrigins(origins, all);
        return single(makeList(std::move(all.records.flatten()), flavour), std::move(origins));
    });
}

} // namespace stagelight::pipes
