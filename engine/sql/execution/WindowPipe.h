#pragma once

#include "engine/rdd/Pipes.h"
#include "engine/sql/plan/Expr.h"

/// Both take rows that are sorted by the windows' partition keys and then by their order.
namespace stagelight::sql::rowPipes {

/// Adds a column for each of the bound windows, which all partition and order alike.
Pipe window(Exprs windows, std::size_t width);
/// Keeps the rows for which a ranking window gives at most `rank`.
Pipe windowTop(const ExprPtr &window, std::int64_t rank, std::size_t width);

} // namespace stagelight::sql::rowPipes
