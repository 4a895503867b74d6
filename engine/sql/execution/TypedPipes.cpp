#include "engine/sql/execution/RowOrder.h"
#include "engine/sql/execution/RowPipes.h"
#include "engine/sql/plan/ExprTrees.h"

#include <algorithm>

namespace stagelight::sql::rowPipes {
namespace {

enum Capture : std::uint8_t { TheFunction, TheDecoder, TheEncoder, TheKeyDecoder };

/// Leaves `rows` as they are if `keeps`.
Column decoded(Work &work, Capture decoder, Column &rows, Batch &batch, bool keeps) {
    if (work.captured(decoder).isBound()) {
        return work.callOnEach(work.captured(decoder), rows, batch);
    }
    return keeps ? rows.fields.front() : std::move(rows.fields.front());
}

Column encoded(Work &work, Column objects, Batch &batch, std::size_t width) {
    Column rows;
    if (work.captured(TheEncoder).isBound()) {
        rows = work.callOnEach(work.captured(TheEncoder), objects, batch);
    } else {
        rows.fields.push_back(std::move(objects));
    }
    splitRows(rows, width);
    return rows;
}

/// The function's result for each row, which stays in the batch.
Column resultsBeside(Work &work, Batch &batch, std::size_t width) {
    splitRows(batch.records, width);
    if (!work.captured(TheDecoder).isBound()) {
        return work.callOnEach(work.captured(TheFunction), batch.records.fields.front(), batch);
    }
    return work.callOnEach(work.captured(TheFunction), decoded(work, TheDecoder, batch.records, batch, true),
                           batch);
}

Pipe typedFilter(std::size_t width) {
    return pipes::eachBatch([width](Work &work, Batch &batch) {
        Column tests = resultsBeside(work, batch, width);
        std::vector<std::uint32_t> kept;
        work.eachRow(batch, [&, &verdicts = tests.flatten()](std::size_t row) {
            if (work.runtime.language.test(verdicts[row])) {
                kept.push_back(static_cast<std::uint32_t>(row));
            }
        });
        if (kept.size() < batch.size()) {
            batch = batch.extract(kept);
        }
    });
}

Pipe appendColumns(std::size_t width, std::size_t made) {
    return pipes::eachBatch([width, made](Work &work, Batch &batch) {
        Column more = encoded(work, resultsBeside(work, batch, width), batch, made);
        batch.records.values.clear();
        std::ranges::move(more.fields, std::back_inserter(batch.records.fields));
    });
}

/// From rows that are sorted by their last columns, a pair of a key and an iterator for each run.
Pipe groupRuns(const Dialect &dialect, const Schema &input, std::size_t keys) {
    const RowOrder order(newColumns({input.end() - static_cast<std::ptrdiff_t>(keys), input.end()}));
    return pipes::whole([&dialect, order, width = input.size()](Work &work, Stream &records) {
        Batch all = work.gather(records);
        splitRows(all.records, width);
        Column own = all.records;
        const auto firstKey = own.fields.end() - std::ssize(order.orders);
        Column keyRows{.fields = {firstKey, own.fields.end()}};
        own.fields.erase(firstKey, own.fields.end());
        Column objects = decoded(work, TheDecoder, own, all, false);
        const Column keyObjects = decoded(work, TheKeyDecoder, keyRows, all, true);
        work.raisePutOff();
        const std::vector<Operand> operands = operandsOf(keyRows);
        Batch groups;
        for (std::size_t first = 0, end = 0; first < all.size(); first = end) {
            end = order.endOfRun(operands, first, all.size());
            Origins origins;
            pipes::addOrigins(origins, all.extract(first, end - first));
            const Value members = makeList(std::move(objects.extract(first, end - first).flatten()));
            groups.append(pipes::single(
                makeTuple(keyObjects.row(first), dialect.wrapIterator(members.object().iterate())),
                std::move(origins)));
        }
        return groups;
    });
}

} // namespace

Pipe decode(std::size_t width) {
    return pipes::eachBatch([width](Work &work, Batch &batch) {
        splitRows(batch.records, width);
        if (width == 0) {
            batch.records.values.assign(batch.size(), makeTuple());
        }
        batch.records = decoded(work, TheDecoder, batch.records, batch, false);
    });
}

Pipe encode(std::size_t width) {
    return pipes::eachBatch([width](Work &work, Batch &batch) {
        batch.records =
            encoded(work, work.captured(TheEncoder).isBound() ? batch.records : std::move(batch.records),
                    batch, width);
    });
}

Pipe typed(TypedFunction::Mode mode, const Dialect &dialect, const Schema &input, std::size_t keys,
           std::size_t made) {
    using Mode = TypedFunction::Mode;
    const auto between = [&](Pipe first, Pipe second) {
        return chain(chain(std::move(first), std::move(second)), encode(made));
    };
    switch (mode) {
    case Mode::Filter: return typedFilter(input.size());
    case Mode::AppendColumns: return appendColumns(input.size(), made);
    case Mode::Map: return between(decode(input.size()), pipes::map());
    case Mode::FlatMap: return between(decode(input.size()), pipes::flatMap());
    case Mode::MapPartitions:
        return between(decode(input.size()), pipes::mapPartitions(nullptr, dialect.wrapIterator));
    default: return between(groupRuns(dialect, input, keys), pipes::flatMap());
    }
}

} // namespace stagelight::sql::rowPipes
