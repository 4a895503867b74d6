#pragma once

#include "engine/value/Value.h"

/// The widening of numbers that Scala's compiler would insert: Char, Int, Long, Float, Double, in that order.
namespace stagelight {

/// The kind of the values of a numeric type, by its simple name.
std::optional<Kind> numericKind(std::string_view typeName);
/// From 1 for Char to 5 for Double; 0 for what is not a number.
constexpr int numericRank(Kind kind) {
    switch (kind) {
    case Kind::Char: return 1;
    case Kind::Int32: return 2;
    case Kind::Int: return 3;
    case Kind::Float32: return 4;
    case Kind::Float: return 5;
    default: return 0;
    }
}
constexpr bool widens(Kind from, Kind to) {
    return numericRank(from) > 0 && numericRank(from) <= numericRank(to);
}

/// As `toInt` and its like do, narrowing too.
Value castNumber(const Value &number, Kind kind);
/// For a value that is declared to be of this kind. Raises where Scala would not convert.
Value convertDeclared(Value value, Kind kind);
/// For a value that replaces another, and so has its static type.
inline Value widenedLike(const Value &old, Value value) {
    if (old.tag() != value.tag() && widens(value.kind(), old.kind())) {
        return castNumber(value, old.kind());
    }
    return value;
}

} // namespace stagelight
