#include "engine/sql/execution/RowOrder.h"

#include "engine/sql/types/Comparing.h"
#include "engine/value/KeyTable.h"
#include "engine/value/Sorting.h"

#include <algorithm>
#include <bit>
#include <ranges>

namespace stagelight::sql {
namespace {

/// Whether 64 bits tell all its values apart.
bool isRankedFully(const DataType &type) {
    return !type.isNested() && !type.is(DataType::String) && type.precision <= 18;
}

std::uint64_t ascendingRank(const Value &key) {
    return key.isReal() ? rankOf(asKey(key)) : rankOf(key);
}

/// A number for each row, in whose order the rows are as far as their first few keys tell.
class RowRanks {
public:
    explicit RowRanks(std::size_t rows) : ranks(rows) {}

    /// Writes the keys' ranks behind those so far, if the bits that they need are free.
    template <class Keys>
    bool pack(const Expr &order, const Keys &keys) {
        if (isRankedFully(order.type)) {
            return packBy(order, keys, [&](std::size_t row) { return ascendingRank(keys[row]); });
        }
        const std::vector<std::uint32_t> places =
            order.type.is(DataType::Kind::String) ? placesAmongFew(keys) : std::vector<std::uint32_t>();
        return !places.empty() &&
               packBy(order, keys, [&](std::size_t row) { return std::uint64_t{places[row]}; });
    }

    /// Gives one key all 64 bits, and returns whether they tell all its values apart.
    template <class Keys>
    bool fill(const Expr &order, const Keys &keys) {
        bool isFull = isRankedFully(order.type);
        if (!isFull && !order.type.is(DataType::Kind::String)) {
            return false;
        }
        for (std::size_t row = 0; row < ranks.size(); ++row) {
            if (keys[row].isNone()) {
                ranks[row] = order.nullsFirst ? 0 : UINT64_MAX;
                isFull = false;
            } else {
                ranks[row] = order.ascending ? ascendingRank(keys[row]) : ~ascendingRank(keys[row]);
            }
        }
        return isFull;
    }

    std::vector<std::uint64_t> ranks;

private:
    template <class Keys, class RankAt>
    bool packBy(const Expr &order, const Keys &keys, RankAt rankAt) {
        std::uint64_t lowest = UINT64_MAX;
        std::uint64_t highest = 0;
        for (std::size_t row = 0; row < ranks.size(); ++row) {
            if (!keys[row].isNone()) {
                const std::uint64_t rank = rankAt(row);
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
        const std::uint64_t first = order.nullsFirst ? 1 : 0;
        const std::uint64_t ofNull = order.nullsFirst ? 0 : range + 1;
        for (std::size_t row = 0; row < ranks.size(); ++row) {
            const std::uint64_t rank =
                keys[row].isNone() ? ofNull
                                   : first + (order.ascending ? rankAt(row) - lowest : highest - rankAt(row));
            ranks[row] = ranks[row] << bits | rank;
        }
        return true;
    }

    /// Each string's place among the different ones. None unless they repeat enough to repay finding those.
    template <class Keys>
    std::vector<std::uint32_t> placesAmongFew(const Keys &keys) const {
        constexpr std::size_t leastRepeats = 8;
        KeyTable different;
        std::vector<std::uint32_t> places(ranks.size());
        for (std::size_t row = 0; row < ranks.size(); ++row) {
            Value &number = different[keys[row]];
            if (!number.isBound()) {
                number = Value::integer(std::ssize(different) - 1);
            }
            places[row] = static_cast<std::uint32_t>(number.asInteger());
            if (different.size() > ranks.size() / leastRepeats) {
                return {};
            }
        }
        const DataType text(DataType::Kind::String);
        std::vector<std::uint32_t> placeOf(different.size());
        std::uint32_t next = 0;
        for (const std::uint32_t entry :
             sortedOrder(different.size(), [&](std::uint32_t left, std::uint32_t right) {
                 return compareValues(different.at(left).key, different.at(right).key, text) < 0;
             })) {
            placeOf[entry] = next++;
        }
        std::ranges::transform(places, places.begin(), [&](std::uint32_t entry) { return placeOf[entry]; });
        return places;
    }

    int freeBits = 64;
};

template <class Keys>
int compareRows(const Exprs &orders, Keys left, std::size_t leftRow, Keys right, std::size_t rightRow) {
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

template <class Keys>
std::vector<std::uint32_t> arrangeRows(const Exprs &orders, Keys keys, std::size_t rows) {
    if (rows == 0) {
        return {}; // There are no columns of keys either.
    }
    RowRanks ranked(rows);
    std::size_t decided = 0; // How many of the orders the ranks stand for in full.
    while (decided < orders.size() && ranked.pack(*orders[decided], keys[decided])) {
        ++decided;
    }
    if (decided == 0 && !orders.empty() && ranked.fill(*orders.front(), keys[0])) {
        decided = 1;
    }
    const std::function before = [&](std::uint32_t left, std::uint32_t right) {
        return compareRows(orders, keys, left, keys, right) < 0;
    };
    return sortedOrder(ranked.ranks, decided == orders.size() ? nullptr : before);
}

} // namespace

int RowOrder::compare(Operands left, std::size_t leftRow, Operands right, std::size_t rightRow) const {
    return compareRows(orders, left, leftRow, right, rightRow);
}

int RowOrder::compare(PagedKeys keys, std::size_t leftRow, std::size_t rightRow) const {
    return compareRows(orders, keys, leftRow, keys, rightRow);
}

std::vector<std::uint32_t> RowOrder::arrange(Operands keys, std::size_t rows) const {
    return arrangeRows(orders, keys, rows);
}

/// Before its radix sort, Spark makes room for each null key by moving the first other row to the end.
std::vector<std::uint32_t> RowOrder::arrangeAsSpark(PagedKeys keys, std::size_t rows) const {
    const auto isNull = [&](std::size_t row) { return keys[0][row].isNone(); };
    if (orders.size() != 1 || !isRankedFully(orders.front()->type) ||
        std::ranges::none_of(std::views::iota(0U, static_cast<std::uint32_t>(rows)), isNull)) {
        return arrangeRows(orders, keys, rows);
    }
    std::vector<std::uint32_t> placed;
    for (std::uint32_t row = 0, nulls = 0; row < rows; ++row) {
        placed.push_back(row);
        if (isNull(row)) {
            std::swap(placed[nulls++], placed.back());
        }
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
    work.drain(input, [&](Batch &batch) { add(work, evaluators, batch); });
    rows.records.fields.resize(width);
    keys.fields.resize(bound.size());
}

void KeyedRows::add(Work &work, Evaluators &evaluators, Batch &batch) {
    keys.append(evaluators.copies(work, batch));
    rows.append(std::move(batch));
}

} // namespace stagelight::sql
