#include "engine/library/NumberText.h"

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

std::optional<std::int64_t> parseInt64(std::string_view text, int base) {
    text = withoutPlus(text);
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

std::optional<double> parseDouble(std::string_view text) {
    text = withoutPlus(text);
    double number = 0;
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), number);
    const bool isWhole = error != std::errc::invalid_argument && end == text.data() + text.size();
    return isWhole && !text.ends_with(')') ? std::optional(number) : std::nullopt;
}

std::string fixedDigits(double number, int decimals) {
    return digitsInStyle(number, std::chars_format::fixed, decimals);
}

std::string scientificDigits(double number, int decimals) {
    return digitsInStyle(number, std::chars_format::scientific, decimals);
}

} // namespace stagelight
