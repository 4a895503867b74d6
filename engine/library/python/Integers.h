#pragma once

#include "engine/library/python/Objects.h"

#include <compare>

/// Python's integers of any size. One that fits 64 bits is always held as Kind::Int.
namespace stagelight::py {

inline bool isBigInt(const Value &value) {
    return value.is(Kind::Other) && value.object().type() == &intType();
}
inline bool isInt(const Value &value) {
    return value.isInteger() || isBigInt(value);
}
inline bool isNumeric(const Value &value) {
    return value.isNumber() || isBigInt(value);
}

/// From digits that are valid in the base, without a sign.
Value parseInteger(std::string_view digits, int base);
/// With a minus sign if it is negative, in small letters.
std::string integerText(const Value &integer, int base);
/// Drops the fraction.
Value integerFromDouble(double number);
/// Of a number, or of an object with `__float__`.
double toDouble(const Value &value);
std::int64_t hashBigInt(const Value &integer);

/// Exact, for any two numbers.
std::partial_ordering compareNumbers(const Value &left, const Value &right);
/// Exact whatever the sizes, and so slower than 64-bit arithmetic. Divisors are not zero, and exponents and
/// shifts are not negative.
Value integerArithmetic(ast::BinaryOperator op, const Value &left, const Value &right);

} // namespace stagelight::py
