#include "engine/syntax/scala/Literals.h"

#include "engine/syntax/Characters.h"
#include "engine/syntax/ParseFailure.h"
#include "engine/syntax/Rejections.h"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <charconv>
#include <cmath>

namespace stagelight::scalasyntax {
namespace {

[[noreturn]] void rejectNumber(Span span) {
    failParse(span, "this is not a valid number",
              "Only L, f or d may follow its digits, and a name cannot start with a digit.");
}

ast::IntLiteral readWholeNumber(std::string digits, int base, bool isNegated, Span span) {
    const bool isLong = !digits.empty() && (digits.back() | 0x20) == 'l';
    digits.resize(digits.size() - (isLong ? 1 : 0));
    std::uint64_t magnitude = 0;
    const auto [end, problem] =
        std::from_chars(digits.data(), digits.data() + digits.size(), magnitude, base);
    if (digits.empty() || end != digits.data() + digits.size()) {
        rejectNumber(span);
    }
    const std::uint64_t allBits = isLong ? UINT64_MAX : UINT32_MAX;
    if (problem != std::errc() || magnitude > (base == 16 ? allBits : allBits / 2 + (isNegated ? 1 : 0))) {
        failParse(span, "integer number too large",
                  isLong
                      ? "A Long has at most 19 digits. Use BigInt(\"...\") or a Double."
                      : fmt::format("An Int ends at 2147483647. For a Long, write {}L.", quotable(digits)));
    }
    return {std::move(digits), base, isLong};
}

template <class Real>
double readReal(std::string_view digits, Span span) {
    Real value = 0;
    const char *end = digits.data() + digits.size();
    if (fast_float::from_chars(digits.data(), digits.data() + digits.size(), value).ptr != end) {
        rejectNumber(span);
    }
    if (std::isinf(value)) {
        failParse(span, "floating point number too large", "For infinity, write Double.PositiveInfinity.");
    }
    return value;
}

/// Takes an escape off the text, which starts at `offset` in the program.
char16_t takeEscape(std::string_view &rest, std::uint32_t offset) {
    constexpr std::string_view letters = "btnfr\"'\\";
    constexpr std::string_view meanings = "\b\t\n\f\r\"'\\";
    if (const std::size_t found = rest.size() > 1 ? letters.find(rest[1]) : std::string_view::npos;
        found != std::string_view::npos) {
        rest.remove_prefix(2);
        return static_cast<char16_t>(meanings[found]);
    }
    std::uint16_t unit = 0;
    if (!rest.starts_with("\\u") || rest.size() < 6 ||
        std::from_chars(rest.data() + 2, rest.data() + 6, unit, 16).ptr != rest.data() + 6) {
        failParse({offset, offset + 1}, "invalid escape character",
                  R"(For a backslash itself write two, as in "\\s+", or put the text between """.)");
    }
    rest.remove_prefix(6);
    return unit;
}

} // namespace

std::variant<ast::IntLiteral, ast::FloatLiteral> readNumber(std::string_view text, Span span,
                                                            bool isNegated) {
    std::string digits(slice(text, span));
    if (digits.ends_with('_')) {
        rejectNumber(span);
    }
    std::erase(digits, '_');
    if (digits.starts_with("0x") || digits.starts_with("0X")) {
        return readWholeNumber(digits.substr(2), 16, isNegated, span);
    }
    if (digits.find_first_of(".eEfFdD") == std::string::npos) {
        return readWholeNumber(std::move(digits), 10, isNegated, span);
    }
    const int suffix = digits.back() | 0x20;
    if (suffix == 'f' || suffix == 'd') {
        digits.pop_back();
    }
    return suffix == 'f' ? ast::FloatLiteral{readReal<float>(digits, span), true}
                         : ast::FloatLiteral{readReal<double>(digits, span)};
}

char16_t readCharacter(std::string_view text, Span span) {
    std::string_view rest = slice(text, {span.begin + 1, span.end - 1});
    std::int32_t code = -1;
    if (rest.starts_with('\\')) {
        code = takeEscape(rest, span.begin + 1);
    } else if (!rest.empty()) {
        const Character first = firstCharacter(rest);
        code = first.code;
        rest.remove_prefix(first.size);
    }
    if (code < 0 || code > 0xFFFF || !rest.empty()) {
        failParse(span, "single quotes hold exactly one character", "Put a string in double quotes.");
    }
    return static_cast<char16_t>(code);
}

std::string readText(std::string_view text, Span span, TextStyle style) {
    std::string value;
    for (std::string_view rest = slice(text, span); !rest.empty();) {
        const auto offset = [&] { return span.end - static_cast<std::uint32_t>(rest.size()); };
        if (rest[0] != '\\' || !style.hasEscapes) {
            rest.remove_prefix(style.isInterpolated && rest[0] == '$' ? 1 : 0);
            value += rest[0];
            rest.remove_prefix(1);
            continue;
        }
        std::int32_t code = takeEscape(rest, offset());
        if ((code & 0xFC00) == 0xD800 && rest.starts_with("\\u")) {
            std::string_view after = rest;
            if (const char16_t low = takeEscape(after, offset()); (low & 0xFC00) == 0xDC00) {
                code = 0x10000 + ((code & 0x3FF) << 10) + (low & 0x3FF);
                rest = after;
            }
        }
        // Half a surrogate pair has no UTF-8; the JVM prints it as a question mark.
        appendCharacter(value, (code & ~0x7FF) == 0xD800 ? '?' : code);
    }
    return value;
}

} // namespace stagelight::scalasyntax
