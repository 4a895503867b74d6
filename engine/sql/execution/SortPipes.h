#pragma once

#include "engine/rdd/Pipes.h"
#include "engine/sql/plan/Expr.h"

/// The pipes that put a partition's rows in order.
namespace stagelight::sql::rowPipes {

Pipe sort(Exprs orders, std::size_t width);
/// The partition's first `count` rows in order.
Pipe top(Exprs orders, std::size_t width, std::size_t count);

} // namespace stagelight::sql::rowPipes
