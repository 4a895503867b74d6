#pragma once

#include "engine/library/scala/Collections.h"

/// Scala's immutable collections share their parts, so programs grow them an item at a time and recurse on
/// their tails. These give the same costs to collections that are held as one vector or one table.
namespace stagelight::scalalib {

// SharedSequences.cpp
/// The items of `front`, then of `back`, as a collection like `source`.
Value concatenated(const Value &source, const Value &front, const Value &back);
/// A stretch of a collection that is held as a List, as a collection like it.
Value stretchOf(const Value &source, std::size_t from, std::size_t until);

// SharedTables.cpp
/// A set or map of its own with the same entries.
Value copyOfTable(const Value &source);
/// Whether withEntries can do without a copy of it.
bool isWorthSharing(const Value &table);
/// A set with more items or a map with more pairs. `source` reads as before.
Value withEntries(const Value &source, std::span<const Value> items);
/// A map's keys as a set, which copies them only when it is read through.
Value keySetOf(const Value &map);
/// A table with the keys of this set or map, in any order and with any values.
const KeyTable &keysOf(const Value &table);
/// These two change a set or map. The first returns the value that the key had, or Unbound.
Value putEntry(const Value &table, const Value &key, const Value &value);
Value addEntries(Value table, std::span<const Value> items);

} // namespace stagelight::scalalib
