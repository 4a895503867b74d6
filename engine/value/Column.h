#pragma once

#include "engine/value/Sequences.h"

namespace stagelight {

/// A batch of values. Plain tuples of one size may be held as a column per field, so that making and
/// taking apart pairs allocates nothing.
class Column {
public:
    std::size_t size() const { return isTuples() ? fields.front().size() : values.size(); }
    bool empty() const { return size() == 0; }
    bool isTuples() const { return !fields.empty(); }
    Value row(std::size_t index) const { return isTuples() ? tupleAt(index) : values[index]; }

    /// Turns field columns into real tuples, and returns `values`.
    std::vector<Value> &flatten();
    void clear() {
        values.clear();
        fields.clear();
    }
    void truncate(std::size_t rows);
    void append(Column more);
    /// Moves the given rows, in that order, into a new column.
    Column extract(std::span<const std::uint32_t> rows);
    Column extract(std::size_t first, std::size_t count);
    static Column pairs(Column first, Column second);

    std::vector<Value> values;
    std::vector<Column> fields;

private:
    Value tupleAt(std::size_t index) const;
};

} // namespace stagelight
