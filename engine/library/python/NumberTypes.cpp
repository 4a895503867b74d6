#include "engine/library/NumberText.h"
#include "engine/library/Unicode.h"
#include "engine/library/python/BigInt.h"
#include "engine/library/python/Errors.h"
#include "engine/library/python/Operators.h"
#include "engine/library/python/Printing.h"
#include "engine/library/python/Strings.h"

#include <algorithm>
#include <cmath>

/// `int`, `float` and `bool`: reading them from text, and their few methods.
namespace stagelight::py {
namespace {

std::optional<std::string_view> numberSource(const Value &value) {
    return value.isString() ? value.asString() : bytesOf(value);
}

int digitValue(char digit) {
    const int letter = (digit | 0x20) - 'a';
    return digit >= '0' && digit <= '9' ? digit - '0' : letter >= 0 && letter < 26 ? letter + 10 : 36;
}

/// Without surrounding spaces or underscores between digits, and with any script's digits as ASCII's.
std::string tidyNumber(std::string_view text, int base) {
    std::string tidy;
    for (text = validUtf8Prefix(text) == text.size() ? stripSpace(text) : ""; !text.empty();) {
        const char32_t character = takeCodePoint(text);
        if (character >= 0x80) {
            tidy += static_cast<char>('0' + decimalDigitValue(character));
        } else if (character != '_' || tidy.empty() || text.empty() || digitValue(text.front()) >= base ||
                   (digitValue(tidy.back()) >= base &&
                    (base == 10 || tidy.find_last_of("xXoObB") != tidy.size() - 1))) {
            tidy += static_cast<char>(character);
        }
    }
    return tidy;
}

std::string whyNotANumber(std::string_view text) {
    if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) {
        return "The field is empty. Filter out blank lines and missing values first.";
    }
    if (parseDouble(tidyNumber(text, 10))) {
        return "It has a fraction. Use float(...), or int(float(...)).";
    }
    if (text.find_first_of("0123456789") == std::string_view::npos) {
        return "If this is a column's name, filter out the file's header line first.";
    }
    return "Check where the line is split, and strip any quotes or units from the field.";
}

/// Unbound if the text is no integer. Base 0 goes by the prefix.
Value integerFromText(std::string_view text, int base) {
    const std::string tidy = tidyNumber(text, base == 0 ? 16 : base);
    std::string_view digits = tidy;
    const bool isNegative = digits.starts_with('-');
    digits.remove_prefix(isNegative || digits.starts_with('+') ? 1 : 0);
    const char mark = digits.size() > 2 && digits[0] == '0' ? static_cast<char>(digits[1] | 0x20) : '\0';
    if (const int marked = mark == 'x'   ? 16
                           : mark == 'o' ? 8
                           : mark == 'b' ? 2
                                         : 0;
        marked != 0 && (base == 0 || base == marked)) {
        base = marked;
        digits.remove_prefix(2);
    } else if (base == 0) {
        base = digits.starts_with('0') && digits.find_first_not_of('0') != std::string_view::npos ? 0 : 10;
    }
    if (digits.empty() ||
        !std::ranges::all_of(digits, [&](char digit) { return digitValue(digit) < base; })) {
        return {};
    }
    if (base == 10 && digits.size() > 4300) {
        fail("ValueError",
             fmt::format("Exceeds the limit (4300 digits) for integer string conversion: value has {} "
                         "digits; use sys.set_int_max_str_digits() to increase the limit",
                         digits.size()));
    }
    const Value magnitude = parseInteger(digits, base);
    return isNegative ? unary(ast::UnaryOperator::Negate, magnitude) : magnitude;
}

Value newInt(Call &call) {
    if (!call.has(0)) {
        return Value::integer(0);
    }
    if (const std::optional<std::string_view> text = numberSource(call[0])) {
        if (const std::optional<std::int64_t> plain = call.has(1) ? std::nullopt : parseInt64(*text)) {
            return Value::integer(*plain);
        }
        const std::int64_t base = indexOr(call, 1, 10);
        if (base != 0 && (base < 2 || base > 36)) {
            fail("ValueError", "int() base must be >= 2 and <= 36, or 0");
        }
        Value number = integerFromText(*text, static_cast<int>(base));
        if (!number.isBound()) {
            fail("ValueError",
                 fmt::format("invalid literal for int() with base {}: {}", base, elide(repr(call[0]), 200)),
                 whyNotANumber(*text));
        }
        return number;
    }
    if (call.has(1)) {
        fail("TypeError", "int() can't convert non-string with explicit base");
    }
    Value number = isNumeric(call[0]) ? call[0] : callSpecial("__int__", {call[0]});
    if (!isNumeric(number)) {
        fail("TypeError",
             fmt::format("int() argument must be a string, a bytes-like object or a real number, not '{}'",
                         shownTypeName(call[0])),
             isSequence(call[0]) ? "Pick one item, or convert each: [int(x) for x in items]."
                                 : hintFor(call[0]));
    }
    return number.isReal() ? integerFromDouble(number.asReal()) : unary(ast::UnaryOperator::Plus, number);
}

Value newFloat(Call &call) {
    if (!call.has(0)) {
        return Value::real(0);
    }
    if (const std::optional<std::string_view> text = numberSource(call[0])) {
        std::optional<double> number = parseDouble(*text);
        number = number ? number : parseDouble(tidyNumber(*text, 10));
        if (!number) {
            fail("ValueError", "could not convert string to float: " + repr(call[0]), whyNotANumber(*text));
        }
        return Value::real(*number);
    }
    if (!isNumeric(call[0]) && !findSpecial(call[0], "__float__")) {
        fail("TypeError",
             fmt::format("float() argument must be a string or a real number, not '{}'",
                         shownTypeName(call[0])),
             isSequence(call[0]) ? "Pick one item, or convert each: [float(x) for x in items]."
                                 : hintFor(call[0]));
    }
    return Value::real(toDouble(call[0]));
}

Value plainNumber(Call &call) {
    return unary(ast::UnaryOperator::Plus, call[0]);
}

Value asRatio(Call &call) {
    if (call[0].isReal() && !std::isfinite(call[0].asReal())) {
        integerFromDouble(call[0].asReal());
    }
    const mpq_class ratio = call[0].isReal() ? mpq_class(call[0].asReal()) : mpq_class(toMpz(call[0]));
    return makeTuple(fromMpz(ratio.get_num()), fromMpz(ratio.get_den()));
}

Type &withNumberMethods(Type &type) {
    addMethods(
        type,
        {
            {"is_integer", "", "Whether it has no fraction.", "",
             [](Call &call) {
                 return Value::boolean(!call[0].isReal() || std::fmod(call[0].asReal(), 1) == 0);
             }},
            {"as_integer_ratio", "", "The number as an exact fraction: numerator and denominator.", "",
             asRatio},
            {"conjugate", "", "The number itself.", "", plainNumber},
            property("real", "The number itself.", plainNumber),
            property("imag", "Zero.",
                     [](Call &call) { return call[0].isReal() ? Value::real(0) : Value::integer(0); }),
            special("__add__", "other",
                    [](Call &call) { return isNumeric(call[1]) ? add(call[0], call[1]) : notImplemented(); }),
        });
    return type;
}

} // namespace

