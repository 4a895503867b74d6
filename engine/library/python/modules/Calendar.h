#pragma once

#include "engine/library/time/CivilTime.h"
#include "engine/value/Value.h"

/// Dates and times of day as fields, and as text in the notation of `strftime`, with English names.
namespace stagelight::py {

/// Where Python's dates start, when nothing says.
inline constexpr CivilTime pythonStart{.year = 1900};

/// Raises beyond the years 1 to 9999.
CivilTime checkedTimeAt(std::int64_t micros);
/// Raises if a field is out of its range.
std::int64_t checkedMicros(const CivilTime &time);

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
