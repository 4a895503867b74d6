#include "engine/value/python/PythonText.h"

#include "engine/value/Text.h"

#include <fmt/core.h>
#include <utf8proc.h>

#include <cmath>

namespace stagelight::py {
namespace {

std::string numericEscape(std::uint32_t code) {
    return code <= 0xFF     ? fmt::format("\\x{:02x}", code)
           : code <= 0xFFFF ? fmt::format("\\u{:04x}", code)
                            : fmt::format("\\U{:08x}", code);
}

std::string inQuotes(std::string_view text, bool isBytes) {
    const auto has = [&](char character) { return text.find(character) != std::string_view::npos; };
    const char quote = has('\'') && !has('"') ? '"' : '\'';
    std::string out(1, quote);
    while (!text.empty()) {
        const char first = text.front();
        char32_t character = static_cast<std::uint8_t>(first);
        if (isBytes || character < 0x80) {
            text.remove_prefix(1);
        } else {
            character = takeCodePoint(text);
        }
        if (first == quote || first == '\\') {
            out += {'\\', first};
        } else if (first >= ' ' && first <= '~') {
            out += first;
        } else if (first == '\n' || first == '\r' || first == '\t') {
            out += {'\\', first == '\n' ? 'n' : first == '\r' ? 'r' : 't'};
        } else if (!isBytes && isPrintable(character)) {
            appendCodePoint(out, character);
        } else {
            out += numericEscape(character);
        }
    }
    return out += quote;
}

} // namespace

std::string floatRepr(double number) {
    // fmt changes to an exponent at the same sizes as Python.
    std::string text = std::isnan(number) ? "nan" : fmt::format("{}", number);
    return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
}

std::string stringRepr(std::string_view text) {
    return inQuotes(text, false);
}

std::string bytesRepr(std::string_view bytes) {
    return "b" + inQuotes(bytes, true);
}

std::string escapeNonAscii(std::string_view text) {
    std::string out;
    while (!text.empty()) {
        const char32_t character = takeCodePoint(text);
        out += character < 0x80 ? std::string(1, static_cast<char>(character)) : numericEscape(character);
    }
    return out;
}

bool isPrintable(char32_t character) {
    const char group = *utf8proc_category_string(static_cast<utf8proc_int32_t>(character));
    return character == U' ' || (group != 'C' && group != 'Z');
}

} // namespace stagelight::py