const Type &intType() {
    static const Type &type = withNumberMethods(builtinType({
        .name = "int",
        .constructor = {"int", "x?, base?", "A whole number from text, or from a float without its fraction.",
                        "int(fields[2])", newInt},
        .methods = {{"bit_length", "", "How many binary digits it has.", "",
                     [](Call &call) { return sizeValue(bitLength(toMpz(call[0]))); }},
                    {"bit_count", "", "How many of its binary digits are 1.", "",
                     [](Call &call) {
                         return sizeValue(mpz_popcount(toMpz(absolute(call[0])).get_mpz_t()));
                     }},
                    property("numerator", "The number itself.", plainNumber),
                    property("denominator", "One.", [](Call &) { return Value::integer(1); })},
        .lacking = "from_bytes to_bytes",
    }));
    return type;
}

const Type &boolType() {
    static const Type &type = builtinType({
        .name = "bool",
        .parent = &intType(),
        .constructor = {"bool", "x?", "False for None, zero and anything empty; otherwise True.", "",
                        [](Call &call) { return Value::boolean(flagOr(call, 0, false)); }},
    });
    return type;
}

const Type &floatType() {
    static const Type &type = withNumberMethods(builtinType({
        .name = "float",
        .constructor = {"float", "x?", "A number with a fraction, from text or another number.",
                        "float(fields[3])", newFloat},
        .lacking = "fromhex hex",
    }));
    return type;
}

} // namespace stagelight::py
