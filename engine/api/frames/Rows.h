#pragma once

#include "engine/sql/types/DataType.h"
#include "engine/value/Type.h"

/// A Row is a Tuple whose shape descends from the language's Row type, and holds its columns.
namespace stagelight::frames {

Type &defineRowType(bool isPython);
/// It is immortal, and the same each time for the same columns.
const Type &rowShape(const sql::Schema &schema);
/// Of a Row or a named tuple; none for anything else.
std::vector<std::string> fieldNamesOf(const Value &record);

} // namespace stagelight::frames
