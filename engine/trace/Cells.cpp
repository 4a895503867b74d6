#include "engine/trace/Cells.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <memory>

namespace stagelight::trace {

std::optional<double> numberIn(std::string_view text) {
    double number = 0;
    const char *const end = std::to_address(text.end());
    const auto [stop, error] = fast_float::from_chars(std::to_address(text.begin()), end, number);
    return error == std::errc() && stop == end && std::isfinite(number) ? std::optional(number)
                                                                        : std::nullopt;
}

std::optional<double> numberOf(const Cell &cell) {
    if (cell.kind == Cell::Kind::Text) {
        return numberIn(cell.text);
    }
    return cell.kind == Cell::Kind::Number && std::isfinite(cell.number) ? std::optional(cell.number)
                                                                         : std::nullopt;
}

std::optional<double> daysIn(const std::string &text) {
    int year = 0;
    unsigned month = 0;
    unsigned day = 1;
    unsigned hour = 0;
    unsigned minute = 0;
    unsigned second = 0;
    const int found = std::sscanf(text.c_str(), "%4d-%3u-%3u%*[ T]%2u:%2u:%2u", &year, &month, &day, &hour,
                                  &minute, &second);
    const std::chrono::year_month_day date{std::chrono::year(year), std::chrono::month(month),
                                           std::chrono::day(day)};
    if (found < 2 || month > 12 || day > 31 || !date.ok()) {
        return std::nullopt;
    }
    return std::chrono::sys_days(date).time_since_epoch().count() +
           (hour + (minute + second / 60.0) / 60) / 24;
}

bool SortKey::operator<(const SortKey &other) const {
    if (!std::isnan(number) || !std::isnan(other.number)) {
        return number < other.number || std::isnan(other.number);
    }
    const auto folded = [](unsigned char each) {
        return each >= 'A' && each <= 'Z' ? each - 'A' + 'a' : each;
    };
    return std::ranges::lexicographical_compare(text, other.text, {}, folded, folded);
}

Cell cellOfNumber(double number) {
    return std::isnan(number)
               ? Cell()
               : Cell{.kind = Cell::Kind::Number, .number = number, .text = fmt::format("{}", number)};
}

Cell cellOfText(std::string text) {
    return {.kind = Cell::Kind::Text, .text = std::move(text)};
}

} // namespace stagelight::trace
