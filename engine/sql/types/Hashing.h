#pragma once

#include "engine/sql/types/DataType.h"
#include "engine/value/Value.h"

/// Spark SQL's hashes, bit for bit.
namespace stagelight::sql {

constexpr std::int32_t firstHashSeed = 42;

/// Each column's hash seeds the next; a null changes nothing.
std::int32_t hashValue(const Value &value, const DataType &type, std::int32_t seed);
/// XXH64, of a value that is neither null nor nested.
std::uint64_t longHashValue(const Value &value, const DataType &type, std::uint64_t seed = firstHashSeed);
/// The hash of the bytes in which Spark holds a row. It orders rows by this before it deals them out in turn.
std::int32_t hashStoredRow(const Value &row, const DataType &rowType);

} // namespace stagelight::sql
