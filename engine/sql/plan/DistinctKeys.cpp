#include "engine/sql/plan/DistinctKeys.h"

#include "engine/library/scala/Library.h"
#include "engine/sql/plan/ExprTrees.h"

namespace stagelight::sql {
namespace {

using ColumnsByName = std::vector<Exprs>;

std::uint32_t scalaSetHash(const std::string &name) {
    auto hash = static_cast<std::uint32_t>(scalalib::hashCodeOf(Value::string(name)));
    hash += ~(hash << 9);
    hash ^= hash >> 14;
    hash += hash << 4;
    return hash ^ (hash >> 10);
}

/// Scala's HashSet is a trie on five bits a level. A node gives its own items first, then its branches'.
void appendInTrieOrder(const ColumnsByName &names, int shift, Exprs &keys) {
    if (names.size() == 1 || shift >= 32) {
        for (const Exprs &columns : names) {
            keys.insert(keys.end(), columns.begin(), columns.end());
        }
        return;
    }
    std::map<std::uint32_t, ColumnsByName> slots;
    for (const Exprs &columns : names) {
        slots[(scalaSetHash(columns.front()->name) >> shift) & 31].push_back(columns);
    }
    for (const bool wantsBranches : {false, true}) {
        for (const auto &[slot, held] : slots) {
            if ((held.size() > 1) == wantsBranches) {
                appendInTrieOrder(held, shift + 5, keys);
            }
        }
    }
}

} // namespace

Exprs distinctKeys(const Plan &plan) {
    Exprs written = withoutRepeats(plan.keys.empty() ? plan.output : plan.keys);
    // A DataFrame's methods pass the names through a Scala Set, which keeps the order of no more than four.
    constexpr std::size_t mostInOrder = 4;
    std::map<std::string, std::size_t> places;
    ColumnsByName names;
    for (const ExprPtr &column : written) {
        const std::size_t place = places.emplace(column->name, names.size()).first->second;
        names.resize(places.size());
        names[place].push_back(column);
    }
    if (plan.origin == Plan::Origin::SqlDistinct || names.size() <= mostInOrder) {
        return written;
    }
    Exprs keys;
    appendInTrieOrder(names, 0, keys);
    return keys;
}

} // namespace stagelight::sql
