#pragma once

#include "engine/value/ValueRules.h"

#include <functional>

namespace stagelight {

/// Orders `items` by the key at the same position; `keys` may be the items themselves. Equal keys keep their
/// order, descending too. An inconsistent order gives some permutation, and if comparing raises, the items
/// stay as they were.
void stableSortBy(std::vector<Value> &items, std::span<const Value> keys, const ValueRules &rules,
                  bool descending);

/// The positions of the keys in that order.
std::vector<std::uint32_t> sortedOrder(std::span<const Value> keys, const ValueRules &rules, bool descending);
/// The positions below `count` in stable order, by any comparison of two positions.
std::vector<std::uint32_t> sortedOrder(std::size_t count,
                                       const std::function<bool(std::uint32_t, std::uint32_t)> &before);

/// For an integer, a float or a string: a number whose order agrees with its kind's wherever two numbers
/// differ.
std::uint64_t rankOf(const Value &key);
/// The positions in stable order of rank. Where ranks are equal, `before` decides, unless it is empty.
/// It may overwrite the ranks.
std::vector<std::uint32_t> sortedOrder(std::span<std::uint64_t> ranks,
                                       const std::function<bool(std::uint32_t, std::uint32_t)> &before);

} // namespace stagelight
