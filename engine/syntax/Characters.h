#pragma once

#include "engine/syntax/Span.h"

#include <string>
#include <string_view>

/// What the grammars need to know about single characters.
namespace stagelight {

struct Character {
    std::int32_t code = -1; ///< Negative for a byte that is not UTF-8.
    std::uint32_t size = 1;
};

Character firstCharacter(std::string_view text);
void appendCharacter(std::string &text, std::int32_t code);

bool startsName(std::int32_t code);
bool continuesName(std::int32_t code);
/// A space of any width, or a character that draws nothing.
bool isInvisible(std::int32_t code);
/// Python compares names in Unicode's NFKC form.
std::string normalizedName(std::string_view name);

inline bool isDigit(std::int32_t code) {
    return code >= '0' && code <= '9';
}

inline bool isLineEnd(char byte) {
    return byte == '\n' || byte == '\r';
}

constexpr std::string_view openingBrackets = "([{";
constexpr std::string_view closingBrackets = ")]}";

inline char closerOf(char opening) {
    return closingBrackets[openingBrackets.find(opening)];
}

/// Where the program starts: after any byte order mark.
inline std::uint32_t programStart(std::string_view text) {
    return text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
}

inline std::string_view slice(std::string_view text, Span span) {
    return {text.data() + span.begin, span.end - span.begin};
}

} // namespace stagelight
