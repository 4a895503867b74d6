#include "engine/library/time/Scanning.h"

#include <algorithm>
#include <cctype>

namespace stagelight {
namespace {

std::size_t countLeadingDigits(std::string_view text, std::size_t most) {
    const std::string_view start = text.substr(0, most);
    return std::ranges::find_if(start, [](char letter) { return letter < '0' || letter > '9'; }) -
           start.begin();
}

} // namespace

std::string_view trimBlanks(std::string_view text) {
    const auto isBlank = [](unsigned char byte) { return byte <= ' ' || byte == 0x7F; };
    while (!text.empty() && isBlank(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && isBlank(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

bool takePrefix(std::string_view &text, std::string_view prefix) {
    const auto folded = [](unsigned char letter) { return std::tolower(letter); };
    const bool matches = std::ranges::equal(text.substr(0, prefix.size()), prefix, {}, folded, folded);
    text.remove_prefix(matches ? prefix.size() : 0);
    return matches;
}

bool takeNumber(std::string_view &text, std::size_t leastDigits, std::size_t mostDigits,
                std::int64_t &number) {
    const std::size_t digits = countLeadingDigits(text, std::min<std::size_t>(mostDigits, 9));
    if (digits < leastDigits) {
        return false;
    }
    number = 0;
    for (const char digit : text.substr(0, digits)) {
        number = number * 10 + (digit - '0');
    }
    text.remove_prefix(digits);
    return true;
}

int takeFraction(std::string_view &text, std::size_t mostDigits) {
    const std::size_t digits = countLeadingDigits(text, mostDigits);
    int millionths = 0;
    for (std::size_t place = 0; place < 6; ++place) {
        millionths = millionths * 10 + (place < digits ? text[place] - '0' : 0);
    }
    text.remove_prefix(digits);
    return millionths;
}

bool takeZoneOffset(std::string_view &text, std::int64_t &seconds) {
    seconds = 0;
    const bool isNamed = takePrefix(text, "Z") || takePrefix(text, "UTC") || takePrefix(text, "GMT");
    std::string_view rest = text;
    const bool isBehind = takePrefix(rest, "-");
    std::int64_t hours = 0;
    std::int64_t minutes = 0;
    if (!(isBehind || takePrefix(rest, "+")) || !takeNumber(rest, 1, 2, hours)) {
        return isNamed;
    }
    takePrefix(rest, ":");
    takeNumber(rest, 2, 2, minutes);
    seconds = (hours * 60 + minutes) * (isBehind ? -60 : 60);
    text = rest;
    return true;
}

} // namespace stagelight
