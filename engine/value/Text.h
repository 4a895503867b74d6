#pragma once

#include "engine/value/Value.h"

/// Operations on UTF-8 strings that every language's library builds on.
namespace stagelight {

bool isAscii(std::string_view text);
/// Of a string Value, without scanning it.
STAGELIGHT_INLINE inline bool isAscii(const Value &string) {
    constexpr std::uint64_t highBits = 0x8080808080808080;
    return string.isInlineString() ? ((string.bits()[0] | string.bits()[1]) & highBits) == 0
                                   : string.as<LongString>().isAscii();
}

std::size_t countCodePoints(std::string_view text);
/// Takes the first character off valid, non-empty text.
char32_t takeCodePoint(std::string_view &text);
void appendCodePoint(std::string &text, char32_t codePoint);

/// The length of the longest prefix that is valid UTF-8.
std::size_t validUtf8Prefix(std::string_view bytes);
/// How many bytes of a broken sequence one U+FFFD stands for: all that could still have become a character.
std::size_t brokenLength(std::string_view bytes);
/// Replaces each broken sequence with U+FFFD, as Java and Python do.
std::string repairUtf8(std::string_view bytes);

/// At most `characters` characters, the last being … if the text was cut.
std::string elide(std::string text, std::size_t characters);

/// Which ASCII characters separate pieces: those in either range.
struct AsciiSeparators {
    char first;
    char last;
    char otherFirst = first;
    char otherLast = last;
};

/// Appends the non-empty pieces between runs of separators.
void splitOnRuns(const Value &string, AsciiSeparators separators, std::vector<Value> &pieces);
/// Appends the pieces between single separators, empty ones too.
void splitOnEach(const Value &string, AsciiSeparators separators, std::vector<Value> &pieces);

} // namespace stagelight
