#pragma once

#include "engine/sql/types/DataType.h"

/// The types that mixed values are brought to, with ANSI mode on.
namespace stagelight::sql {

/// The type in which values of both can be compared or share a column.
std::optional<DataType> widerType(const DataType &left, const DataType &right);
/// Whether a function that needs `to` takes an argument of type `from`.
bool castsImplicitly(const DataType &from, const DataType &to);
/// The decimal that holds every value of an integral or decimal type.
DataType asDecimal(const DataType &type);
/// Past 38 digits, those after the point give way first, down to six.
DataType boundedDecimal(int precision, int scale);
bool isOrderable(const DataType &type);
/// Whether its values can go in a KeyTable as they are.
bool isHashable(const DataType &type);

} // namespace stagelight::sql
