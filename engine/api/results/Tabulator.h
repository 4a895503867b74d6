#pragma once

#include "engine/trace/Rows.h"
#include "engine/trace/Trace.h"
#include "engine/value/Value.h"

namespace stagelight {

/// How much of a result is kept.
struct TableBudget {
    std::int64_t rows = 0;
    std::int64_t bytes = 0;
};

/// Turns records into the rows of a table, until its budget is spent; after that it only counts them.
/// It holds no Value, so a task may fill one and the driver read it.
class Tabulator {
public:
    /// With `digests`, every record goes into the digest, kept or not.
    Tabulator(TableBudget budget, bool digests) : budget(budget), digests(digests) {}

    void add(const Value &record);
    /// Whether add() would do anything but count.
    bool wantsRecords() const { return digests || !isFull(); }
    bool isFull() const { return std::ssize(table.rows) >= budget.rows || bytes() >= budget.bytes; }
    /// Continues with the records of a later partition.
    void append(Tabulator later);
    /// Those that its rows take once they are equally long.
    std::int64_t bytes() const;
    /// Gives the result its table and digest.
    void moveInto(trace::Result &result);

    trace::Table table;

private:
    void keep(trace::Row row);

    TableBudget budget;
    bool digests;
    trace::RowDigest digest;
    std::int64_t textBytes = 0;
};

} // namespace stagelight
