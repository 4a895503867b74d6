#pragma once

#include "engine/sql/execution/PagedRows.h"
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
    using PagedKeys = std::span<const PagedRows::Cells>;
    int compare(PagedKeys keys, std::size_t leftRow, std::size_t rightRow) const;
    /// In order, with ties as Spark's sort leaves them.
    std::vector<std::uint32_t> arrangeAsSpark(PagedKeys keys, std::size_t rows) const;
    /// Where the run of rows that equal `first` ends.
    std::size_t endOfRun(Operands keys, std::size_t first, std::size_t end) const;

    const Exprs orders;
};

/// Rows, with the values of some expressions for each.
struct KeyedRows {
    KeyedRows() = default;
    /// A whole partition.
    KeyedRows(Work &work, Stream &input, const Exprs &bound, std::size_t width);

    void add(Work &work, Evaluators &evaluators, Batch &batch);

    Batch rows;
    Column keys;
};

} // namespace stagelight::sql
