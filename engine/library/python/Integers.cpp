#include "engine/library/IntegerLimit.h"
#include "engine/library/NumberText.h"
#include "engine/library/python/BigInt.h"
#include "engine/library/python/Errors.h"
#include "engine/value/Serialization.h"
#include "engine/value/python/PythonHash.h"

#include <cmath>

namespace stagelight::py {
namespace {

// GMP's own conversions use `long`, which has 32 bits on Windows.
mpz_class mpzFromMagnitude(std::uint64_t magnitude) {
    mpz_class number;
    mpz_import(number.get_mpz_t(), 1, 1, sizeof magnitude, 0, 0, &magnitude);
    return number;
}

/// Of a number that fits 64 bits.
std::uint64_t magnitudeOf(const mpz_class &number) {
    std::uint64_t magnitude = 0;
    mpz_export(&magnitude, nullptr, 1, sizeof magnitude, 0, 0, number.get_mpz_t());
    return magnitude;
}

class BigInt final : public Object {
public:
    explicit BigInt(mpz_class number) : number(std::move(number)) {}

    const Type *type() const override { return &intType(); }
    bool equals(const Value &other) const override {
        return isNumeric(other) && std::is_eq(compareNumbers(Value(*this), other));
    }
    /// If it equals a float, that float's bits, as keys need.
    std::optional<std::uint64_t> keyHash() const override {
        const bool isExact = bitLength(number) <= 1024 && number == number.get_d();
        return isExact ? std::bit_cast<std::uint64_t>(number.get_d()) : hashBigInt(Value(*this));
    }
    std::optional<std::string> repr() const override { return integerText(Value(*this), 10); }
    void serialize(Writer &out) const override {
        out.begin(
            [](Reader &in) -> Value { return make<BigInt>(mpz_class(std::string(in.readText()), 32)); });
        out.writeText(number.get_str(32));
    }

