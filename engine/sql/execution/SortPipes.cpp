#include "engine/sql/execution/SortPipes.h"

#include "engine/operations/Ties.h"
#include "engine/sql/execution/RowOrder.h"
#include "engine/value/Prefetch.h"

#include <algorithm>

namespace stagelight::sql {
namespace {

/// Reads its whole input when it is first pulled. Rows stay where they were put until they are handed on.
class SortStream final : public Stream {
public:
    SortStream(Work work, StreamPtr input, const RowOrder &order, std::size_t width)
        : work(std::move(work)), input(std::move(input)), order(order), width(width),
          rows(std::max<std::size_t>(placeKeys(), 1)) {}

    bool next(Batch &batch, std::size_t limit) override {
        if (input) {
            work.attempt([&] { readAll(*std::exchange(input, nullptr)); });
            arrange();
        }
        constexpr std::size_t lookAhead = 24;
        const std::size_t count = std::min(limit, arranged.size() - given);
        std::vector<Column> &fields = batch.records.fields;
        fields.resize(width);
        for (Column &field : fields) {
            field.values.resize(count);
        }
        for (std::size_t place = 0; place < count; ++place) {
            prefetch(rows.at(arranged[std::min(given + place + lookAhead, arranged.size() - 1)]));
            Value *row = rows.at(arranged[given + place]);
            for (std::size_t field = 0; field < width; ++field) {
                fields[field].values[place] = std::move(row[field]);
            }
        }
        padRows(batch.records, count);
        for (std::size_t place = given; place < std::min(given + count, traced.origins.size()); ++place) {
            batch.origins.push_back(std::move(traced.origins[place]));
        }
        given += count;
        return count > 0;
    }

private:
    /// Keys that are no columns are held after those. Returns how many values that makes for each row.
    std::size_t placeKeys() {
        for (const ExprPtr &each : order.orders) {
            const ExprPtr &key = each->children.front();
            keys.push_back(
                {&rows, key->is(Expr::Column) ? static_cast<std::size_t>(key->id) : width + computed.size()});
            if (!key->is(Expr::Column)) {
                computed.push_back(key);
            }
        }
        return width + computed.size();
    }

    void readAll(Stream &stream) {
        Evaluators evaluators(work, computed, width);
        work.drain(stream, [&](Batch &batch) {
            Column extra = evaluators.copies(work, batch);
            const std::size_t first = rows.size();
            const std::size_t count = batch.size();
            rows.grow(count);
            for (std::size_t field = 0; field < width + computed.size(); ++field) {
                Column &column = field < width ? batch.records.fields[field] : extra.fields[field - width];
                for (std::size_t row = 0; row < count; ++row) {
                    rows.at(first + row)[field] = std::move(column.values[row]);
                }
            }
            for (std::size_t row = 0; row < batch.origins.size(); ++row) {
                traced.setOrigins(first + row, std::move(batch.origins[row]));
            }
        });
    }

    void arrange() {
        arranged = order.arrangeAsSpark(keys, rows.size());
        noteTies(work, arranged, [&](std::uint32_t earlier, std::uint32_t later) {
            return order.compare(keys, earlier, later) != 0;
        });
        const Batch unsorted = std::exchange(traced, {});
        for (std::size_t place = 0; place < arranged.size() && !unsorted.origins.empty(); ++place) {
            traced.setOrigins(place, unsorted.originsOf(arranged[place]));
        }
    }

    Work work;
    StreamPtr input;
    const RowOrder &order;
    std::size_t width;
    Exprs computed;
    std::vector<PagedRows::Cells> keys;
    PagedRows rows;
    Batch traced; ///< Only the rows' origins.
    std::vector<std::uint32_t> arranged;
    std::size_t given = 0;
};

} // namespace

Pipe rowPipes::sort(Exprs orders, std::size_t width) {
    return watchedForTies([order = RowOrder(std::move(orders)), width](Work work, StreamPtr input) {
        return std::make_unique<SortStream>(std::move(work), std::move(input), order, width);
    });
}

Pipe rowPipes::top(Exprs orders, std::size_t width, std::size_t count) {
    return pipes::whole([order = RowOrder(std::move(orders)), width, count](Work &work, Stream &input) {
        Evaluators evaluators(work, order.orders, width);
        KeyedRows best;
        bool isFull = false;
        const auto trim = [&] {
            std::vector<std::uint32_t> kept = order.arrange(operandsOf(best.keys), best.rows.size());
            kept.resize(std::min(kept.size(), count));
            best.rows = best.rows.extract(kept);
            best.keys = best.keys.extract(kept);
            isFull = kept.size() == count && count > 0;
        };
        work.drain(input, [&](Batch &batch) {
            const Operands keys = evaluators.evaluate(work, batch);
            const std::vector<Operand> known = operandsOf(best.keys);
            std::vector<std::uint32_t> better;
            for (std::uint32_t row = 0; row < batch.size(); ++row) {
                if (!isFull || order.compare(keys, row, known, count - 1) < 0) {
                    better.push_back(row);
                }
            }
            Column betterKeys{.fields = std::vector<Column>(keys.size())};
            for (std::size_t index = 0; index < keys.size(); ++index) {
                std::ranges::transform(better, std::back_inserter(betterKeys.fields[index].values),
                                       [&](std::uint32_t row) { return keys[index][row]; });
            }
            best.keys.append(std::move(betterKeys));
            best.rows.append(batch.extract(better));
            if (best.rows.size() / 2 >= std::max<std::size_t>(count, 16)) {
                trim();
            }
        });
        trim();
        return std::move(best.rows);
    });
}

} // namespace stagelight::sql
