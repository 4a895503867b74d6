#pragma once

#include "engine/sql/types/DataType.h"
#include "engine/value/Value.h"

/// Tables and schemas as Spark prints them.
namespace stagelight::frames {

struct ShowStyle {
    std::size_t rows = 20;
    std::int64_t widest = 20; ///< Longer cells are cut, unless this is not positive.
    bool isVertical = false;
};

/// `rows` may hold one more than is shown, which tells that there are more. There is no last line end.
std::string tableText(const sql::Schema &schema, std::span<const Value> rows, const ShowStyle &style);
/// What printSchema prints, down to this depth.
std::string schemaTree(const sql::Schema &schema, std::int64_t depth = INT64_MAX);
/// "[name: string, age: int ... 4 more fields]"
std::string briefSchema(const sql::Schema &schema, std::size_t mostFields);

} // namespace stagelight::frames
