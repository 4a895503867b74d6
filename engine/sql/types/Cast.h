#pragma once

#include "engine/sql/types/DataType.h"
#include "engine/value/Value.h"

/// Conversions between types, as Spark makes them with ANSI mode on.
namespace stagelight::sql {

bool canCast(const DataType &from, const DataType &to);
/// Raises CAST_INVALID_INPUT, CAST_OVERFLOW or NUMERIC_VALUE_OUT_OF_RANGE. Null stays null.
Value castValue(const Value &value, const DataType &from, const DataType &to);
/// Null where castValue() would raise, and as quick when it fails as when it succeeds.
Value tryCastValue(const Value &value, const DataType &from, const DataType &to);

/// The value cast to a string. `null` stands for nulls at any depth: show() passes "NULL".
std::string toText(const Value &value, const DataType &type, std::string_view null = "null");
/// As error messages write it: 'text', 5, DATE '2024-02-29'.
std::string toSqlLiteral(const Value &value, const DataType &type);

} // namespace stagelight::sql
