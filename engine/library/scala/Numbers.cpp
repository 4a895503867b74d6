// The methods of numbers and Booleans, and their companions.

#include "engine/eval/scala/Conversions.h"
#include "engine/library/NumberText.h"
#include "engine/library/scala/Collections.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <limits>

namespace stagelight::scalalib {
namespace {

std::uint64_t unsignedBits(const Value &whole) {
    return whole.is(Kind::Int) ? whole.bits()[0] : whole.bits()[0] & UINT32_MAX;
}

/// toBinaryString, toOctalString and toHexString, told apart by name.
Value digitsNamed(Call &call) {
    call.integer(0);
    const char base = call.native.spec.name[2];
    const std::uint64_t bits = unsignedBits(call[0]);
    return Value::string(base == 'B'   ? fmt::format("{:b}", bits)
                         : base == 'O' ? fmt::format("{:o}", bits)
                                       : fmt::format("{:x}", bits));
}

Value rangeNamed(Call &call) {
    return makeRange(call[0], call[1], call.valueOr(2, intOf(1)), call.native.spec.name == "to");
}

Value compareNumbers(Call &call) {
    return intOf(compareBy({}, call[0], call[1]));
}

Value isNotANumber(Call &call) {
    return Value::boolean(std::isnan(call.number(0)));
}

Value isEndless(Call &call) {
    return Value::boolean(std::isinf(call.number(0)));
}

/// An operator written as a method, as in `1.+(2)`.
template <ast::BinaryOperator Op>
Value applyNamedOperator(Call &call) {
    return arithmetic(Op, call[0], call[1]);
}

const Type &numberMethods() {
    using enum ast::BinaryOperator;
    static const Type &type = []() -> const Type & {
        Type &made = libraryType(
            "Number",
            {
                method("toInt", "", [](Call &call) { return castNumber(call[0], Kind::Int32); }),
                method("toLong", "", [](Call &call) { return castNumber(call[0], Kind::Int); }),
                method("toDouble", "", [](Call &call) { return castNumber(call[0], Kind::Float); }),
                method("toFloat", "", [](Call &call) { return castNumber(call[0], Kind::Float32); }),
                method("toChar", "", [](Call &call) { return castNumber(call[0], Kind::Char); }),
                method("toShort", "",
                       [](Call &call) {
                           return intOf(
                               static_cast<std::int16_t>(castNumber(call[0], Kind::Int32).asInteger()));
                       }),
                method("toByte", "",
                       [](Call &call) {
                           return intOf(
                               static_cast<std::int8_t>(castNumber(call[0], Kind::Int32).asInteger()));
                       }),
                method("abs", "", [](Call &call) { return absoluteOf(call[0]); }),
                method("sign", "", [](Call &call) { return signOf(call[0]); }),
                method("signum", "", [](Call &call) { return castNumber(signOf(call[0]), Kind::Int32); }),
                method("max", "that", [](Call &call) { return extremeOf(call[0], call[1], true); }),
                method("min", "that", [](Call &call) { return extremeOf(call[0], call[1], false); }),
                method("compare", "that", compareNumbers),
                method("round", "", [](Call &call) { return roundedOf(call[0]); }),
                method("floor", "",
                       [](Call &call) {
                           return castNumber(Value::real(std::floor(call.number(0))),
                                             call[0].isReal() ? call[0].kind() : Kind::Float32);
                       }),
                method("ceil", "",
                       [](Call &call) {
                           return castNumber(Value::real(std::ceil(call.number(0))),
                                             call[0].isReal() ? call[0].kind() : Kind::Float32);
                       }),
                method("isNaN", "", isNotANumber),
                method("isInfinite", "", isEndless),
                method("isFinite", "",
                       [](Call &call) { return Value::boolean(std::isfinite(call.number(0))); }),
                method("isWhole", "",
                       [](Call &call) {
                           return Value::boolean(std::isfinite(call.number(0)) &&
                                                 std::trunc(call.number(0)) == call.number(0));
                       }),
                method("isValidInt", "",
                       [](Call &call) {
                           return Value::boolean(equals(call[0], castNumber(call[0], Kind::Int32)));
                       }),
                method("toRadians", "",
                       [](Call &call) { return scalaCall(predefined("math"), "toRadians", call[0]); }),
                method("toDegrees", "",
                       [](Call &call) { return scalaCall(predefined("math"), "toDegrees", call[0]); }),
                method("to", "end, step?", rangeNamed),
                method("until", "end, step?", rangeNamed),
                method("toBinaryString", "", digitsNamed),
                method("toOctalString", "", digitsNamed),
                method("toHexString", "", digitsNamed),
                method(">>>", "x",
                       [](Call &call) {
                           const std::uint64_t shifted =
                               unsignedBits(call[0]) >> (call.integer(1) & (call[0].is(Kind::Int) ? 63 : 31));
                           return castNumber(Value::integer(static_cast<std::int64_t>(shifted)),
                                             call[0].is(Kind::Int) ? Kind::Int : Kind::Int32);
                       }),
                method("+", "x", applyNamedOperator<Add>),
                method("-", "x", applyNamedOperator<Subtract>),
                method("*", "x", applyNamedOperator<Multiply>),
                method("/", "x", applyNamedOperator<Divide>),
                method("%", "x", applyNamedOperator<Modulo>),
            },
            "isPosInfinity isNegInfinity isValidLong isValidShort isValidByte isValidChar < <= > >= seconds "
            "second millis minutes hours days");
        addAliases(made.members, {{"intValue", "toInt"},
                                  {"longValue", "toLong"},
                                  {"doubleValue", "toDouble"},
                                  {"floatValue", "toFloat"},
                                  {"compareTo", "compare"},
                                  {"isInfinity", "isInfinite"}});
        return made;
    }();
    return type;
}

template <Kind Wanted>
Value parseArgument(Call &call) {
    return call[0].isNumber()
               ? castNumber(call[0], Wanted)
               : parseNumber(call[0], Wanted, call.has(1) ? static_cast<int>(call.integer(1)) : 10);
}

Value radixText(Call &call) {
    if (!call.has(1) || call.integer(1) < 2 || call.integer(1) > 36) {
        return Value::string(textOf(call[0]));
    }
    std::array<char, 66> room{};
    return Value::string({room.data(), std::to_chars(room.data(), room.data() + room.size(), call.integer(0),
                                                     static_cast<int>(call.integer(1)))
                                           .ptr});
}

/// One companion stands for both Scala's and Java's, such as Int and Integer.
Value numberCompanion(std::string name, std::string_view parser, Invoke parse, const Value &lowest,
                      const Value &highest) {
    Module &companion = libraryModule(
        std::move(name),
        {
            method(parser, "s, radix?", parse),
            method("valueOf", "s, radix?", parse),
            method("<new>", "s", parse),
            method("compare", "x, y", compareNumbers),
            method("max", "a, b", [](Call &call) { return extremeOf(call[0], call[1], true); }),
            method("min", "a, b", [](Call &call) { return extremeOf(call[0], call[1], false); }),
            method("sum", "a, b", applyNamedOperator<ast::BinaryOperator::Add>),
            method("toString", "i, radix?", radixText),
            method("toBinaryString", "i", digitsNamed),
            method("toOctalString", "i", digitsNamed),
            method("toHexString", "i", digitsNamed),
            method("bitCount", "i", [](Call &call) { return intOf(std::popcount(unsignedBits(call[0]))); }),
            method("isNaN", "v", isNotANumber),
            method("isInfinite", "v", isEndless),
        });
    companion.add("MinValue", lowest);
    companion.add("MaxValue", highest);
    companion.add("MIN_VALUE", lowest);
    companion.add("MAX_VALUE", highest);
    if (lowest.isReal()) {
        const auto real = [&](double number) { return castNumber(Value::real(number), lowest.kind()); };
        companion.add("MinPositiveValue",
                      real(lowest.is(Kind::Float) ? std::numeric_limits<double>::denorm_min()
                                                  : std::numeric_limits<float>::denorm_min()));
        companion.add("PositiveInfinity", real(HUGE_VAL));
        companion.add("NegativeInfinity", real(-HUGE_VAL));
        companion.add("NaN", real(std::nan("")));
        addAliases(companion.members, {{"MIN_VALUE", "MinPositiveValue"},
                                       {"POSITIVE_INFINITY", "PositiveInfinity"},
                                       {"NEGATIVE_INFINITY", "NegativeInfinity"}});
    }
    return Value(companion);
}

} // namespace

Value tryParseNumber(std::string_view text, Kind kind, int radix) {
    if (kind == Kind::Float || kind == Kind::Float32) {
        const std::optional<double> number = parseJavaDouble(text);
        return number ? castNumber(Value::real(*number), kind) : Value();
    }
    const std::optional<std::int64_t> number =
        radix >= 2 && radix <= 36 ? parseInt64(text, radix) : std::nullopt;
    return number && (kind == Kind::Int || std::in_range<std::int32_t>(*number))
               ? castNumber(Value::integer(*number), kind)
               : Value();
}

Value parseNumber(const Value &string, Kind kind, int radix) {
    if (Value number = string.isString() ? tryParseNumber(string.asString(), kind, radix) : Value();
        number.isBound()) {
        return number;
    }
    const bool isReal = kind == Kind::Float || kind == Kind::Float32;
    const std::string text = textOf(isReal && string.isString() ? scalaMember(string, "trim") : string);
    const bool isOtherNumber = !isReal && tryParseNumber(text, Kind::Float).isBound();
    throwJava("NumberFormatException",
              text.empty() && isReal ? "empty String"
                                     : fmt::format("For input string: \"{}\"{}", text,
                                                   radix == 10 ? "" : fmt::format(" under radix {}", radix)),
              isOtherNumber ? "It has spaces, a fraction or too many digits for this type. Use trim first, "
                              "or toLong or toDouble."
                            : "This text is not a number. Filter out a header line or empty fields first, or "
                              "use toIntOption.");
}

const Type &primitiveType(Kind kind) {
    static const auto types = [] {
        const auto number = [](std::string name) -> Type & {
            return libraryType(std::move(name), {}, {}, {&numberMethods()});
        };
        Type &character = number("Char");
        addCharacterMethods(character);
        // In the order of Kind, from None.
        return std::array<const Type *, 8>{
            &libraryType("Null", {}),
            &libraryType("Unit", {}),
            &libraryType("Boolean", {method("compare", "that", compareNumbers),
                                     method("compareTo", "that", compareNumbers)}),
            &number("Long"),
            &number("Int"),
            &character,
            &number("Double"),
            &number("Float")};
    }();
    return *types[kind == Kind::Unbound
                      ? 0
                      : static_cast<std::size_t>(kind) - static_cast<std::size_t>(Kind::None)];
}

Value primitiveCompanion(std::string_view name) {
    using Doubles = std::numeric_limits<double>;
    using Floats = std::numeric_limits<float>;
    static const Module &all = []() -> const Module & {
        Module &made = libraryModule("companions");
        made.add("Int", numberCompanion("Int", "parseInt", parseArgument<Kind::Int32>, intOf(INT32_MIN),
                                        intOf(INT32_MAX)));
        made.add("Short", numberCompanion("Short", "parseShort", parseArgument<Kind::Int32>, intOf(INT16_MIN),
                                          intOf(INT16_MAX)));
        made.add("Byte", numberCompanion("Byte", "parseByte", parseArgument<Kind::Int32>, intOf(INT8_MIN),
                                         intOf(INT8_MAX)));
        made.add("Long", numberCompanion("Long", "parseLong", parseArgument<Kind::Int>,
                                         Value::integer(INT64_MIN), Value::integer(INT64_MAX)));
        made.add("Double", numberCompanion("Double", "parseDouble", parseArgument<Kind::Float>,
                                           Value::real(Doubles::lowest()), Value::real(Doubles::max())));
        made.add("Float", numberCompanion("Float", "parseFloat", parseArgument<Kind::Float32>,
                                          Value::float32(Floats::lowest()), Value::float32(Floats::max())));
        made.add("Char", characterCompanion());
        addAliases(made.members, {{"Integer", "Int"}, {"Character", "Char"}});
        return made;
    }();
    const Value *found = all.members.find(Value::string(name));
    return found ? *found : Value();
}

} // namespace stagelight::scalalib
