#include "engine/sql/types/Dates.h"

#include "engine/sql/types/Scanning.h"
#include "engine/value/ProgramError.h"

#include <fmt/format.h>

#include <chrono>

namespace stagelight::sql {
namespace {

/// The calendar repeats every 400 years, which keeps any year within the range of std::chrono's.
constexpr std::int64_t yearsPerEra = 400;
constexpr std::int64_t daysPerEra = 146'097;

/// Takes "yyyy", "yyyy-m" or "yyyy-m-d", and returns how many of the three parts there were.
int takeDate(std::string_view &text, CivilTime &time) {
    const bool isNegative = takePrefix(text, "-");
    takePrefix(text, isNegative ? "" : "+");
    if (!takeNumber(text, 4, 7, time.year)) {
        return 0;
    }
    time.year *= isNegative ? -1 : 1;
    int parts = 1;
    for (int *part : {&time.month, &time.day}) {
        if (!takePrefix(text, "-")) {
            break;
        }
        if (!takeNumber(text, 1, 2, *part)) {
            return 0;
        }
        ++parts;
    }
    return parts;
}

bool takeTimeOfDay(std::string_view &text, CivilTime &time) {
    if (!takeNumber(text, 1, 2, time.hour)) {
        return false;
    }
    for (int *part : {&time.minute, &time.second}) {
        if (!takePrefix(text, ":")) {
            return text.empty();
        }
        if (!takeNumber(text, 1, 2, *part)) {
            return false;
        }
    }
    if (takePrefix(text, ".")) {
        time.microsecond = takeFraction(text, text.size());
    }
    return true;
}

} // namespace

std::int64_t floorDivide(std::int64_t number, std::int64_t divisor) {
    return number / divisor - (number % divisor < 0 ? 1 : 0);
}

CivilTime CivilTime::ofDays(std::int64_t days) {
    const std::int64_t era = floorDivide(days, daysPerEra);
    const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(days - era * daysPerEra))};
    return {.year = static_cast<int>(static_cast<int>(date.year()) + era * yearsPerEra),
            .month = static_cast<int>(static_cast<unsigned>(date.month())),
            .day = static_cast<int>(static_cast<unsigned>(date.day()))};
}

CivilTime CivilTime::ofMicros(std::int64_t micros) {
    CivilTime time = ofDays(floorDivide(micros, microsPerDay));
    const std::chrono::hh_mm_ss clock{
        std::chrono::microseconds((micros % microsPerDay + microsPerDay) % microsPerDay)};
    time.hour = static_cast<int>(clock.hours().count());
    time.minute = static_cast<int>(clock.minutes().count());
    time.second = static_cast<int>(clock.seconds().count());
    time.microsecond = static_cast<int>(clock.subseconds().count());
    return time;
}

bool CivilTime::isValid() const {
    constexpr int farthestYear = 290'000; // Its microseconds fit 64 bits.
    return year >= -farthestYear && year <= farthestYear && month >= 1 && month <= 12 && day >= 1 &&
           day <= daysInMonth(year, month) && hour >= 0 && hour < 24 && minute >= 0 && minute < 60 &&
           second >= 0 && second < 60;
}

std::int64_t CivilTime::days() const {
    const std::int64_t era = floorDivide(year, yearsPerEra);
    const std::chrono::sys_days date =
        std::chrono::year(static_cast<int>(year - era * yearsPerEra)) / month / day;
    return date.time_since_epoch().count() + era * daysPerEra;
}

std::int64_t CivilTime::micros() const {
    return days() * microsPerDay + ((hour * 60 + minute) * 60 + second) * microsPerSecond + microsecond;
}

int daysInMonth(int year, int month) {
    const auto last = std::chrono::year(static_cast<int>(year % yearsPerEra)) / month / std::chrono::last;
    return static_cast<int>(static_cast<unsigned>(last.day()));
}

int weekdayOf(std::int64_t days) {
    return static_cast<int>((days % 7 + 10) % 7);
}

std::optional<std::int64_t> parseDate(std::string_view text) {
    text = trimBlanks(text);
    CivilTime time;
    const int parts = takeDate(text, time);
    const bool endsWell = text.empty() || (parts == 3 && (text.front() == ' ' || text.front() == 'T'));
    return parts > 0 && endsWell && time.isValid() ? std::optional(time.days()) : std::nullopt;
}

std::optional<std::int64_t> parseTimestamp(std::string_view text) {
    text = trimBlanks(text);
    CivilTime time;
    const int parts = takeDate(text, time);
    int offset = 0;
    if (parts == 3 && (takePrefix(text, " ") || takePrefix(text, "T"))) {
        if (!takeTimeOfDay(text, time)) {
            return std::nullopt;
        }
        text = trimBlanks(text);
        takeZoneOffset(text, offset);
    }
    return parts > 0 && text.empty() && time.isValid()
               ? std::optional(time.micros() - offset * microsPerSecond)
               : std::nullopt;
}

std::string formatDate(std::int64_t days) {
    const CivilTime date = CivilTime::ofDays(days);
    const char *sign = date.year < 0 ? "-" : date.year > 9999 ? "+" : "";
    return fmt::format("{}{:04}-{:02}-{:02}", sign, std::abs(date.year), date.month, date.day);
}

std::string formatTimestamp(std::int64_t micros) {
    const CivilTime time = CivilTime::ofMicros(micros);
    std::string text = fmt::format("{} {:02}:{:02}:{:02}.{:06}", formatDate(time.days()), time.hour,
                                   time.minute, time.second, time.microsecond);
    text.erase(text.find_last_not_of('0') + 1);
    return text.ends_with('.') ? text.substr(0, text.size() - 1) : text;
}

} // namespace stagelight::sql
