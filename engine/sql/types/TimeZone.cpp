#include "engine/sql/types/TimeZone.h"

#include "engine/library/time/CivilTime.h"
#include "engine/library/time/Scanning.h"
#include "engine/sql/types/Errors.h"

#include <fmt/format.h>
#include <unicode/ucal.h>

namespace stagelight::sql {

bool TimeZone::isRegion(std::string_view name) {
    const std::u16string id(name.begin(), name.end());
    std::array<char16_t, 128> canonical{};
    UBool isKnown = 0;
    UErrorCode status = U_ZERO_ERROR;
    ucal_getCanonicalTimeZoneID(id.c_str(), -1, canonical.data(), canonical.size(), &isKnown, &status);
    return U_SUCCESS(status) != 0 && isKnown != 0;
}

TimeZone::TimeZone(std::string_view name) {
    if (std::string_view rest = name; takeZoneOffset(rest, fixedSeconds) && rest.empty()) {
        return;
    }
    UErrorCode status = U_ZERO_ERROR;
    calendar.reset(
        ucal_open(std::u16string(name.begin(), name.end()).c_str(), -1, "", UCAL_GREGORIAN, &status),
        ucal_close);
    if (U_FAILURE(status) != 0 || !isRegion(name)) {
        raise("SparkDateTimeException", "INVALID_TIMEZONE",
              fmt::format("There is no time zone called {}.", name),
              "Write a region such as Europe/Paris, or an offset such as +02:00.");
    }
}

std::int64_t TimeZone::offsetAt(std::int64_t time) const {
    if (!calendar) {
        return fixedSeconds * microsPerSecond;
    }
    UErrorCode status = U_ZERO_ERROR;
    ucal_setMillis(calendar.get(), static_cast<double>(floorDivide(time, 1000)), &status);
    return std::int64_t{1000} * (ucal_get(calendar.get(), UCAL_ZONE_OFFSET, &status) +
                                 ucal_get(calendar.get(), UCAL_DST_OFFSET, &status));
}

std::int64_t TimeZone::localFromUtc(std::int64_t time) const {
    return time + offsetAt(time);
}

std::int64_t TimeZone::utcFromLocal(std::int64_t time) const {
    const std::int64_t before = time - offsetAt(time - microsPerDay);
    const std::int64_t after = time - offsetAt(time + microsPerDay);
    return localFromUtc(before) == time || localFromUtc(after) != time ? before : after;
}

} // namespace stagelight::sql
