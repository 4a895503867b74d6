#include "engine/value/Sorting.h"

#include <boost/endian/conversion.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace stagelight {
namespace {

/// An item's position, with a number whose order agrees with its key's wherever two numbers differ.
struct Ranked {
    std::uint64_t rank = 0;
    std::size_t position = 0;
};

constexpr std::uint64_t signBit = std::uint64_t{1} << 63;

/// What decides first: the key, or a plain tuple's first item.
const Value &leadingPart(const Value &key, bool tuples) {
    return tuples ? key.as<Tuple>().items().front() : key;
}

/// Whether the leading parts are all integers, all floats or all strings.
bool canRank(std::span<const Value> keys, bool tuples) {
    const Kind kind = leadingPart(keys.front(), tuples).kind();
    return std::ranges::all_of(keys, [&](const Value &key) {
        const Value &part = leadingPart(key, tuples);
        return part.kind() == kind &&
               (part.isReal() ? !std::isnan(part.asReal()) : part.isInteger() || part.isString());
    });
}

/// Stable, by digits from the least significant, skipping the bits below `shift` and those in which all
/// agree.
template <class Entry, class RankOf>
void radixSort(std::span<Entry> entries, RankOf rankIn, int shift = 0) {
    std::span<Entry> order = entries;
    std::uint64_t differing = 0;
    for (const Entry &entry : order) {
        differing |= rankIn(entry) ^ rankIn(order.front());
    }
    const int digitBits = order.size() < std::size_t{1} << 14 ? 8 : 11;
    const std::uint64_t mask = (std::uint64_t{1} << digitBits) - 1;
    std::vector<Entry> spare(order.size());
    std::span<Entry> next = spare;
    std::vector<std::uint32_t> starts;
    for (; shift < 64 && differing >> shift != 0; shift += digitBits) {
        shift += std::countr_zero(differing >> shift);
        starts.assign(mask + 1, 0);
        for (const Entry &entry : order) {
            ++starts[rankIn(entry) >> shift & mask];
        }
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), std::uint32_t{0});
        for (const Entry &entry : order) {
            next[starts[rankIn(entry) >> shift & mask]++] = entry;
        }
        std::swap(order, next);
    }
    if (order.data() != entries.data()) {
        std::ranges::copy(order, entries.begin());
    }
}

constexpr std::size_t radixPays = 256;

/// Unlike std::stable_sort, this stays within the range whatever `before` answers.
template <class Before>
void mergeSort(std::span<Ranked> order, std::vector<Ranked> &spare, const Before &before) {
    if (order.size() < 2) {
        return;
    }
    const std::size_t middle = order.size() / 2;
    mergeSort(order.first(middle), spare, before);
    mergeSort(order.subspan(middle), spare, before);
    if (!before(order[middle], order[middle - 1])) {
        return;
    }
    if (order.size() == 2) {
        std::swap(order[0], order[1]);
        return;
    }
    spare.assign(order.begin(), order.begin() + middle);
    for (std::size_t left = 0, right = middle, out = 0; left < middle; ++out) {
        order[out] =
            right < order.size() && before(order[right], spare[left]) ? order[right++] : spare[left++];
    }
}

std::vector<std::uint32_t> positionsOf(const std::vector<Ranked> &order) {
    std::vector<std::uint32_t> positions(order.size());
    std::ranges::transform(order, positions.begin(), &Ranked::position);
    return positions;
}

template <class Before>
void sortRanked(std::vector<Ranked> &order, bool ranked, bool rankDecides, const Before &before) {
    std::vector<Ranked> spare;
    if (ranked && order.size() >= radixPays) {
        radixSort(std::span(order), [](const Ranked &entry) { return entry.rank; });
        for (auto run = order.begin(); run != order.end() && !rankDecides;) {
            const auto end =
                std::find_if(run, order.end(), [&](const Ranked &entry) { return entry.rank != run->rank; });
            mergeSort({std::exchange(run, end), end}, spare, before);
        }
    } else {
        mergeSort(order, spare, before);
    }
}

} // namespace

