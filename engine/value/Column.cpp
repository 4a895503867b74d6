#include "engine/value/Column.h"

namespace stagelight {

Value Column::tupleAt(std::size_t index) const {
    Ref<Tuple> tuple = Tuple::create(fields.size());
    for (std::size_t field = 0; field < fields.size(); ++field) {
        tuple->items()[field] = fields[field].row(index);
    }
    return tuple;
}

std::vector<Value> &Column::flatten() {
    if (isTuples()) {
        values.reserve(size());
        for (std::size_t index = 0; index < size(); ++index) {
            values.push_back(tupleAt(index));
        }
        fields.clear();
    }
    return values;
}

void Column::truncate(std::size_t rows) {
    for (Column &field : fields) {
        field.truncate(rows);
    }
    if (values.size() > rows) {
        values.resize(rows);
    }
}

void Column::keep(std::span<const std::uint32_t> rows) {
    for (Column &field : fields) {
        field.keep(rows);
    }
    if (!isTuples()) {
        for (std::size_t index = 0; index < rows.size(); ++index) {
            values[index] = std::move(values[rows[index]]);
        }
        values.resize(rows.size());
    }
}

Column Column::pairs(Column first, Column second) {
    Column column;
    column.fields.reserve(2);
    column.fields.push_back(std::move(first));
    column.fields.push_back(std::move(second));
    return column;
}

} // namespace stagelight
