#pragma once

#include "engine/operations/Dialect.h"
#include "engine/sql/execution/RowBatches.h"
#include "engine/sql/plan/Plan.h"

/// The pipes that take rows one at a time.
namespace stagelight::sql::rowPipes {

/// The second, fed by the first.
Pipe chain(Pipe first, Pipe second);

Pipe project(Exprs items, std::size_t width);
Pipe filter(ExprPtr condition, std::size_t width);
/// Each row once for each run of `columns` items.
Pipe expand(Exprs items, std::size_t columns, std::size_t width);
/// The last item is the generator; the others are the columns that each new row repeats.
Pipe generate(Exprs items, bool isOuter, std::size_t width);
Pipe skip(std::int64_t count);
Pipe sample(const Plan &sample);

Pipe routeByHash(const Exprs &keys, int partitions, std::size_t width);
/// Captures the bounds last: a list of rows of keys.
Pipe routeByRange(const Exprs &orders, std::size_t width);
/// Spark first sorts a partition by its rows' hashes, so that a second attempt deals them alike.
Pipe routeInTurn(int partitions, Schema schema);

/// Captures, for the three below: function, decode, encode and decodeKey, as in TypedFunction.
Pipe decode(std::size_t width);
Pipe encode(std::size_t width);
Pipe typed(TypedFunction::Mode mode, const Dialect &dialect, const Schema &input, std::size_t keys,
           std::size_t made);

} // namespace stagelight::sql::rowPipes
