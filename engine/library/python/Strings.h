#pragma once

#include "engine/library/python/Objects.h"
#include "engine/value/Text.h"

/// Python's strings, which count code points, on top of UTF-8.
namespace stagelight::py {

std::int64_t characterCount(const Value &string);
/// The byte at which the character with this index starts.
std::size_t byteOffset(const Value &string, std::int64_t index);
/// The reverse.
std::int64_t characterIndex(const Value &string, std::size_t offset);
/// A part of a string's own text.
inline Value substring(const Value &string, std::string_view part) {
    if (part.size() == string.asString().size()) {
        return string;
    }
    return string.isInlineString() ? Value::string(part) : Value::paddedString(part);
}

Value stringItem(const Value &string, const Value &index);
Ref<Iterator> iterateCharacters(const Value &string);
std::string repeatText(std::string_view text, std::int64_t times);
bool isSpace(char32_t character);
bool isIdentifier(std::string_view text);
/// Raises unless a string can hold the character with this number.
char32_t checkedCodePoint(std::int64_t code);
std::string_view stripSpace(std::string_view text);
/// Each line, with its end if asked, for all the line ends that Unicode has.
std::vector<Value> splitLines(std::string_view text, bool keepsEnds);

/// The rows of `str` that search, split and join, and those that test and convert.
void addSearchMethods(Type &type);
void addConversionMethods(Type &type);

} // namespace stagelight::py
