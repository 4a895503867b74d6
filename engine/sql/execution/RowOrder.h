#pragma once

#include "engine/sql/execution/RowBatches.h"

namespace stagelight::sql {

/// Compares and sorts rows by the values of some sort orders. Keys that are not sort orders are ascending.
class RowOrder {
public:
    explicit RowOrder(Exprs orders) : orders(std::move(orders)) {}

    /// Negative, zero or positive. Each side is a column for each order, and a row in them.
    int compare(Operands left, std::size_t leftRow, Operands right, std::size_t rightRow) const;
    /// The positions of the rows in stable order.
    std::vector<std::uint32_t> arrange(Operands keys, std::size_t rows) const;
    /// The same, with ties as Spark's sort leaves them.
    std::vector<std::uint32_t> arrangeAsSpark(Operands keys, std::size_t rows) const;
    /// Where the run of rows that equal `first` ends.
    std::size_t endOfRun(Operands keys, std::size_t first, std::size_t end) const;

    const Exprs orders;
};

/// A whole partition, with the values of some expressions for each row.
struct KeyedRows {
    KeyedRows() = default;
    KeyedRows(Work &work, Stream &input, const Exprs &bound, std::size_t width);

    Batch rows;
    Column keys;
};

namespace rowPipes {
Pipe sort(Exprs orders, std::size_t width);
/// The partition's first `count` rows in order.
Pipe top(Exprs orders, std::size_t width, std::size_t count);
} // namespace rowPipes

} // namespace stagelight::sql
