#pragma once

#include "engine/library/scala/Library.h"

/// Strings are held as UTF-8, but the JVM counts their lengths and positions in UTF-16 units.
namespace stagelight::scalalib {

// Units.cpp
std::u16string unitsOf(std::string_view text);
/// Half a surrogate pair becomes the question mark that the JVM prints for it.
Value stringOf(std::u16string_view units);
/// From Chars.
Value stringOfUnits(std::span<const Value> characters);
Ref<Iterator> iterateUnits(const Value &string);
std::int64_t unitCount(const Value &string);
/// The number of units before this byte.
std::int64_t unitsBefore(const Value &string, std::size_t offset);
/// Both positions must be within the string.
Value unitSlice(const Value &string, std::int64_t from, std::int64_t until);
/// String.compareTo
int compareStrings(std::string_view left, std::string_view right);

// StringBuilder.cpp
Value stringBuilderClass();
Value stringCompanion();

// JavaRegex.cpp, Matching.cpp
/// Java's `split`, whose separator is a regular expression.
std::vector<Value> splitString(const Value &string, std::string_view pattern, std::int64_t limit);
/// The same, appended to `pieces`.
void splitString(const Value &string, std::string_view pattern, std::int64_t limit,
                 std::vector<Value> &pieces);
/// `matches`, `replaceAll`, `replaceFirst` and `r`.
void addRegexMethods(Type &string);
Value regexCompanion();
Value patternCompanion();

} // namespace stagelight::scalalib
