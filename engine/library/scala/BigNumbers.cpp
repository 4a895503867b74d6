// BigInt and BigDecimal: a whole number of any size, and the power of ten that divides it.

#include "engine/eval/scala/Conversions.h"
#include "engine/library/IntegerLimit.h"
#include "engine/library/NumberText.h"
#include "engine/library/scala/Library.h"
#include "engine/value/Serialization.h"

#include <fmt/core.h>
#include <gmpxx.h>

#include <cmath>

namespace stagelight::scalalib {
namespace {

/// BigDecimal's arithmetic keeps this many digits.
constexpr long decimalPrecision = 34;

mpz_class powerOfTen(long exponent) {
    checkIntegerBits(static_cast<double>(exponent) * std::log2(10));
    mpz_class power;
    mpz_ui_pow_ui(power.get_mpz_t(), 10, static_cast<unsigned long>(exponent));
    return power;
}

long digitCount(const mpz_class &number) {
    return static_cast<long>(mpz_class(abs(number)).get_str().size());
}

/// Divides by a positive number, in one of java.math.RoundingMode's ways.
mpz_class divideRounding(const mpz_class &dividend, const mpz_class &divisor, std::string_view mode) {
    mpz_class quotient = dividend / divisor;
    const mpz_class remainder = dividend % divisor;
    if (remainder == 0) {
        return quotient;
    }
    if (mode == "UNNECESSARY") {
        throwJava("ArithmeticException", "Rounding necessary",
                  "Say how to round: setScale(2, BigDecimal.RoundingMode.HALF_UP).");
    }
    const int half = cmp(abs(remainder) * 2, divisor);
    const bool goesOut =
        mode.starts_with("HALF")
            ? half > 0 || (half == 0 && (mode == "HALF_UP" || (mode == "HALF_EVEN" && quotient % 2 != 0)))
            : mode == "UP" || mode == (dividend > 0 ? "CEILING" : "FLOOR");
    return goesOut ? mpz_class(quotient + sgn(dividend)) : quotient;
}

struct Decimal {
    Decimal withScale(long wanted, std::string_view mode = "DOWN") const {
        return {wanted >= scale ? mpz_class(unscaled * powerOfTen(wanted - scale))
                                : divideRounding(unscaled, powerOfTen(scale - wanted), mode),
                wanted};
    }
    Decimal rounded() const {
        return withScale(scale - std::max(digitCount(unscaled) - decimalPrecision, 0L), "HALF_EVEN");
    }
    /// Without the zeros at its end, down to a scale.
    Decimal stripped(long lowest) const {
        Decimal result = *this;
        for (; result.scale > lowest && result.unscaled % 10 == 0; --result.scale) {
            result.unscaled /= 10;
        }
        return result;
    }
    std::string plainText() const {
        std::string digits = mpz_class(abs(withScale(std::max(scale, 0L)).unscaled)).get_str();
        if (scale > 0) {
            digits.insert(0, std::max(scale + 1 - static_cast<long>(digits.size()), 0L), '0');
            digits.insert(digits.size() - scale, ".");
        }
        return (unscaled < 0 ? "-" : "") + digits;
    }
    std::string text() const {
        const long exponent = digitCount(unscaled) - 1 - scale;
        return scale >= 0 && exponent >= -6
                   ? plainText()
                   : fmt::format("{}E{:+}", Decimal{unscaled, digitCount(unscaled) - 1}.plainText(),
                                 exponent);
    }
    int compare(const Decimal &other) const {
        const long common = std::max(scale, other.scale);
        return std::clamp(cmp(withScale(common).unscaled, other.withScale(common).unscaled), -1, 1);
    }

    mpz_class unscaled;
    long scale = 0;
};

Decimal parseDecimal(const std::string &text) {
    const std::size_t marker = std::min(text.find_first_of("eE"), text.size());
    std::string digits = text.substr(text.starts_with('+') ? 1 : 0, marker - (text.starts_with('+') ? 1 : 0));
    const std::size_t point = digits.find('.');
    const long decimals =
        point == std::string::npos ? 0 : static_cast<long>(digits.erase(point, 1).size() - point);
    const std::optional<std::int64_t> exponent =
        marker == text.size() ? 0 : parseInt64(text.substr(marker + 1));
    Decimal number;
    if (!exponent || !std::in_range<std::int32_t>(*exponent) ||
        digits.find_first_of(" \t") != std::string::npos || number.unscaled.set_str(digits, 10) != 0) {
        throwJava("NumberFormatException", fmt::format("For input string: \"{}\"", text));
    }
    number.scale = decimals - static_cast<long>(*exponent);
    return number;
}

const Type &bigType(bool isWhole);

class BigNumber final : public Object {
public:
    BigNumber(Decimal number, bool isWhole) : number(std::move(number)), isWhole(isWhole) {}

