#pragma once

#include "engine/value/Value.h"

/// Case, character classes and positions in valid UTF-8.
namespace stagelight {

/// Of a string Value, by Unicode's full mappings: ß becomes SS.
Value upperCased(const Value &string);
Value lowerCased(const Value &string);
/// For a character that starts a word.
void appendTitleCase(std::string &text, char32_t character);

bool isLetter(char32_t character);
bool isUpperCase(char32_t character);
bool isLowerCase(char32_t character);
bool isTitleCase(char32_t character);
inline bool isCased(char32_t character) {
    return isLowerCase(character) || isUpperCase(character) || isTitleCase(character);
}
/// Two letters, such as "Lu".
std::string_view generalCategory(char32_t character);
int combiningClass(char32_t character);
/// 0 to 9 for a decimal digit of any script, else -1.
int decimalDigitValue(char32_t character);

enum class TextForm : std::uint8_t {
    Composed,
    Decomposed,
    CompatibleComposed,
    CompatibleDecomposed,
    CaseFolded
};
std::string normalized(std::string_view text, TextForm form);

/// Where the character with this index starts, or the size of the text if there are fewer.
std::size_t offsetOfCodePoint(std::string_view text, std::size_t index);
/// Takes the last character off non-empty text.
char32_t takeLastCodePoint(std::string_view &text);
std::string characterText(char32_t character);

} // namespace stagelight
