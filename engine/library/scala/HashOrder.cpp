// The order in which Scala's sets and maps give their entries. They are all held in the order of insertion,
// and put into Scala's only when they are read through.

#include "engine/library/scala/HashOrder.h"

#include "engine/library/scala/Collections.h"

#include <algorithm>

namespace stagelight::scalalib {
namespace {

struct HashedEntry {
    std::uint32_t hash = 0;
    std::uint32_t position = 0;
};

std::uint32_t trieHash(std::uint32_t hash) {
    hash += ~(hash << 9);
    hash ^= hash >> 14;
    hash += hash << 4;
    return hash ^ (hash >> 10);
}

/// A node of the trie branches on five bits. It gives the entries that are alone on their branch first.
void walkTrie(std::span<HashedEntry> node, int shift, std::vector<std::uint32_t> &order) {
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
            order.push_back(begin->position);
        } else {
            children.emplace_back(begin, end);
        }
        begin = end;
    }
    for (const std::span<HashedEntry> child : children) {
        walkTrie(child, shift + 5, order);
    }
}

std::vector<HashedEntry> hashedEntries(std::span<const std::int32_t> hashCodes,
                                       std::uint32_t (*spread)(std::uint32_t)) {
    std::vector<HashedEntry> entries(hashCodes.size());
    for (std::uint32_t position = 0; position < entries.size(); ++position) {
        entries[position] = {spread(hashCodes[position]), position};
    }
    return entries;
}

std::vector<const KeyTable::Entry *> sortedEntries(const Dict &dict) {
    std::vector<Value> positions;
    std::vector<Value> keys;
    for (std::size_t position = dict.table().skipErased(0); position < dict.table().positions();
         position = dict.table().skipErased(position + 1)) {
        positions.push_back(Value::integer(static_cast<std::int64_t>(position)));
        keys.push_back(dict.table().at(position).key);
    }
    // A sorted collection keeps its ordering where others keep their default.
    sortBy(positions, keys, dict.fallback);
    std::vector<const KeyTable::Entry *> order(positions.size());
    std::ranges::transform(positions, order.begin(),
                           [&](const Value &position) { return &dict.table().at(position.asInteger()); });
    return order;
}

} // namespace

std::vector<std::uint32_t> trieOrder(std::span<const std::int32_t> hashCodes) {
    std::vector<HashedEntry> entries = hashedEntries(hashCodes, trieHash);
    std::vector<std::uint32_t> order;
    walkTrie(entries, 0, order);
    return order;
}

/// The table doubles when it is three quarters full, and keeps each bucket sorted by hash.
std::vector<std::uint32_t> bucketOrder(std::span<const std::int32_t> hashCodes, std::size_t buckets) {
    std::vector<HashedEntry> entries =
        hashedEntries(hashCodes, [](std::uint32_t hash) { return hash ^ (hash >> 16); });
    while (entries.size() >= buckets * 3 / 4) {
        buckets *= 2;
    }
    std::ranges::stable_sort(entries, {}, [buckets](const HashedEntry &hashed) {
        return std::pair(hashed.hash & (buckets - 1), static_cast<std::int32_t>(hashed.hash));
    });
    std::vector<std::uint32_t> order(entries.size());
    std::ranges::transform(entries, order.begin(), &HashedEntry::position);
    return order;
}

std::vector<const KeyTable::Entry *> orderedEntries(const Dict &dict) {
    using enum CollectionType::Order;
    const CollectionType::Order kind = collectionTypeOf(Value(dict))->traits.order;
    if (kind == Sorted) {
        return sortedEntries(dict);
    }
    const bool isTrie = kind == Trie || (kind == GivenThenTrie && dict.table().size() > 4);
    std::vector<const KeyTable::Entry *> entries;
    entries.reserve(dict.table().size());
    for (const KeyTable::Entry &entry : dict.table()) {
        entries.push_back(&entry);
    }
    if (!isTrie && kind != Buckets && kind != FewBuckets) {
        return entries;
    }
    std::vector<std::int32_t> hashCodes(entries.size());
    std::ranges::transform(entries, hashCodes.begin(), looseHashOf, &KeyTable::Entry::key);
    std::vector<const KeyTable::Entry *> order(entries.size());
    std::ranges::transform(isTrie ? trieOrder(hashCodes)
                                  : bucketOrder(hashCodes, kind == FewBuckets ? 8 : 16),
                           order.begin(), [&](std::uint32_t position) { return entries[position]; });
    return order;
}

} // namespace stagelight::scalalib
