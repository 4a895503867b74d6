#pragma once

#include "engine/sql/types/DataType.h"
#include "engine/value/Value.h"

#include <cmath>

/// The order and the identity of values of one type.
namespace stagelight::sql {

template <class Number>
int compareNumbers(Number left, Number right) {
    return static_cast<int>(left > right) - static_cast<int>(left < right);
}

int compareOthers(const Value &left, const Value &right, const DataType &type);

/// Negative, zero or positive. Null is least, NaN is greatest and equals itself, and strings go by their
/// bytes.
inline int compareValues(const Value &left, const Value &right, const DataType &type) {
    if (left.isInteger() && right.isInteger()) {
        return compareNumbers(left.asInteger(), right.asInteger());
    }
    if (left.isReal() && right.isReal() && !std::isunordered(left.asReal(), right.asReal())) {
        return compareNumbers(left.asReal(), right.asReal());
    }
    return compareOthers(left, right, type);
}

inline bool equalValues(const Value &left, const Value &right, const DataType &type) {
    return left.isIdentical(right) || (!left.isInlineString() && compareValues(left, right, type) == 0);
}

/// Whether values of this type need asKey() before they go in a KeyTable.
inline bool needsKeyForm(const DataType &type) {
    return type.isReal() || type.isNested();
}
/// With one zero, one NaN, and tuples for lists and maps.
Value asKey(const Value &value);

} // namespace stagelight::sql
