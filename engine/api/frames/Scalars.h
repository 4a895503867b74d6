#pragma once

#include "engine/sql/types/DataType.h"
#include "engine/value/Value.h"

/// Between single values as the running language has them and as columns hold them.
namespace stagelight::frames {

/// Nothing for a value that is no scalar of SQL's.
std::optional<sql::DataType> scalarTypeOf(const Value &value);
/// `className` is as in Encoder. The value is not null.
Value scalarFor(const Value &held, const sql::DataType &type, std::string_view className = {});
/// Unbound if the value is not of this type. `isLenient` lets a whole number wrap around.
Value heldScalar(const Value &value, const sql::DataType &type, bool isLenient = false);
[[noreturn]] void failOnValue(const Value &value, const sql::Field &field);

} // namespace stagelight::frames
