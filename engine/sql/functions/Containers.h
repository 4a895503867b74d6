#pragma once

#include "engine/sql/types/DataType.h"
#include "engine/value/Value.h"

#include <span>

/// Takes maps apart and puts them together.
namespace stagelight::sql {

std::vector<Value> keysOfMap(const Value &map);
std::vector<Value> valuesOfMap(const Value &map);
/// Raises for a key that is null or repeated.
Value mapOf(std::span<const Value> keys, std::span<const Value> values, const DataType &keyType);

} // namespace stagelight::sql