std::uint64_t rankOf(const Value &key) {
    if (key.isInteger()) {
        return key.bits()[0] ^ signBit;
    }
    if (key.isReal()) {
        const auto bits = std::bit_cast<std::uint64_t>(key.asReal() + 0.0);
        return (bits & signBit) != 0 ? ~bits : bits | signBit;
    }
    std::uint64_t prefix = 0; // Both forms of string are padded with zeros.
    std::memcpy(&prefix, key.asString().data(), sizeof prefix);
    // The languages disagree about order beyond ASCII, so the rank ends at the first such byte.
    if (const std::uint64_t high = prefix & 0x8080808080808080; high != 0) {
        const std::uint64_t first = high & (0 - high);
        prefix = (prefix & ((first >> 7) - 1)) | first;
    }
    return boost::endian::endian_reverse(prefix);
}

std::vector<std::uint32_t> sortedOrder(std::span<const Value> keys, const ValueRules &rules,
                                       bool descending) {
    if (keys.size() < 2) {
        return std::vector<std::uint32_t>(keys.size());
    }
    const bool tuples = std::ranges::all_of(
        keys, [](const Value &key) { return isPlainTuple(key) && !itemsOf(key).empty(); });
    const bool ranked = canRank(keys, tuples);
    const bool rankDecides = ranked && keys.front().isNumber();

    // Reversing before and after an ascending sort keeps equal keys in their order.
    const auto mirrored = [&](std::size_t index) { return descending ? keys.size() - 1 - index : index; };
    std::vector<Ranked> order(keys.size());
    for (std::size_t position = 0; position < keys.size(); ++position) {
        order[mirrored(position)] = {ranked ? rankOf(leadingPart(keys[position], tuples)) : 0, position};
    }
    const auto before = [&](const Ranked &left, const Ranked &right) {
        if (left.rank != right.rank || rankDecides) {
            return left.rank < right.rank;
        }
        return rules.less(keys[left.position], keys[right.position]);
    };
    sortRanked(order, ranked, rankDecides, before);
    if (descending) {
        std::ranges::reverse(order);
    }
    return positionsOf(order);
}

std::vector<std::uint32_t> sortedOrder(std::size_t count,
                                       const std::function<bool(std::uint32_t, std::uint32_t)> &before) {
    std::vector<Ranked> order(count);
    for (std::size_t position = 0; position < count; ++position) {
        order[position].position = position;
    }
    std::vector<Ranked> spare;
    mergeSort(order, spare,
              [&](const Ranked &left, const Ranked &right) { return before(left.position, right.position); });
    return positionsOf(order);
}

std::vector<std::uint32_t> sortedOrder(std::span<std::uint64_t> ranks,
                                       const std::function<bool(std::uint32_t, std::uint32_t)> &before) {
    // Where a rank and a position fit one word, there is half as much to move.
    const int positionBits = static_cast<int>(std::bit_width(ranks.size()));
    if (!before && ranks.size() >= radixPays && std::countl_zero(std::ranges::max(ranks)) >= positionBits) {
        for (std::size_t position = 0; position < ranks.size(); ++position) {
            ranks[position] = ranks[position] << positionBits | position;
        }
        radixSort(ranks, std::identity(), positionBits);
        std::vector<std::uint32_t> positions(ranks.size());
        std::ranges::transform(ranks, positions.begin(), [&](std::uint64_t word) {
            return static_cast<std::uint32_t>(word & ((std::uint64_t{1} << positionBits) - 1));
        });
        return positions;
    }
    std::vector<Ranked> order(ranks.size());
    for (std::size_t position = 0; position < ranks.size(); ++position) {
        order[position] = {ranks[position], position};
    }
    sortRanked(order, true, !before, [&](const Ranked &left, const Ranked &right) {
        return left.rank != right.rank || !before ? left.rank < right.rank
                                                  : before(left.position, right.position);
    });
    return positionsOf(order);
}

void stableSortBy(std::vector<Value> &items, std::span<const Value> keys, const ValueRules &rules,
                  bool descending) {
    std::vector<Value> sorted;
    sorted.reserve(items.size());
    for (const std::uint32_t position : sortedOrder(keys, rules, descending)) {
        sorted.push_back(std::move(items[position]));
    }
    items = std::move(sorted);
}

} // namespace stagelight
