#include "engine/sql/types/Dates.h"

#include "engine/library/time/Scanning.h"
#include "engine/sql/types/TimeZone.h"

#include <fmt/format.h>

namespace stagelight::sql {
namespace {

/// Takes "yyyy", "yyyy-m" or "yyyy-m-d", and returns how many of the three parts there were.
int takeDate(std::string_view &text, CivilTime &time) {
    const bool isNegative = takePrefix(text, "-");
    takePrefix(text, isNegative ? "" : "+");
    if (!takeNumber(text, 4, 7, time.year)) {
        return 0;
    }
    time.year *= isNegative ? -1 : 1;
    int parts = 1;
    for (std::int64_t *part : {&time.month, &time.day}) {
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
    for (std::int64_t *part : {&time.minute, &time.second}) {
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
    std::int64_t offset = 0;
    if (parts == 3 && (takePrefix(text, " ") || takePrefix(text, "T"))) {
        if (!takeTimeOfDay(text, time)) {
            return std::nullopt;
        }
        text = trimBlanks(text);
        if (!takeZoneOffset(text, offset) && !text.empty() && time.isValid() && TimeZone::isRegion(text)) {
            return TimeZone(text).utcFromLocal(time.micros());
        }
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
