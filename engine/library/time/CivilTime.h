#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

/// The Gregorian calendar, for Python, Scala and SQL. Days and microseconds count from the start of 1970.
namespace stagelight {

constexpr std::int64_t microsPerSecond = 1'000'000;
constexpr std::int64_t microsPerDay = 86'400 * microsPerSecond;

inline constexpr std::array<std::string_view, 12> monthNames{"January",   "February", "March",    "April",
                                                             "May",       "June",     "July",     "August",
                                                             "September", "October",  "November", "December"};
inline constexpr std::array<std::string_view, 7> dayNames{"Monday", "Tuesday",  "Wednesday", "Thursday",
                                                          "Friday", "Saturday", "Sunday"};

/// Rounds down, for a divisor above zero.
constexpr std::int64_t floorDivide(std::int64_t number, std::int64_t divisor) {
    return number / divisor - (number % divisor < 0 ? 1 : 0);
}

/// Monday is 0.
constexpr int weekdayOf(std::int64_t days) {
    return static_cast<int>((days % 7 + 10) % 7);
}

int daysInMonth(std::int64_t year, std::int64_t month);

/// What a calendar and a clock show.
struct CivilTime {
    static CivilTime ofDays(std::int64_t days);
    static CivilTime ofMicros(std::int64_t micros);

    bool isValid() const;
    /// In these three, a field that is out of its range carries over. The first two leave `offset` aside.
    std::int64_t days() const;
    std::int64_t micros() const;
    std::int64_t utcMicros() const { return micros() - offset.value_or(0); }

    int weekday() const { return weekdayOf(days()); }
    /// From 1.
    int dayOfYear() const;
    /// The ISO year and week.
    std::pair<int, int> isoWeek() const;
    /// A day that the month lacks becomes its last.
    CivilTime plusMonths(std::int64_t months) const;

    std::int64_t year = 1970;
    std::int64_t month = 1;
    std::int64_t day = 1;
    std::int64_t hour = 0;
    std::int64_t minute = 0;
    std::int64_t second = 0;
    std::int64_t microsecond = 0;
    std::optional<std::int64_t> offset; ///< Microseconds ahead of UTC, if that is known.
};

} // namespace stagelight
