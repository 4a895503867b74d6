#include "engine/sql/types/Comparing.h"

#include "engine/sql/types/Decimal.h"
#include "engine/value/Dict.h"
#include "engine/value/Sequences.h"

#include <algorithm>
#include <limits>

namespace stagelight::sql {

int compareOthers(const Value &left, const Value &right, const DataType &type) {
    if (left.isNone() || right.isNone()) {
        return compareNumbers(right.isNone(), left.isNone());
    }
    if (type.is(DataType::String)) {
        return left.asString().compare(right.asString());
    }
    if (type.isReal()) {
        return compareNumbers(std::isnan(left.asReal()), std::isnan(right.asReal()));
    }
    if (type.is(DataType::Decimal)) {
        return decimal::compare(left, right);
    }
    if (type.is(DataType::Map)) {
        // Programs cannot order maps, but grouping by one may sort.
        return compareOthers(asKey(left), asKey(right), DataType::array(DataType::structOf(type.fields())));
    }
    const std::span<const Value> ours = itemsOf(left);
    const std::span<const Value> theirs = itemsOf(right);
    for (std::size_t index = 0; index < std::min(ours.size(), theirs.size()); ++index) {
        const DataType &part = type.fields()[type.is(DataType::Array) ? 0 : index].type;
        if (const int order = compareValues(ours[index], theirs[index], part); order != 0) {
            return order;
        }
    }
    return compareNumbers(ours.size(), theirs.size());
}

Value asKey(const Value &value) {
    if (value.isReal()) {
        return Value::real(std::isnan(value.asReal()) ? std::numeric_limits<double>::quiet_NaN()
                                                      : value.asReal() + 0.0);
    }
    std::vector<Value> parts;
    if (value.is(Kind::Dict)) {
        for (const KeyTable::Entry &entry : value.as<Dict>().table()) {
            parts.push_back(makeTuple(asKey(entry.key), asKey(entry.value)));
        }
    } else if (isSequence(value)) {
        for (const Value &item : itemsOf(value)) {
            parts.push_back(asKey(item));
        }
    } else {
        return value;
    }
    return Tuple::of(parts);
}

} // namespace stagelight::sql