    double toDouble() const { return parseDouble(number.text()).value_or(0); }
    const Type *type() const override { return &bigType(isWhole); }
    std::optional<std::string> repr() const override { return number.text(); }
    bool equals(const Value &other) const override {
        const auto *big = exactly<BigNumber>(other);
        return big ? number.compare(big->number) == 0
                   : other.isNumber() && std::isfinite(other.asNumber()) &&
                         number.compare(parseDecimal(textOf(other))) == 0;
    }
    std::optional<std::uint64_t> keyHash() const override {
        return stagelight::keyHash(Value::real(toDouble()));
    }
    void serialize(Writer &out) const override {
        out.begin([](Reader &in) -> Value {
            const bool whole = in.readPlain<bool>();
            return make<BigNumber>(parseDecimal(std::string(in.readText())), whole);
        });
        out.writePlain(isWhole);
        out.writeText(number.text());
    }

    const Decimal number;
    const bool isWhole;
};

Decimal decimalAt(const Call &call, std::size_t index) {
    const auto *big = exactly<BigNumber>(call[index]);
    if (!big && !call[index].isNumber() && !call[index].isString()) {
        call.wrongType(index, "a number");
    }
    return big ? big->number : parseDecimal(textOf(call[index]));
}

/// Of the instance's own type.
Value bigResult(const Call &call, const Decimal &number) {
    const bool isWhole = call.self<BigNumber>().isWhole;
    checkIntegerBits(static_cast<double>(mpz_sizeinbase(number.unscaled.get_mpz_t(), 2)));
    return make<BigNumber>(isWhole ? number : number.rounded(), isWhole);
}

Decimal divided(const Decimal &dividend, const Decimal &divisor) {
    const long extra =
        std::max(decimalPrecision + 2 + digitCount(divisor.unscaled) - digitCount(dividend.unscaled), 0L);
    const mpz_class scaled = dividend.unscaled * powerOfTen(extra);
    const long natural = dividend.scale - divisor.scale;
    if (scaled % divisor.unscaled == 0) {
        return Decimal{scaled / divisor.unscaled, natural + extra}.stripped(natural);
    }
    // A last digit of 1 stands for the remainder, so that it cannot be taken for an exact half.
    return {scaled / divisor.unscaled * 10 + sgn(scaled) * sgn(divisor.unscaled), natural + extra + 1};
}

Value applyBigOperator(Call &call) {
    const char op = call.native.spec.name.front();
    const Decimal left = decimalAt(call, 0);
    const Decimal right = decimalAt(call, 1);
    if (op == '*') {
        return bigResult(call, {left.unscaled * right.unscaled, left.scale + right.scale});
    }
    const bool isWhole = call.self<BigNumber>().isWhole;
    if ((op == '/' || op == '%') && right.unscaled == 0) {
        throwJava("ArithmeticException", isWhole ? "BigInteger divide by zero" : "Division by zero");
    }
    if (op == '/') {
        return bigResult(call, isWhole ? Decimal{left.unscaled / right.unscaled} : divided(left, right));
    }
    const long scale = std::max(left.scale, right.scale);
    const mpz_class first = left.withScale(scale).unscaled;
    const mpz_class second = right.withScale(scale).unscaled;
    return bigResult(call, {op == '+'   ? mpz_class(first + second)
                            : op == '-' ? mpz_class(first - second)
                                        : mpz_class(first % second),
                            scale});
}

Value raised(Call &call) {
    Decimal number = decimalAt(call, 0);
    if (call.integer(1) < 0) {
        throwJava("ArithmeticException", "Negative exponent");
    }
    checkIntegerBits(static_cast<double>(mpz_sizeinbase(number.unscaled.get_mpz_t(), 2) - 1) *
                     static_cast<double>(call.integer(1)));
    mpz_pow_ui(number.unscaled.get_mpz_t(), number.unscaled.get_mpz_t(),
               static_cast<unsigned long>(call.integer(1)));
    number.scale *= static_cast<long>(call.integer(1));
    return bigResult(call, number);
}

/// The low 64 bits of the whole part.
Value lowBits(const Call &call) {
    mpz_class low;
    mpz_fdiv_r_2exp(low.get_mpz_t(), decimalAt(call, 0).withScale(0).unscaled.get_mpz_t(), 64);
    return Value::integer(static_cast<std::int64_t>(std::stoull(low.get_str())));
}

int compareBig(const Call &call) {
    return decimalAt(call, 0).compare(decimalAt(call, 1));
}

const Type &bigType(bool isWhole) {
    static const Type &common = []() -> const Type & {
        Type &made = libraryType(
            "Number",
            {
                method("+", "that", applyBigOperator),
                method("-", "that", applyBigOperator),
                method("*", "that", applyBigOperator),
                method("/", "that", applyBigOperator),
                method("%", "that", applyBigOperator),
                method("pow", "n", raised),
                method("unary_-", "",
                       [](Call &call) {
                           return bigResult(call, {-decimalAt(call, 0).unscaled, decimalAt(call, 0).scale});
                       }),
                method("abs", "",
                       [](Call &call) {
                           return bigResult(call,
                                            {abs(decimalAt(call, 0).unscaled), decimalAt(call, 0).scale});
                       }),
                method("signum", "", [](Call &call) { return intOf(sgn(decimalAt(call, 0).unscaled)); }),
                method("compare", "that", [](Call &call) { return intOf(compareBig(call)); }),
                method("max", "that",
                       [](Call &call) {
                           return bigResult(call, decimalAt(call, compareBig(call) >= 0 ? 0 : 1));
                       }),
                method("min", "that",
                       [](Call &call) {
                           return bigResult(call, decimalAt(call, compareBig(call) <= 0 ? 0 : 1));
                       }),
                method("toDouble", "",
                       [](Call &call) { return Value::real(call.self<BigNumber>().toDouble()); }),
                method("toFloat", "",
                       [](Call &call) {
                           return Value::float32(static_cast<float>(call.self<BigNumber>().toDouble()));
                       }),
                method("toLong", "", [](Call &call) { return lowBits(call); }),
                method("toInt", "", [](Call &call) { return castNumber(lowBits(call), Kind::Int32); }),
                method("hashCode", "",
                       [](Call &call) {
                           return intOf(looseHashOf(Value::real(call.self<BigNumber>().toDouble())));
                       }),
            },
            "to until mod gcd modPow isProbablePrime bitLength testBit round precision bigDecimal bigInteger "
            "underlying isWhole isValidInt quot remainder /% << >> & | ^",
            {&orderedType()});
        addAliases(made.members, {{"doubleValue", "toDouble"},
                                  {"floatValue", "toFloat"},
                                  {"longValue", "toLong"},
                                  {"intValue", "toInt"},
                                  {"compareTo", "compare"}});
        return made;
    }();
    static const Type &whole = libraryType("BigInt", {}, {}, {&common});
    static const Type &decimal =
        libraryType("BigDecimal",
                    {
                        method("setScale", "scale, mode?",
                               [](Call &call) -> Value {
                                   return make<BigNumber>(decimalAt(call, 0).withScale(
                                                              static_cast<long>(call.integer(1)),
                                                              call.has(2) ? call.text(2) : "UNNECESSARY"),
                                                          false);
                               }),
                        method("scale", "", [](Call &call) { return intOf(decimalAt(call, 0).scale); }),
                        method("toBigInt", "",
                               [](Call &call) -> Value {
                                   return make<BigNumber>(decimalAt(call, 0).withScale(0), true);
                               }),
                    },
                    {}, {&common});
    return isWhole ? whole : decimal;
}

Value makeBigDecimal(Call &call) {
    return make<BigNumber>(decimalAt(call, 0), false);
}

} // namespace

std::optional<std::string> bigNumberText(const Value &value) {
    const auto *big = exactly<BigNumber>(value);
    return big ? std::optional(big->number.plainText()) : std::nullopt;
}

std::optional<double> bigNumberAsDouble(const Value &value) {
    const auto *big = exactly<BigNumber>(value);
    return big ? std::optional(big->toDouble()) : std::nullopt;
}

Value asBigNumberLike(const Value &number, const Value &like) {
    const auto *big = exactly<BigNumber>(like);
    return big ? Value(make<BigNumber>(parseDecimal(textOf(number)), big->isWhole && number.isInteger()))
               : Value();
}

// A mode is just its name.
Value roundingModes() {
    Module &modes = libraryModule("RoundingMode");
    for (const std::string_view mode :
         {"UP", "DOWN", "CEILING", "FLOOR", "HALF_UP", "HALF_DOWN", "HALF_EVEN", "UNNECESSARY"}) {
        modes.add(mode, Value::string(mode));
    }
    return Value(modes);
}

Value bigIntCompanion() {
    static const Module &companion = libraryModule(
        "BigInt", {
                      method("apply", "x",
                             [](Call &call) -> Value {
                                 if (decimalAt(call, 0).scale != 0) {
                                     throwJava("NumberFormatException",
                                               fmt::format("For input string: \"{}\"", textOf(call[0])));
                                 }
                                 return make<BigNumber>(decimalAt(call, 0), true);
                             }),
                  });
    return Value(companion);
}

Value bigDecimalCompanion() {
    static const Module &companion = []() -> const Module & {
        Module &made = libraryModule("BigDecimal", {method("apply", "x", makeBigDecimal),
                                                    method("valueOf", "x", makeBigDecimal),
                                                    method("decimal", "x", makeBigDecimal)});
        made.add("RoundingMode", roundingModes());
        return made;
    }();
    return Value(companion);
}

} // namespace stagelight::scalalib
