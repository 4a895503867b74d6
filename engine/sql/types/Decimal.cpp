#include "engine/sql/types/Decimal.h"

#include "engine/library/NumberText.h"

#include <fmt/format.h>
#include <gmpxx.h>

#include <algorithm>
#include <cmath>

namespace stagelight::sql::decimal {
namespace {

/// Sums of numbers below this stay within 64 bits.
constexpr std::int64_t safeToAdd = std::int64_t{1} << 62;

bool isBelow(const Value &digits, std::int64_t bound) {
    return !digits.isString() && digits.asInteger() < bound && digits.asInteger() > -bound;
}

std::string digitText(const Value &digits) {
    return digits.isString() ? std::string(digits.asString()) : std::to_string(digits.asInteger());
}

Value ofDigitText(const std::string &text) {
    const std::optional<std::int64_t> small = parseInt64(text);
    return small ? Value::integer(*small) : Value::string(text);
}

mpz_class widen(const Value &digits) {
    return mpz_class(digitText(digits), 10);
}

Value narrow(const mpz_class &number) {
    return ofDigitText(number.get_str());
}

Value powerOfTen(int exponent) {
    constexpr int mostSmall = 18;
    if (exponent > mostSmall) {
        return Value::string("1" + std::string(exponent, '0'));
    }
    std::int64_t power = 1;
    while (exponent-- > 0) {
        power *= 10;
    }
    return Value::integer(power);
}

template <class Number>
Number roundedQuotient(const Number &left, const Number &right, Rounding rounding) {
    using std::abs;
    Number quotient = left / right;
    const Number twiceRest = abs(Number(left % right)) * 2;
    const Number whole = abs(right);
    const bool isNegative = (left < 0) != (right < 0);
    bool away = false;
    switch (rounding) {
    case Rounding::HalfUp: away = twiceRest >= whole; break;
    case Rounding::HalfEven: away = twiceRest > whole || (twiceRest == whole && quotient % 2 != 0); break;
    case Rounding::Floor: away = twiceRest != 0 && isNegative; break;
    case Rounding::Ceiling: away = twiceRest != 0 && !isNegative; break;
    case Rounding::Down: break;
    }
    if (away) {
        quotient += isNegative ? -1 : 1;
    }
    return quotient;
}

} // namespace

std::optional<Scaled> parse(std::string_view text) {
    constexpr std::int64_t largestExponent = 1000;
    const std::size_t mark = text.find_first_of("eE");
    const std::optional<std::int64_t> exponent = mark == text.npos ? 0 : parseInt64(text.substr(mark + 1));
    std::string digits(text.substr(0, mark));
    const bool isNegative = digits.starts_with('-');
    digits.erase(0, isNegative || digits.starts_with('+') ? 1 : 0);
    const std::size_t point = std::min(digits.find('.'), digits.size());
    digits.erase(point, 1);
    if (!exponent || *exponent > largestExponent || *exponent < -largestExponent || digits.empty() ||
        digits.find_first_not_of("0123456789") != digits.npos) {
        return std::nullopt;
    }
    const auto scale = static_cast<int>(static_cast<std::int64_t>(digits.size() - point) - *exponent);
    digits.erase(0, std::min(digits.find_first_not_of('0'), digits.size() - 1));
    return Scaled{ofDigitText(isNegative ? "-" + digits : digits), scale};
}

Scaled ofDouble(double number) {
    return parse(fmt::format("{}", number)).value();
}

std::string text(const Value &digits, int scale) {
    std::string shown = digitText(digits);
    const int sign = shown.starts_with('-') ? 1 : 0;
    if (scale > 0) {
        shown.insert(sign, std::max<std::int64_t>(0, scale + 1 + sign - std::ssize(shown)), '0');
        shown.insert(shown.size() - scale, ".");
    }
    return shown;
}

double toDouble(const Value &digits, int scale) {
    // One division of two exact numbers is rounded correctly.
    if (isBelow(digits, std::int64_t{1} << 53) && scale >= 0 && scale <= 18) {
        return digits.asNumber() / powerOfTen(scale).asNumber();
    }
    return parseDouble(fmt::format("{}e{}", digitText(digits), -scale)).value();
}

int countDigits(const Value &digits) {
    if (digits.isString()) {
        return static_cast<int>(digits.asString().size()) - (digits.asString().starts_with('-') ? 1 : 0);
    }
    return static_cast<int>(fmt::format_int(digits.asInteger()).size()) - (digits.asInteger() < 0 ? 1 : 0);
}

int compare(const Value &left, const Value &right) {
    if (left.isString() || right.isString()) {
        return cmp(widen(left), widen(right));
    }
    return left.asInteger() < right.asInteger() ? -1 : static_cast<int>(left.asInteger() > right.asInteger());
}

Value rescale(const Value &digits, int from, int to, Rounding rounding) {
    if (to == from) {
        return digits;
    }
    return to > from ? multiply(digits, powerOfTen(to - from))
                     : divide(digits, powerOfTen(from - to), rounding);
}

Value negate(const Value &digits) {
    return isBelow(digits, safeToAdd) ? Value::integer(-digits.asInteger()) : narrow(-widen(digits));
}

Value add(const Value &left, const Value &right) {
    return isBelow(left, safeToAdd) && isBelow(right, safeToAdd)
               ? Value::integer(left.asInteger() + right.asInteger())
               : narrow(widen(left) + widen(right));
}

Value multiply(const Value &left, const Value &right) {
    return !left.isString() && !right.isString() && std::abs(left.asNumber() * right.asNumber()) < 0x1p62
               ? Value::integer(left.asInteger() * right.asInteger())
               : narrow(widen(left) * widen(right));
}

Value divide(const Value &left, const Value &right, Rounding rounding) {
    return isBelow(left, safeToAdd) && isBelow(right, safeToAdd)
               ? Value::integer(roundedQuotient(left.asInteger(), right.asInteger(), rounding))
               : narrow(roundedQuotient(widen(left), widen(right), rounding));
}

Value remainder(const Value &left, const Value &right) {
    return add(left, negate(multiply(divide(left, right, Rounding::Down), right)));
}

std::string bytes(const Value &digits) {
    std::string all;
    mpz_class rest = widen(digits);
    do {
        all.insert(all.begin(), static_cast<char>(mpz_class(rest & 0xFF).get_ui()));
        rest >>= 8;
    } while (rest != ((all.front() & 0x80) != 0 ? -1 : 0));
    return all;
}

} // namespace stagelight::sql::decimal
