#pragma once

#include <string_view>

/// Takes the parts of numbers and dates off the front of text. What fails to match takes nothing.
namespace stagelight {

/// Without spaces and control characters at either end.
std::string_view trimBlanks(std::string_view text);
/// Letters match in either case.
bool takePrefix(std::string_view &text, std::string_view prefix);
bool takeNumber(std::string_view &text, std::size_t leastDigits, std::size_t mostDigits,
                std::int64_t &number);
/// The digits after a point, as millionths.
int takeFraction(std::string_view &text, std::size_t mostDigits);
/// "Z", "UTC", "+01:00" or "-0530", as seconds ahead of UTC.
bool takeZoneOffset(std::string_view &text, std::int64_t &seconds);

} // namespace stagelight
