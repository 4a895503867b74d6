#pragma once

#include "engine/value/Value.h"

/// Exact arithmetic on the digits of decimals, held as DataType describes. The caller keeps track of scales.
namespace stagelight::sql::decimal {

enum class Rounding : std::uint8_t { HalfUp, HalfEven, Down, Floor, Ceiling };

struct Scaled {
    Value digits;
    int scale = 0;
};

/// "-12.50" or "1e-3"
std::optional<Scaled> parse(std::string_view text);
/// By its shortest digits, as the JVM does. The number is finite.
Scaled ofDouble(double number);
std::string text(const Value &digits, int scale);
double toDouble(const Value &digits, int scale);

int countDigits(const Value &digits);
int compare(const Value &left, const Value &right);
Value rescale(const Value &digits, int from, int to, Rounding rounding = Rounding::HalfUp);
Value negate(const Value &digits);
Value add(const Value &left, const Value &right);
Value multiply(const Value &left, const Value &right);
/// These two need a divisor that is not zero.
Value divide(const Value &left, const Value &right, Rounding rounding);
Value remainder(const Value &left, const Value &right);
/// Two's complement, most significant first, as few as will do.
std::string bytes(const Value &digits);

} // namespace stagelight::sql::decimal
