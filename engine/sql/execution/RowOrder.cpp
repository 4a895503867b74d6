#include "engine/sql/execution/RowOrder.h"

#include "engine/operations/Ties.h"
#include "engine/sql/types/Comparing.h"
#include "engine/value/Sorting.h"

#include <algorithm>
#include <bit>

namespace stagelight::sql {
namespace {

/// Whether 64 bits tell all its values apart.
bool isRankedFully(const DataType &type) {
    return !type.isNested() && !type.is(DataType::String) && type.precision <= 18;
}

std::uint64_t directedRank(const Expr &order, const Value &key) {
    const std::uint64_t rank = key.isReal() ? rankOf(asKey(key)) : rankOf(key);
    return order.ascending ? rank : ~rank;
}

/// Writes the keys' ranks behind those so far, in as few bits as their range needs, if that many are free.
bool packRanks(const Expr &order, const Operand &keys, std::vector<std::uint64_t> &ranks, int &freeBits) {
    if (!isRankedFully(order.type)) {
        return false;
    }
    std::uint64_t lowest = UINT64_MAX;
    std::uint64_t highest = 0;
    for (std::size_t row = 0; row < ranks.size(); ++row) {
        if (!keys[row].isNone()) {
            const std::uint64_t rank = directedRank(order, keys[row]);
            lowest = std::min(lowest, rank);
            highest = std::max(highest, rank);
        }
    }
    const std::uint64_t range = highest - std::min(lowest, highest);
    // Null needs one more rank, at either end.
    const int bits = range >> 62 == 0 ? static_cast<int>(std::bit_width(range + 1)) : INT32_MAX;
    if (bits > freeBits) {
        return false;
    }
    freeBits -= bits;
    for (std::size_t row = 0; row < ranks.size(); ++row) {
        const std::uint64_t rank = !keys[row].isNone()
                                       ? directedRank(order, keys[row]) - lowest + (order.nullsFirst ? 1 : 0)
                                   : order.nullsFirst ? 0
                                                      : range + 1;
        ranks[row] = ranks[row] << bits | rank;
    }
    return true;
}

/// Gives one key all 64 bits, and returns whether they tell all its values apart.
bool fillRanks(const Expr &order, const Operand &keys, std::vector<std::uint64_t> &ranks) {
    bool isFull = isRankedFully(order.type);
    if (!isFull && !order.type.is(DataType::String)) {
        return false;
    }
    for (std::size_t row = 0; row < ranks.size(); ++row) {
        if (keys[row].isNone()) {
            ranks[row] = order.nullsFirst ? 0 : UINT64_MAX;
            isFull = false;
        } else {
            ranks[row] = directedRank(order, keys[row]);
        }
    }
    return isFull;
}

} // namespace

int RowOrder::compare(Operands left, std::size_t leftRow, Operands right, std::size_t rightRow) const {
    for (std::size_t index = 0; index < orders.size(); ++index) {
        const Expr &order = *orders[index];
        const Value &ours = left[index][leftRow];
        const Value &theirs = right[index][rightRow];
        if (const int result = ours.isIdentical(theirs) ? 0 : compareValues(ours, theirs, order.type);
            result != 0) {
            return (ours.isNone() || theirs.isNone() ? order.nullsFirst : order.ascending) ? result : -result;
        }
    }
    return 0;
}

std::vector<std::uint32_t> RowOrder::arrange(Operands keys, std::size_t rows) const {
    std::vector<std::uint64_t> ranks(rows);
    std::size_t decided = 0; // How many of the orders the ranks stand for in full.
    int freeBits = 64;
    while (decided < orders.size() && packRanks(*orders[decided], keys[decided], ranks, freeBits)) {
        ++decided;
    }
    if (decided == 0 && !orders.empty() && fillRanks(*orders.front(), keys[0], ranks)) {
        decided = 1;
    }
    const std::function before = [&](std::uint32_t left, std::uint32_t right) {
        return compare(keys, left, keys, right) < 0;
    };
    return sortedOrder(ranks, decided == orders.size() ? nullptr : before);
}

/// Before its radix sort, Spark makes room for each null key by moving the first other row to the end.
std::vector<std::uint32_t> RowOrder::arrangeAsSpark(Operands keys, std::size_t rows) const {
    std::vector<std::uint32_t> placed;
    std::size_t nulls = 0;
    for (std::uint32_t row = 0; row < rows && orders.size() == 1 && isRankedFully(orders.front()->type);
         ++row) {
        placed.push_back(row);
        if (keys[0][row].isNone()) {
            std::swap(placed[nulls++], placed.back());
        }
    }
    if (nulls == 0) {
        return arrange(keys, rows);
    }
    std::vector<Value> moved;
    std::ranges::transform(placed, std::back_inserter(moved),
                           [&](std::uint32_t row) { return keys[0][row]; });
    std::vector<std::uint32_t> order = arrange(std::array{Operand{moved.data()}}, rows);
    std::ranges::transform(order, order.begin(), [&](std::uint32_t place) { return placed[place]; });
    return order;
}

std::size_t RowOrder::endOfRun(Operands keys, std::size_t first, std::size_t end) const {
    std::size_t row = first + 1;
    while (row < end && compare(keys, first, keys, row) == 0) {
        ++row;
    }
    return row;
}

KeyedRows::KeyedRows(Work &work, Stream &input, const Exprs &bound, std::size_t width) {
    Evaluators evaluators(work, bound, width);
    work.drain(input, [&](Batch &batch) {
        keys.append(evaluators.copies(work, batch));
        rows.append(std::move(batch));
    });
    rows.records.fields.resize(width);
    keys.fields.resize(bound.size());
}

Pipe rowPipes::sort(Exprs orders, std::size_t width) {
    return sortingPipe([order = RowOrder(std::move(orders)), width](Work &work, Stream &input) {
        KeyedRows all(work, input, order.orders, width);
        const std::vector<Operand> keys = operandsOf(all.keys);
        const std::vector<std::uint32_t> arranged = order.arrangeAsSpark(keys, all.rows.size());
        noteTies(work, arranged, [&](std::uint32_t earlier, std::uint32_t later) {
            return order.compare(keys, earlier, keys, later) != 0;
        });
        return all.rows.extract(arranged);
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
