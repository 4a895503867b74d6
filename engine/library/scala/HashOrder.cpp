// The order in which Scala's sets and maps give their entries. They are all held in the order of insertion,
// and put into Scala's only when they are read through.

#include "engine/library/scala/Collections.h"

#include <algorithm>

namespace stagelight::scalalib {
namespace {

struct HashedEntry {
    std::uint32_t hash = 0;
    const KeyTable::Entry *entry = nullptr;
};

std::uint32_t trieHash(std::uint32_t hash) {
    hash += ~(hash << 9);
    hash ^= hash >> 14;
    hash += hash << 4;
    return hash ^ (hash >> 10);
}

/// A node of the trie branches on five bits. It gives the entries that are alone on their branch first.
void walkTrie(std::span<HashedEntry> node, int shift, std::vector<const KeyTable::Entry *> &order) {
    const auto branchOf = [shift](const HashedEntry &hashed) {
        return shift < 32 ? hashed.hash >> shift & 31 : 0;
    };
    std::ranges::stable_sort(node, {}, branchOf);
    std::vector<std::span<HashedEntry>> children;
    for (auto begin = node.begin(); begin != node.end();) {
        const auto end = shift < 32
                             ? std::ranges::upper_bound(begin, node.end(), branchOf(*begin), {}, branchOf)
                             : begin + 1;
        if (end - begin == 1) {
            order.push_back(begin->entry);
        } else {
            children.emplace_back(begin, end);
        }
        begin = end;
    }
    for (const std::span<HashedEntry> child : children) {
        walkTrie(child, shift + 5, order);
    }
}

/// A mutable table doubles when it is three quarters full, and keeps each bucket sorted by hash.
void sortIntoBuckets(std::vector<HashedEntry> &entries, std::size_t buckets) {
    while (entries.size() >= buckets * 3 / 4) {
        buckets *= 2;
    }
    std::ranges::stable_sort(entries, {}, [buckets](const HashedEntry &hashed) {
        return std::pair(hashed.hash & (buckets - 1), static_cast<std::int32_t>(hashed.hash));
    });
}

std::vector<const KeyTable::Entry *> sortedEntries(const Dict &dict) {
    std::vector<Value> positions;
    std::vector<Value> keys;
    for (std::size_t position = dict.table.skipErased(0); position < dict.table.positions();
         position = dict.table.skipErased(position + 1)) {
        positions.push_back(Value::integer(static_cast<std::int64_t>(position)));
        keys.push_back(dict.table.at(position).key);
    }
    // A sorted collection keeps its ordering where others keep their default.
    sortBy(positions, keys, dict.fallback);
    std::vector<const KeyTable::Entry *> order(positions.size());
    std::ranges::transform(positions, order.begin(),
                           [&](const Value &position) { return &dict.table.at(position.asInteger()); });
    return order;
}

} // namespace

std::vector<const KeyTable::Entry *> orderedEntries(const Dict &dict) {
    using enum CollectionType::Order;
    const CollectionType::Order kind = collectionTypeOf(Value(dict))->traits.order;
    if (kind == Sorted) {
        return sortedEntries(dict);
    }
    const bool isTrie = kind == Trie || (kind == GivenThenTrie && dict.table.size() > 4);
    const bool hasBuckets = kind == Buckets || kind == FewBuckets;
    std::vector<HashedEntry> entries;
    entries.reserve(dict.table.size());
    for (const KeyTable::Entry &entry : dict.table) {
        const auto hash = static_cast<std::uint32_t>(isTrie || hasBuckets ? looseHashOf(entry.key) : 0);
        entries.push_back({isTrie ? trieHash(hash) : hash ^ (hash >> 16), &entry});
    }
    std::vector<const KeyTable::Entry *> order;
    if (isTrie) {
        walkTrie(entries, 0, order);
        return order;
    }
    if (hasBuckets) {
        sortIntoBuckets(entries, kind == FewBuckets ? 8 : 16);
    }
    std::ranges::transform(entries, std::back_inserter(order), &HashedEntry::entry);
    return order;
}

} // namespace stagelight::scalalib
