#include "engine/library/scala/Digits.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace stagelight::scalalib {

Digits Digits::of(double number, bool isSingle) {
    std::array<char, 32> room{};
    char *const limit = room.data() + room.size();
    const char *end = (isSingle ? std::to_chars(room.data(), limit, static_cast<float>(number),
                                                std::chars_format::scientific)
                                : std::to_chars(room.data(), limit, number, std::chars_format::scientific))
                          .ptr;
    const std::string_view text(room.data(), end);
    Digits result = parse(text.substr(0, text.find('e')));
    result.point += std::stoi(std::string(text.substr(text.find('e') + 1)));
    return result;
}

Digits Digits::parse(std::string_view plain) {
    Digits result{.isNegative = plain.starts_with('-')};
    plain.remove_prefix(result.isNegative ? 1 : 0);
    result.digits = plain;
    std::erase(result.digits, '.');
    const std::size_t zeros = std::min(result.digits.find_first_not_of('0'), result.digits.size());
    result.digits.erase(0, zeros);
    result.point = result.digits.empty()
                       ? 1
                       : static_cast<int>(std::min(plain.find('.'), plain.size())) - static_cast<int>(zeros);
    return result;
}

void Digits::roundTo(int count) {
    if (count >= std::ssize(digits)) {
        return;
    }
    const bool goesUp = count >= 0 && digits[count] >= '5';
    digits.resize(std::max(count, 0));
    if (!goesUp) {
        return;
    }
    digits.erase(digits.find_last_not_of('9') + 1);
    if (digits.empty()) {
        digits = "1";
        ++point;
    } else {
        ++digits.back();
    }
}

std::string Digits::wholePart() const {
    if (point <= 0) {
        return "0";
    }
    std::string whole = digits;
    whole.resize(point, '0');
    return whole;
}

std::string Digits::fraction(int decimals) const {
    std::string part = point < 0 ? std::string(-point, '0') + digits
                                 : digits.substr(std::min<std::size_t>(point, digits.size()));
    part.resize(decimals, '0');
    return part;
}

std::string grouped(std::string_view whole) {
    std::string text;
    for (std::size_t at = 0; at < whole.size(); ++at) {
        text.append(at > 0 && (whole.size() - at) % 3 == 0 ? "," : "") += whole[at];
    }
    return text;
}

} // namespace stagelight::scalalib
