#pragma once

#include "engine/value/Value.h"

/// Dates and times of day as fields, and as text in the notation of `strftime`, with English names.
namespace stagelight::py {

constexpr std::int64_t microsPerSecond = 1'000'000;
constexpr std::int64_t microsPerDay = 86'400 * microsPerSecond;

/// Rounds down, for a divisor above zero.
constexpr std::int64_t floorDivide(std::int64_t number, std::int64_t divisor) {
    return number / divisor - (number % divisor < 0 ? 1 : 0);
}

/// What a calendar and a clock show.
struct CivilTime {
    /// From microseconds since they showed the start of 1970. Raises beyond the years 1 to 9999.
    static CivilTime at(std::int64_t micros);
    /// The reverse. Raises if a field is out of its range.
    std::int64_t micros() const;
    /// Monday is 0.
    int weekday() const;
    /// From 1.
    int dayOfYear() const;
    /// The ISO year and week.
    std::pair<int, int> isoWeek() const;

    std::int64_t year = 1900;
    std::int64_t month = 1;
    std::int64_t day = 1;
    std::int64_t hour = 0;
    std::int64_t minute = 0;
    std::int64_t second = 0;
    std::int64_t microsecond = 0;
    std::optional<std::int64_t> offset; ///< Microseconds ahead of UTC, if that is known.
};

/// Microseconds since 1970 in UTC, by the host's clock.
std::int64_t microsNow();
/// From seconds since 1970 in UTC.
std::int64_t microsFromSeconds(double seconds);
/// How far this computer's clocks are ahead of UTC at that instant.
std::int64_t localOffsetAt(std::int64_t utcMicros);
std::int64_t utcFromLocal(std::int64_t localMicros);

/// "+01:00", or "+0100" without a separator.
std::string offsetText(std::int64_t offset, std::string_view separator);
/// "UTC" or "UTC+01:00".
std::string zoneName(std::int64_t offset);
std::string formatTime(const CivilTime &time, std::string_view format);
CivilTime parseTime(std::string_view text, std::string_view format);
/// A `time.struct_time`.
Value makeTimeTuple(const CivilTime &time, int isSummerTime);

} // namespace stagelight::py
