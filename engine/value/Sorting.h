#pragma once

#include "engine/value/ValueRules.h"

namespace stagelight {

/// Orders `items` by the key at the same position; `keys` may be the items themselves. Equal keys keep their
/// order, descending too. An inconsistent order gives some permutation, and if comparing raises, the items
/// stay as they were.
void stableSortBy(std::vector<Value> &items, std::span<const Value> keys, const ValueRules &rules,
                  bool descending);

} // namespace stagelight
