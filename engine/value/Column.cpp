#include "engine/value/Column.h"

#include "engine/value/Prefetch.h"

#include <algorithm>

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

void Column::append(Column more) {
    if (empty()) {
        *this = std::move(more);
    } else if (isTuples() && fields.size() == more.fields.size()) {
        for (std::size_t field = 0; field < fields.size(); ++field) {
            fields[field].append(std::move(more.fields[field]));
        }
    } else if (!more.empty()) {
        flatten();
        more.flatten();
        values.insert(values.end(), std::move_iterator(more.values.begin()),
                      std::move_iterator(more.values.end()));
    }
}

Column Column::extract(std::span<const std::uint32_t> rows) {
    Column taken;
    for (Column &field : fields) {
        taken.fields.push_back(field.extract(rows));
    }
    if (!isTuples()) {
        // After a sort the rows lie all over a large column, and each would be a cache miss.
        constexpr std::size_t lookAhead = 24;
        taken.values.resize(rows.size());
        for (std::size_t place = 0; place < rows.size(); ++place) {
            prefetch(&values[rows[std::min(place + lookAhead, rows.size() - 1)]]);
            taken.values[place] = std::move(values[rows[place]]);
        }
    }
    return taken;
}

Column Column::extract(std::size_t first, std::size_t count) {
    Column taken;
    for (Column &field : fields) {
        taken.fields.push_back(field.extract(first, count));
    }
    if (!isTuples()) {
        const auto start = std::move_iterator(values.begin() + first);
        taken.values.assign(start, start + count);
    }
    return taken;
}

Column Column::pairs(Column first, Column second) {
    Column column;
    column.fields.reserve(2);
    column.fields.push_back(std::move(first));
    column.fields.push_back(std::move(second));
    return column;
}

} // namespace stagelight
