#include "engine/library/NumberText.h"

#include "engine/library/time/Scanning.h"

#include <fast_float/fast_float.h>

#include <charconv>

namespace stagelight {
namespace {

std::string_view withoutPlus(std::string_view text) {
    return text.starts_with('+') && !text.starts_with("+-") ? text.substr(1) : text;
}

std::string digitsInStyle(double number, std::chars_format style, int decimals) {
    constexpr std::size_t longestWholePart = 320;
    std::string text(longestWholePart + decimals, '\0');
    text.resize(std::to_chars(text.data(), text.data() + text.size(), number, style, decimals).ptr -
                text.data());
    return text;
}

} // namespace

bool parseInt64(std::string_view text, int base, std::int64_t &number) {
    // Most are a few plain digits, for which a loop is several times quicker than from_chars.
    constexpr std::size_t cannotOverflow = 18;
    if (base == 10 && !text.empty() && text.size() <= cannotOverflow) {
        std::int64_t sum = 0;
        std::size_t at = 0;
        for (; at < text.size() && text[at] >= '0' && text[at] <= '9'; ++at) {
            sum = sum * 10 + (text[at] - '0');
        }
        if (at == text.size()) {
            number = sum;
            return true;
        }
    }
    text = withoutPlus(text);
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
    return error == std::errc() && end == text.data() + text.size();
}

std::optional<double> parseDouble(std::string_view text) {
    text = withoutPlus(text);
    double number = 0;
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), number);
    const bool isWhole = error != std::errc::invalid_argument && end == text.data() + text.size();
    return isWhole && !text.ends_with(')') ? std::optional(number) : std::nullopt;
}

std::optional<double> parseJavaDouble(std::string_view text) {
    text = trimBlanks(text);
    const std::string_view word = text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
    if (word.empty() || word.front() > '9') {
        return word == "NaN" || word == "Infinity" ? parseDouble(text) : std::nullopt;
    }
    const char suffix = static_cast<char>(text.back() | 0x20);
    return parseDouble(text.substr(0, text.size() - (suffix == 'd' || suffix == 'f' ? 1 : 0)));
}

std::string fixedDigits(double number, int decimals) {
    return digitsInStyle(number, std::chars_format::fixed, decimals);
}

std::string scientificDigits(double number, int decimals) {
    return digitsInStyle(number, std::chars_format::scientific, decimals);
}

} // namespace stagelight
