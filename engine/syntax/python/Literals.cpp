#include "engine/syntax/python/Literals.h"

#include "engine/syntax/Characters.h"
#include "engine/syntax/ParseFailure.h"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <charconv>

namespace stagelight::pysyntax {
namespace {

constexpr std::string_view decimalDigits = "0123456789";

[[noreturn]] void failNumber(Span span, std::string_view hint) {
    failParse(span, "this is not a valid number", hint);
}

std::string withoutUnderscores(std::string_view written, std::string_view digits, Span span) {
    std::string kept;
    for (std::size_t at = 0; at < written.size(); ++at) {
        if (written[at] != '_') {
            kept += written[at];
        } else if (at == 0 || at + 1 == written.size() ||
                   digits.find(written[at - 1]) == std::string_view::npos ||
                   digits.find(written[at + 1]) == std::string_view::npos) {
            failNumber(span, "An underscore may stand only between two digits, as in 1_000.");
        }
    }
    return kept;
}

int prefixedBase(std::string_view written) {
    switch (written.size() >= 2 && written[0] == '0' ? written[1] | 0x20 : 0) {
    case 'x': return 16;
    case 'o': return 8;
    case 'b': return 2;
    default: return 10;
    }
}

ast::IntLiteral readPrefixedInteger(std::string_view written, int base, Span span) {
    const std::string_view allowed = base == 16 ? "0123456789abcdefABCDEF" : decimalDigits.substr(0, base);
    written.remove_prefix(written.substr(2).starts_with('_') ? 3 : 2);
    std::string digits = withoutUnderscores(written, allowed, span);
    if (digits.empty() || digits.find_first_not_of(allowed) != std::string::npos) {
        failNumber(span, fmt::format("A number in base {} is written with the digits {}.", base,
                                     allowed.substr(0, base)));
    }
    return {std::move(digits), base};
}

/// Reads up to `most` digits. Returns how many there were.
std::uint32_t readEscapeDigits(std::string_view text, std::uint32_t most, int base, std::uint32_t &code) {
    const std::string_view digits = text.substr(0, most);
    const char *end = std::from_chars(digits.data(), digits.data() + digits.size(), code, base).ptr;
    return static_cast<std::uint32_t>(end - digits.data());
}

[[noreturn]] void failEscape(std::uint32_t backslash, std::string_view message) {
    failParse({backslash, backslash + 2}, message,
              R"(For a backslash itself write \\. A Windows path also works with /, or as r"C:\data".)");
}

} // namespace

std::variant<ast::IntLiteral, ast::FloatLiteral, ast::Unsupported> readNumber(std::string_view text,
                                                                              Span span) {
    const std::string_view written = slice(text, span);
    if ((written.ends_with('L') || written.ends_with('l')) &&
        written.find_first_not_of("0123456789xXabcdefABCDEF") == written.size() - 1) {
        failParse(span, "an L after a number is Python 2",
                  "In Python 3, leave out the L: whole numbers can be of any size.");
    }
    if (const int base = prefixedBase(written); base != 10) {
        return readPrefixedInteger(written, base, span);
    }
    std::string digits = withoutUnderscores(written, decimalDigits, span);
    if (digits.find_first_not_of(decimalDigits) == std::string::npos) {
        if (digits.starts_with('0') && digits.find_first_not_of('0') != std::string::npos) {
            failParse(span, "a whole number cannot start with 0",
                      "Leave out the leading zeros. Python 2's octal 0755 is 0o755 in Python 3.");
        }
        return ast::IntLiteral{std::move(digits)};
    }
    double value = 0;
    const char *end = digits.data() + digits.size();
    const std::string_view suffix(fast_float::from_chars(digits.data(), end, value).ptr, end);
    if (suffix == "j" || suffix == "J") {
        return ast::Unsupported{"complex numbers"};
    }
    if (!suffix.empty()) {
        failNumber(span, "A name cannot start with a digit. To multiply, write * between the two.");
    }
    return ast::FloatLiteral{value};
}

void DecodedText::append(std::string_view text, Span span, const StringOpening &opening) {
    for (std::uint32_t at = span.begin; at < span.end;) {
        const char byte = text[at];
        const char next = at + 1 < span.end ? text[at + 1] : '\0';
        if (byte == '\\' && !opening.raw) {
            at += appendEscape(text, {at, span.end}, opening.bytes);
            continue;
        }
        if (opening.bytes && (byte & 0x80) != 0) {
            failParse({at, at + firstCharacter(text.substr(at)).size}, "bytes can hold only ASCII characters",
                      "Write an ordinary string and call .encode() on it.");
        }
        const bool doubledBrace = opening.formatted && (byte == '{' || byte == '}') && next == byte;
        value += byte == '\r' ? '\n' : byte;
        at += doubledBrace || (byte == '\r' && next == '\n') ? 2 : 1;
    }
}

/// Returns the escape's length.
std::uint32_t DecodedText::appendEscape(std::string_view text, Span rest, bool bytes) {
    constexpr std::string_view letters = "\\'\"abfnrtv";
    constexpr std::string_view meanings = "\\'\"\a\b\f\n\r\t\v";
    const std::string_view escape = slice(text, rest).substr(1);
    const char letter = escape.empty() ? '\0' : escape.front();
    if (isLineEnd(letter)) {
        return escape.starts_with("\r\n") ? 3 : 2;
    }
    if (const std::size_t index = letters.find(letter); index != std::string_view::npos) {
        value += meanings[index];
        return 2;
    }
    std::uint32_t code = 0;
    if (const std::uint32_t count = readEscapeDigits(escape, 3, 8, code); count > 0) {
        appendCode(code, bytes);
        return 1 + count;
    }
    if (letter == 'x' || (!bytes && (letter == 'u' || letter == 'U'))) {
        const std::uint32_t count = letter == 'x' ? 2 : letter == 'u' ? 4 : 8;
        if (readEscapeDigits(escape.substr(1), count, 16, code) != count) {
            failEscape(rest.begin,
                       fmt::format("\\{} must be followed by {} hexadecimal digits", letter, count));
        }
        if (code > 0x10FFFF) {
            failEscape(rest.begin, "Unicode has no character with this number");
        }
        appendCode(code, bytes);
        return 2 + count;
    }
    if (letter == 'N' && !bytes) {
        const std::size_t close = escape.find('}');
        if (!escape.starts_with("N{") || close == std::string_view::npos) {
            failEscape(rest.begin, "\\N must be followed by a character's name in braces");
        }
        unsupported = "characters written by name, as \\N{...}";
        return static_cast<std::uint32_t>(close) + 2;
    }
    value += '\\';
    return 1;
}

void DecodedText::appendCode(std::uint32_t code, bool bytes) {
    if (bytes) {
        value += static_cast<char>(code);
    } else if (code >= 0xD800 && code <= 0xDFFF) {
        unsupported = "surrogate code points in strings"; // UTF-8 cannot hold them.
    } else {
        appendCharacter(value, static_cast<std::int32_t>(code));
    }
}

} // namespace stagelight::pysyntax
