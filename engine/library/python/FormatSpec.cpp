#include "engine/library/NumberText.h"
#include "engine/library/Unicode.h"
#include "engine/library/python/Errors.h"
#include "engine/library/python/Formatting.h"
#include "engine/library/python/Integers.h"
#include "engine/library/python/Printing.h"
#include "engine/library/python/Strings.h"
#include "engine/value/python/PythonText.h"

#include <cmath>

namespace stagelight::py {
namespace {

bool isOneOf(char character, std::string_view characters) {
    return characters.find(character) != std::string_view::npos;
}

FormatSpec parseFormatSpec(std::string_view whole, const Value &value) {
    FormatSpec spec;
    std::string_view rest = whole;
    const auto take = [&](std::string_view choices) {
        return !rest.empty() && isOneOf(rest.front(), choices) ? std::exchange(rest, rest.substr(1)).front()
                                                               : '\0';
    };
    const std::size_t fillSize = offsetOfCodePoint(rest, 1);
    const bool hasFill = fillSize < rest.size() && isOneOf(rest[fillSize], "<>=^");
    if (hasFill) {
        spec.fill = std::exchange(rest, rest.substr(fillSize)).substr(0, fillSize);
    }
    spec.align = take("<>=^");
    spec.sign = take("+- ");
    spec.dropsNegativeZero = take("z") != 0;
    spec.isAlternate = take("#") != 0;
    if (!hasFill && take("0") != 0) {
        spec.fill = "0";
        spec.align = spec.align == 0 && !value.isString() ? '=' : spec.align;
    }
    spec.width = takeFormatNumber(rest, 0);
    spec.grouping = take(",_");
    const bool hasPoint = take(".") != 0;
    spec.precision = hasPoint ? takeFormatNumber(rest, -1) : -1;
    if (hasPoint && spec.precision < 0) {
        fail("ValueError", "Format specifier missing precision");
    }
    if (rest.size() > 1) {
        fail("ValueError",
             fmt::format("Invalid format specifier '{}' for object of type '{}'", whole, typeName(value)),
             "The order is alignment, width, comma, precision and type, as in {:>10,.2f}.");
    }
    spec.type = rest.empty() ? '\0' : rest.front();
    if (const char type = spec.type == 0 && value.isString() ? 's' : spec.type;
        spec.grouping != 0 && (isOneOf(type, "scn") || (spec.grouping == ',' && isOneOf(type, "boxX")))) {
        fail("ValueError", fmt::format("Cannot specify '{}' with '{}'.", spec.grouping, type));
    }
    return spec;
}

std::string padded(std::string_view front, std::string_view body, const FormatSpec &spec, char defaultAlign) {
    const std::int64_t missing =
        spec.width == 0 ? 0 : spec.width - static_cast<std::int64_t>(front.size() + countCodePoints(body));
    if (missing <= 0) {
        return std::string(front).append(body);
    }
    const char align = spec.align != 0 ? spec.align : defaultAlign;
    const std::int64_t before = align == '<' ? 0 : align == '^' ? missing / 2 : missing;
    std::string out = repeatText(spec.fill, before);
    return out.insert(align == '=' ? 0 : out.size(), front).append(body) +
           repeatText(spec.fill, missing - before);
}

/// `digits` are those before the point, and `tail` is all that follows them.
std::string layOutNumber(bool isNegative, std::string_view prefix, std::string digits, std::string_view tail,
                         const FormatSpec &spec) {
    const std::string front = std::string(isNegative         ? "-"
                                          : spec.sign == '+' ? "+"
                                          : spec.sign == ' ' ? " "
                                                             : "")
                                  .append(prefix);
    if (spec.grouping != 0 && !digits.empty()) {
        const std::size_t group = isOneOf(spec.type, "boxX") ? 4 : 3;
        const bool padsWithZeros = spec.fill == "0" && spec.align == '=';
        const std::int64_t least =
            padsWithZeros ? spec.width - static_cast<std::int64_t>(front.size() + tail.size()) : 0;
        std::string backwards;
        for (std::size_t count = 0; count < digits.size() || std::ssize(backwards) < least; ++count) {
            backwards.append(count > 0 && count % group == 0 ? 1 : 0, spec.grouping);
            backwards += count < digits.size() ? digits[digits.size() - 1 - count] : '0';
        }
        digits.assign(backwards.rbegin(), backwards.rend());
    }
    std::string text = digits.append(tail);
    if (isOneOf(spec.type, "XEFG")) {
        const Value upper = upperCased(Value::string(text));
        text = upper.asString();
    }
    return padded(front, text, spec, '>');
}

/// Types 'g' and none: significant digits, with an exponent only for very large or small numbers.
std::string generalDigits(double number, const FormatSpec &spec) {
    const int precision = spec.precision < 0 ? 6 : std::max(spec.precision, 1);
    std::string text = scientificDigits(number, precision - 1);
    const int exponent = static_cast<int>(*parseInt64(std::string_view(text).substr(text.find('e') + 1)));
    if (exponent >= -4 && exponent < precision - (spec.type == 0 ? 1 : 0)) {
        text = fixedDigits(number, precision - 1 - exponent);
    }
    if (!spec.isAlternate && isOneOf('.', text)) {
        const std::size_t end = std::min(text.find('e'), text.size());
        const std::size_t last = text.find_last_not_of('0', end - 1);
        const std::size_t kept = text[last] == '.' ? last : last + 1;
        text.erase(kept, end - kept);
    }
    return spec.type == 0 && text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string floatDigits(double magnitude, const FormatSpec &spec) {
    if (!std::isfinite(magnitude)) {
        return floatRepr(magnitude);
    }
    const int decimals = spec.precision < 0 ? 6 : spec.precision;
    std::string text = isOneOf(spec.type, "fF%")              ? fixedDigits(magnitude, decimals)
                       : isOneOf(spec.type, "eE")             ? scientificDigits(magnitude, decimals)
                       : spec.type == 0 && spec.precision < 0 ? floatRepr(magnitude)
                                                              : generalDigits(magnitude, spec);
    return spec.isAlternate && !isOneOf('.', text) ? text.insert(std::min(text.find('e'), text.size()), ".")
                                                   : text;
}

[[noreturn]] void unknownFormatCode(char code, const Value &value) {
    fail("ValueError", fmt::format("Unknown format code '{}' for object of type '{}'", code, typeName(value)),
         value.isString()                ? "This is text. Convert it with int(...) or float(...) first."
         : value.isReal() && code == 'd' ? "Use .0f, or int(...)."
                                         : "");
}

std::string formatBySpec(const Value &value, const FormatSpec &spec) {
    if (value.isString()) {
        if (spec.type != 0 && spec.type != 's') {
            unknownFormatCode(spec.type, value);
        }
        if (spec.sign != 0 || spec.align == '=' || spec.isAlternate) {
            fail("ValueError", fmt::format("{} not allowed in string format specifier",
                                           spec.sign == ' '   ? "Space"
                                           : spec.sign != 0   ? "Sign"
                                           : spec.isAlternate ? "Alternate form (#)"
                                                              : "'=' alignment"));
        }
        return formatText(value.asString(), spec);
    }
    if (isInt(value) && (spec.type == 0 || isOneOf(spec.type, "bcdnoxX"))) {
        if (spec.precision >= 0) {
            fail("ValueError", "Precision not allowed in integer format specifier",
                 "Add an f, as in {:.2f}.");
        }
        return formatInteger(value, spec);
    }
    if (spec.type != 0 && !isOneOf(spec.type, "eEfFgGn%")) {
        unknownFormatCode(spec.type, value);
    }
    return formatFloat(toDouble(value), spec);
}

} // namespace

int takeFormatNumber(std::string_view &text, int otherwise) {
    const std::size_t size = std::min(text.find_first_not_of("0123456789"), text.size());
    if (size > 8) {
        unsupported("a width or precision of more than eight digits");
    }
    return static_cast<int>(
        parseInt64(std::exchange(text, text.substr(size)).substr(0, size)).value_or(otherwise));
}

std::string formatInteger(const Value &integer, const FormatSpec &spec) {
    if (spec.type == 'c') {
        return padded("", characterText(checkedCodePoint(toIndex(integer))), spec, '>');
    }
    const int base = spec.type == 'b' ? 2 : spec.type == 'o' ? 8 : isOneOf(spec.type, "xX") ? 16 : 10;
    std::string digits = integerText(integer, base);
    const bool isNegative = digits.starts_with('-');
    digits.erase(0, isNegative ? 1 : 0);
    digits.insert(0, std::max<std::int64_t>(0, spec.precision - std::ssize(digits)), '0');
    return layOutNumber(isNegative, spec.isAlternate && base != 10 ? std::string{'0', spec.type} : "",
                        std::move(digits), "", spec);
}

std::string formatFloat(double number, const FormatSpec &spec) {
    const std::string text = spec.type == '%' ? floatDigits(std::abs(number) * 100, spec) + "%"
                                              : floatDigits(std::abs(number), spec);
    const bool showsZero = std::isfinite(number) && text.find_first_of("123456789") == std::string::npos;
    const bool isNegative =
        std::signbit(number) && !std::isnan(number) && !(spec.dropsNegativeZero && showsZero);
    const std::size_t whole = std::min(text.find_first_not_of("0123456789"), text.size());
    return layOutNumber(isNegative, "", text.substr(0, whole), std::string_view(text).substr(whole), spec);
}

std::string formatText(std::string_view text, const FormatSpec &spec) {
    return padded("", spec.precision < 0 ? text : text.substr(0, offsetOfCodePoint(text, spec.precision)),
                  spec, '<');
}

std::string convertToText(const Value &value, char conversion) {
    return conversion == 's' ? str(value) : conversion == 'r' ? repr(value) : escapeNonAscii(repr(value));
}

std::string formatValue(const Value &value, char conversion, std::string_view spec) {
    if (conversion != 0) {
        return formatValue(Value::string(convertToText(value, conversion)), 0, spec);
    }
    if (findSpecial(value, "__format__")) {
        return str(callSpecial("__format__", {value, Value::string(spec)}));
    }
    if (spec.empty()) {
        return str(value);
    }
    if (!value.isString() && !isNumeric(value)) {
        fail("TypeError",
             fmt::format("unsupported format string passed to {}.__format__", shownTypeName(value)),
             "Only numbers and strings take a width or precision. Convert it with !s, as in {x!s:10}.");
    }
    return formatBySpec(value, parseFormatSpec(spec, value));
}

} // namespace stagelight::py