    const mpz_class number;
};

Value raisedTo(const mpz_class &base, const mpz_class &exponent) {
    if (abs(base) <= 1) {
        return fromMpz(exponent == 0 ? 1 : mpz_even_p(exponent.get_mpz_t()) ? mpz_class(abs(base)) : base);
    }
    checkIntegerBits(static_cast<double>(bitLength(base) - 1) * exponent.get_d());
    mpz_class result;
    mpz_pow_ui(result.get_mpz_t(), base.get_mpz_t(), exponent.get_ui());
    return fromMpz(result);
}

} // namespace

mpz_class toMpz(const Value &integer) {
    if (isBigInt(integer)) {
        return integer.as<BigInt>().number;
    }
    const std::int64_t number = toIndex(integer);
    return number < 0 ? -mpzFromMagnitude(0 - static_cast<std::uint64_t>(number)) : mpzFromMagnitude(number);
}

Value fromMpz(const mpz_class &number) {
    if (bitLength(number) <= 64) {
        const std::uint64_t magnitude = magnitudeOf(number);
        if (const auto small = static_cast<std::int64_t>(number < 0 ? 0 - magnitude : magnitude);
            (small < 0) == (number < 0)) {
            return Value::integer(small);
        }
    }
    return make<BigInt>(number);
}

std::size_t bitLength(const mpz_class &number) {
    return number == 0 ? 0 : mpz_sizeinbase(number.get_mpz_t(), 2);
}

double divideToDouble(const mpz_class &numerator, const mpz_class &denominator) {
    // A quotient of 62 or 63 bits, whose last bit says if anything was left over, rounds as the exact one
    // does.
    const auto shift = static_cast<std::int64_t>(62 + bitLength(denominator) - bitLength(numerator));
    const mpz_class top = abs(numerator) << std::max<std::int64_t>(shift, 0);
    const mpz_class bottom = abs(denominator) << std::max<std::int64_t>(-shift, 0);
    const std::uint64_t quotient = magnitudeOf(top / bottom) | (top % bottom != 0 ? 1 : 0);
    const double result = std::ldexp(static_cast<double>(quotient), static_cast<int>(-shift));
    return (numerator < 0) != (denominator < 0) ? -result : result;
}

Value parseInteger(std::string_view digits, int base) {
    const std::optional<std::int64_t> small = parseInt64(digits, base);
    return small ? Value::integer(*small) : fromMpz(mpz_class(std::string(digits), base));
}

std::string integerText(const Value &integer, int base) {
    if (integer.isInteger() && base == 10) {
        return std::to_string(integer.asInteger());
    }
    constexpr std::size_t mostDigits = 4300;
    const mpz_class number = toMpz(integer);
    const bool isFarTooLong = base == 10 && bitLength(number) > 4 * mostDigits;
    std::string text = isFarTooLong ? "" : number.get_str(base);
    if (isFarTooLong || (base == 10 && text.size() - (number < 0 ? 1 : 0) > mostDigits)) {
        fail("ValueError", "Exceeds the limit (4300 digits) for integer string conversion; use "
                           "sys.set_int_max_str_digits() to increase the limit");
    }
    return text;
}

Value integerFromDouble(double number) {
    if (std::abs(number) < 0x1p63) {
        return Value::integer(static_cast<std::int64_t>(number));
    }
    if (std::isnan(number)) {
        fail("ValueError", "cannot convert float NaN to integer");
    }
    if (std::isinf(number)) {
        fail("OverflowError", "cannot convert float infinity to integer");
    }
    return fromMpz(mpz_class(number));
}

double toDouble(const Value &value) {
    if (value.isNumber()) {
        return value.asNumber();
    }
    if (isBigInt(value)) {
        const double number = divideToDouble(value.as<BigInt>().number, 1);
        if (std::isinf(number)) {
            fail("OverflowError", "int too large to convert to float");
        }
        return number;
    }
    if (const Value converted = callSpecial("__float__", {value}); converted.isReal()) {
        return converted.asReal();
    }
    fail("TypeError", fmt::format("must be real number, not {}", shownTypeName(value)),
         value.isString() ? "Convert the text with float(...)." : hintFor(value));
}

std::int64_t hashBigInt(const Value &integer) {
    return hashInteger(fromMpz(integer.as<BigInt>().number % mpzFromMagnitude(hashModulus)).asInteger());
}

std::partial_ordering compareNumbers(const Value &left, const Value &right) {
    if (left.isInteger() && right.isInteger()) {
        return left.asInteger() <=> right.asInteger();
    }
    const auto isExact = [](const Value &number) {
        return number.isReal() || (number.isInteger() && std::abs(number.asNumber()) < 0x1p53);
    };
    if (isExact(left) && isExact(right)) {
        return left.asNumber() <=> right.asNumber();
    }
    if (left.isReal()) {
        return 0 <=> compareNumbers(right, left);
    }
    if (!right.isReal()) {
        return cmp(toMpz(left), toMpz(right)) <=> 0;
    }
    return std::isnan(right.asReal()) ? std::partial_ordering::unordered
                                      : cmp(toMpz(left), right.asReal()) <=> 0;
}

Value integerArithmetic(ast::BinaryOperator op, const Value &left, const Value &right) {
    using enum ast::BinaryOperator;
    const mpz_class a = toMpz(left);
    const mpz_class b = toMpz(right);
    mpz_class result;
    switch (op) {
    case Add: return fromMpz(a + b);
    case Subtract: return fromMpz(a - b);
    case Multiply: checkIntegerBits(static_cast<double>(bitLength(a) + bitLength(b))); return fromMpz(a * b);
    case FloorDivide: mpz_fdiv_q(result.get_mpz_t(), a.get_mpz_t(), b.get_mpz_t()); return fromMpz(result);
    case Modulo: mpz_fdiv_r(result.get_mpz_t(), a.get_mpz_t(), b.get_mpz_t()); return fromMpz(result);
    case Power: return raisedTo(a, b);
    case ShiftLeft:
        checkIntegerBits(a == 0 ? 0 : static_cast<double>(bitLength(a)) + b.get_d());
        return fromMpz(a << b.get_ui());
    case ShiftRight:
        return fromMpz(a >> (b.get_d() > static_cast<double>(bitLength(a)) ? bitLength(a) : b.get_ui()));
    case BitAnd: return fromMpz(a & b);
    case BitOr: return fromMpz(a | b);
    case BitXor: return fromMpz(a ^ b);
    case MatrixMultiply: return {};
    case Divide: break;
    }
    const double quotient = divideToDouble(a, b);
    if (std::isinf(quotient)) {
        fail("OverflowError", "integer division result too large for a float");
    }
    return Value::real(quotient);
}

} // namespace stagelight::py
