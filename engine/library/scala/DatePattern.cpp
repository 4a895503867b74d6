#include "engine/library/scala/DatePattern.h"

#include "engine/value/ProgramError.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace stagelight::scalalib {
namespace {

bool isPatternLetter(char letter) {
    return (letter | 0x20) >= 'a' && (letter | 0x20) <= 'z';
}

/// A run of one letter, or else text that stands for itself.
struct PatternPart {
    explicit PatternPart(std::string_view &pattern) {
        if (pattern.front() == '\'') {
            const std::size_t end = std::min(pattern.find('\'', 1), pattern.size());
            text = end == 1 ? "'" : pattern.substr(1, end - 1);
            pattern.remove_prefix(std::min(end + 1, pattern.size()));
            return;
        }
        letter = isPatternLetter(pattern.front()) ? pattern.front() : '\0';
        text = pattern.substr(0, letter == 0 ? 1 : pattern.find_first_not_of(letter));
        pattern.remove_prefix(text.size());
    }

    bool isName() const { return letter == 'E' || (letter == 'M' && text.size() > 2); }
    std::string_view shortened(std::string_view name) const {
        return text.size() > 3 ? name : name.substr(0, 3);
    }
    /// The field that a number stands for.
    int DateFields::*field() const {
        constexpr std::string_view letters = "yuMdHhmsS";
        constexpr std::array fields{&DateFields::year,   &DateFields::year,   &DateFields::month,
                                    &DateFields::day,    &DateFields::hour,   &DateFields::hour,
                                    &DateFields::minute, &DateFields::second, &DateFields::millisecond};
        if (letters.find(letter) == std::string_view::npos) {
            unsupported(fmt::format("the letter {} in a date pattern", letter));
        }
        return fields[letters.find(letter)];
    }

    char letter = 0;
    std::string_view text;
};

bool takeWord(std::string_view &text, std::string_view word) {
    const bool isThere = std::ranges::equal(text.substr(0, word.size()), word, [](char left, char right) {
        return left == right || (isPatternLetter(left) && (left | 0x20) == (right | 0x20));
    });
    text.remove_prefix(isThere ? word.size() : 0);
    return isThere;
}

bool takeDigits(std::string_view &text, std::size_t most, int &number) {
    const std::string_view digits = text.substr(0, std::min(text.find_first_not_of("0123456789"), most));
    text.remove_prefix(digits.size());
    return std::from_chars(digits.data(), digits.data() + digits.size(), number).ec == std::errc();
}

bool takeOffset(std::string_view &text, int &offsetMinutes) {
    if (takeWord(text, "Z") || takeWord(text, "UTC") || takeWord(text, "GMT")) {
        return true;
    }
    const int sign = takeWord(text, "-") ? -1 : takeWord(text, "+") ? 1 : 0;
    int hours = 0;
    int minutes = 0;
    const bool hasHours = sign != 0 && takeDigits(text, 2, hours);
    takeWord(text, ":");
    takeDigits(text, 2, minutes);
    offsetMinutes = sign * (hours * 60 + minutes);
    return hasHours;
}

bool takeName(const PatternPart &part, std::string_view &text, DateFields &fields) {
    for (int number = 1; number <= (part.letter == 'M' ? 12 : 7); ++number) {
        const std::string_view name = part.letter == 'M' ? monthName(number) : weekdayName(number);
        if (takeWord(text, name) || takeWord(text, name.substr(0, 3))) {
            fields.month = part.letter == 'M' ? number : fields.month;
            return true;
        }
    }
    return false;
}

bool takePart(const PatternPart &part, bool isAbutted, std::string_view &text, DateFields &fields) {
    if (part.letter == 0) {
        return takeWord(text, part.text);
    }
    if (part.isName()) {
        return takeName(part, text, fields);
    }
    if (part.letter == 'Z' || part.letter == 'X' || part.letter == 'z') {
        return takeOffset(text, fields.offsetMinutes);
    }
    if (part.letter == 'a') {
        const bool isAfternoon = takeWord(text, "PM");
        fields.hour = fields.hour % 12 + (isAfternoon ? 12 : 0);
        return isAfternoon || takeWord(text, "AM");
    }
    int &number = fields.*part.field();
    const bool found = takeDigits(text, isAbutted ? part.text.size() : 4, number);
    number += part.text == "yy" && number < 100 ? 2000 : 0;
    return found;
}

} // namespace

DateFields DateFields::of(Moment moment) {
    const auto midnight = std::chrono::floor<std::chrono::days>(moment);
    const std::chrono::year_month_day date(midnight);
    const auto time = static_cast<int>((moment - midnight).count());
    return {static_cast<int>(date.year()),
            static_cast<int>(static_cast<unsigned>(date.month())),
            static_cast<int>(static_cast<unsigned>(date.day())),
            time / 3'600'000,
            time / 60'000 % 60,
            time / 1000 % 60,
            time % 1000};
}

Moment DateFields::moment() const {
    using namespace std::chrono;
    const sys_days first = (std::chrono::year(year) / January + months(month - 1)) / 1;
    return first + days(day - 1) + hours(hour) + minutes(minute - offsetMinutes) + seconds(second) +
           milliseconds(millisecond);
}

bool DateFields::isValid() const {
    DateFields local = *this;
    local.offsetMinutes = 0;
    const DateFields carried = of(local.moment());
    return carried.year == year && carried.month == month && carried.day == day && carried.hour == hour &&
           carried.minute == minute;
}

std::string_view monthName(int month) {
    constexpr std::array names{"January", "February", "March",     "April",   "May",      "June",
                               "July",    "August",   "September", "October", "November", "December"};
    return names.at(month - 1);
}

std::string_view weekdayName(int weekday) {
    constexpr std::array names{"Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"};
    return names.at(weekday - 1);
}

int weekdayOf(Moment moment) {
    return static_cast<int>(
        std::chrono::weekday(std::chrono::floor<std::chrono::days>(moment)).iso_encoding());
}

std::string formatMoment(std::string_view pattern, Moment moment) {
    const DateFields fields = DateFields::of(moment);
    std::string text;
    while (!pattern.empty()) {
        const PatternPart part(pattern);
        if (part.letter == 0) {
            text += part.text;
        } else if (part.isName()) {
            text +=
                part.shortened(part.letter == 'M' ? monthName(fields.month) : weekdayName(weekdayOf(moment)));
        } else if (part.letter == 'a' || part.letter == 'z' || part.letter == 'Z') {
            text += part.letter == 'z'   ? "UTC"
                    : part.letter == 'Z' ? "+0000"
                    : fields.hour < 12   ? "AM"
                                         : "PM";
        } else {
            const int number = fields.*part.field();
            text += fmt::format("{:0{}}",
                                part.text == "yy"    ? number % 100
                                : part.letter == 'h' ? (number + 11) % 12 + 1
                                                     : number,
                                part.text.size());
        }
    }
    return text;
}

std::optional<DateFields> parseDate(std::string_view pattern, std::string_view &text) {
    DateFields fields;
    while (!pattern.empty()) {
        const PatternPart part(pattern);
        if (!takePart(part, !pattern.empty() && isPatternLetter(pattern.front()), text, fields)) {
            return std::nullopt;
        }
    }
    return fields;
}

} // namespace stagelight::scalalib
