#include "engine/library/python/modules/Calendar.h"

#include "engine/library/NumberText.h"
#include "engine/library/Regex.h"
#include "engine/library/python/Objects.h"
#include "engine/value/python/PythonText.h"

#include <algorithm>
#include <cmath>
#include <ctime>
#include <mutex>

namespace stagelight::py {
namespace {

/// What a directive stands for, if it is short for others.
std::string_view directiveExpansion(char directive) {
    switch (directive) {
    case 'c': return "%a %b %e %H:%M:%S %Y";
    case 'D':
    case 'x': return "%m/%d/%y";
    case 'F': return "%Y-%m-%d";
    case 'R': return "%H:%M";
    case 'T':
    case 'X': return "%H:%M:%S";
    default: return "";
    }
}

std::string directiveText(const CivilTime &time, char directive, bool isPadded) {
    const auto number = [&](std::int64_t value, int width = 2) {
        return fmt::format("{:0{}}", value, isPadded ? width : 1);
    };
    switch (directive) {
    case 'Y': return std::to_string(time.year);
    case 'y': return number(time.year % 100);
    case 'm': return number(time.month);
    case 'd': return number(time.day);
    case 'e': return fmt::format("{:2}", time.day);
    case 'H': return number(time.hour);
    case 'I': return number((time.hour + 11) % 12 + 1);
    case 'M': return number(time.minute);
    case 'S': return number(time.second);
    case 'f': return number(time.microsecond, 6);
    case 'j': return number(time.dayOfYear(), 3);
    case 'w': return number((time.weekday() + 1) % 7, 1);
    case 'u': return number(time.weekday() + 1, 1);
    case 'U': return number((time.dayOfYear() + 6 - (time.weekday() + 1) % 7) / 7);
    case 'W': return number((time.dayOfYear() + 6 - time.weekday()) / 7);
    case 'G': return std::to_string(time.isoWeek().first);
    case 'V': return number(time.isoWeek().second);
    case 'p': return time.hour < 12 ? "AM" : "PM";
    case 'B':
    case 'b': return std::string(monthNames.at(time.month - 1).substr(0, directive == 'b' ? 3 : 9));
    case 'A':
    case 'a': return std::string(dayNames.at(time.weekday()).substr(0, directive == 'a' ? 3 : 9));
    case 'z': return time.offset ? offsetText(*time.offset, "") : "";
    case 'Z': return time.offset ? zoneName(*time.offset) : "";
    case '%': return "%";
    default: break;
    }
    if (directiveExpansion(directive).empty()) {
        unsupported(fmt::format("the directive %{} in a time's format", directive > 0 ? directive : '?'));
    }
    return formatTime(time, directiveExpansion(directive));
}

std::string namesPattern(std::span<const std::string_view> names, std::size_t letters) {
    std::string pattern;
    for (const std::string_view name : names) {
        pattern.append(pattern.empty() ? "" : "|").append(name.substr(0, letters));
    }
    return pattern;
}

std::string directivePattern(char directive, std::string_view format) {
    switch (directive) {
    case 'Y': return R"(\d{4})";
    case 'y': return R"(\d\d)";
    case 'm':
    case 'I': return "1[0-2]|0?[1-9]";
    case 'd': return R"(3[01]|[12]\d|[0 ]?[1-9])";
    case 'H': return R"(2[0-3]|[01]?\d)";
    case 'M': return R"([0-5]?\d)";
    case 'S': return R"(6[01]|[0-5]?\d)";
    case 'f': return R"(\d{1,6})";
    case 'j': return R"(\d{1,3})";
    case 'p': return "am|pm";
    case 'B':
    case 'b': return namesPattern(monthNames, directive == 'b' ? 3 : 9);
    case 'A':
    case 'a': return namesPattern(dayNames, directive == 'a' ? 3 : 9);
    case 'z': return R"([+-]\d\d:?[0-5]\d|Z)";
    case 'Z': return "utc|gmt";
    default: break;
    }
    if (std::string_view("cxXUWGVuw").find(directive) != std::string_view::npos) {
        unsupported(fmt::format("reading a time with %{}", directive));
    }
    fail("ValueError",
         fmt::format("'{}' is a bad directive in format '{}'", directive > 0 ? directive : '?', format));
}

/// A regular expression with a group for each directive, named by its letter.
std::string timePattern(std::string_view format, Regex::Options /*options*/) {
    std::string pattern = "(?J)";
    for (std::size_t at = 0; at < format.size(); ++at) {
        if (format[at] == ' ' || format[at] == '\t') {
            pattern += pattern.ends_with("\\s+") ? "" : "\\s+";
        } else if (format.substr(at).starts_with("%%")) {
            pattern += format[++at];
        } else if (format[at] == '%') {
            ++at;
            const char directive = at < format.size() ? format[at] : '%';
            pattern += fmt::format("(?<{}>{})", directive, directivePattern(directive, format));
        } else {
            pattern.append(format[at] > 0 && std::ispunct(format[at]) ? "\\" : "") += format[at];
        }
    }
    return pattern;
}

void readDirective(CivilTime &time, char directive, std::string field) {
    std::erase_if(field, [](char character) { return character == ' ' || character == ':'; });
    const std::int64_t number = parseInt64(field).value_or(0);
    const auto isNamed = [&](std::string_view name) {
        return std::ranges::equal(name.substr(0, 3), field.substr(0, 3),
                                  [](char a, char b) { return (a | 0x20) == (b | 0x20); });
    };
    switch (directive) {
    case 'Y': time.year = number; break;
    case 'y': time.year = number + (number < 69 ? 2000 : 1900); break;
    case 'm': time.month = number; break;
    case 'B':
    case 'b': time.month = std::ranges::find_if(monthNames, isNamed) - monthNames.begin() + 1; break;
    case 'd': time.day = number; break;
    case 'H': time.hour = number; break;
    case 'I': time.hour = number % 12; break;
    case 'M': time.minute = number; break;
    case 'S': time.second = number; break;
    case 'f': time.microsecond = *parseInt64((field + "00000").substr(0, 6)); break;
    case 'z': time.offset = (number / 100 * 60 + number % 100) * 60 * microsPerSecond; break;
    default: break;
    }
}

} // namespace

CivilTime checkedTimeAt(std::int64_t micros) {
    const std::int64_t days = floorDivide(micros, microsPerDay);
    if (days < -719162 || days > 2932896) {
        fail("OverflowError", "date value out of range");
    }
    return CivilTime::ofMicros(micros);
}

std::int64_t checkedMicros(const CivilTime &time) {
    const auto &[year, month, day, hour, minute, second, microsecond, offset] = time;
    const auto check = [](std::int64_t value, std::int64_t least, std::int64_t most, const char *name) {
        if (value < least || value > most) {
            fail("ValueError", fmt::format("{} must be in {}..{}", name, least, most));
        }
    };
    if (year < 1 || year > 9999) {
        fail("ValueError", fmt::format("year {} is out of range", year));
    }
    check(month, 1, 12, "month");
    if (day < 1 || day > daysInMonth(year, month)) {
        fail("ValueError", "day is out of range for month");
    }
    check(hour, 0, 23, "hour");
    check(minute, 0, 59, "minute");
    check(second, 0, 59, "second");
    check(microsecond, 0, microsPerSecond - 1, "microsecond");
    return time.micros();
}

std::int64_t microsNow() {
    return std::chrono::duration_cast<std::chrono::microseconds>(
               Runtime::current().settings.host.now().time_since_epoch())
        .count();
}

std::int64_t microsFromSeconds(double seconds) {
    if (std::isnan(seconds) || seconds <= -62135510400.0 || seconds >= 253402214400.0) {
        fail("ValueError",
             std::abs(seconds) < 1e15 ? fmt::format("year {} is out of range",
                                                    static_cast<std::int64_t>(1970 + seconds / 31556952))
                                      : "timestamp out of range for platform time_t",
             "If the timestamp counts milliseconds, divide it by 1000.");
    }
    double whole = 0;
    const double fraction = std::modf(seconds, &whole);
    return static_cast<std::int64_t>(whole) * microsPerSecond + std::llrint(fraction * microsPerSecond);
}

std::int64_t localOffsetAt(std::int64_t utcMicros) {
    static std::mutex mutex; // std::localtime has one result for all threads.
    const std::scoped_lock lock(mutex);
    const std::time_t seconds = floorDivide(utcMicros, microsPerSecond);
    const std::tm *local = std::localtime(&seconds);
    if (!local) {
        fail("OverflowError", "timestamp out of range for platform time_t");
    }
    return CivilTime{local->tm_year + 1900, local->tm_mon + 1, local->tm_mday,
                     local->tm_hour,        local->tm_min,     local->tm_sec}
               .micros() -
           seconds * microsPerSecond;
}

std::int64_t utcFromLocal(std::int64_t localMicros) {
    return localMicros - localOffsetAt(localMicros - localOffsetAt(localMicros));
}

std::string offsetText(std::int64_t offset, std::string_view separator) {
    const std::int64_t minutes = std::abs(offset) / microsPerSecond / 60;
    return fmt::format("{}{:02}{}{:02}", offset < 0 ? '-' : '+', minutes / 60, separator, minutes % 60);
}

std::string zoneName(std::int64_t offset) {
    return offset == 0 ? "UTC" : "UTC" + offsetText(offset, ":");
}

std::string formatTime(const CivilTime &time, std::string_view format) {
    std::string out;
    for (std::size_t at = 0; at < format.size(); ++at) {
        if (format[at] != '%' || at + 1 == format.size()) {
            out += format[at];
            continue;
        }
        const bool isPadded = format[at + 1] != '-' || at + 2 == format.size();
        at += isPadded ? 1 : 2;
        out += directiveText(time, format[at], isPadded);
    }
    return out;
}

CivilTime parseTime(std::string_view text, std::string_view format) {
    const std::shared_ptr<const Regex> regex = Regex::compile(format, {.ignoreCase = true}, timePattern);
    std::vector<Regex::Group> groups;
    if (!regex->find({.subject = text, .anchor = Regex::Anchor::Start}, groups)) {
        fail("ValueError",
             fmt::format("time data {} does not match format {}", stringRepr(text), stringRepr(format)),
             "%Y is the year, %m the month, %d the day, %H the hour, %M the minute and %S the second. Filter "
             "out any header line.");
    }
    if (groups.front().end < text.size()) {
        fail("ValueError", fmt::format("unconverted data remains: {}", text.substr(groups.front().end)));
    }
    CivilTime time = pythonStart;
    bool isAfternoon = false;
    std::int64_t dayOfYear = 0;
    for (const auto &[name, number] : regex->groupNames()) {
        const std::string_view field = groups[number].in(text);
        readDirective(time, name.front(), std::string(field));
        isAfternoon |=
            name == "p" && (field.front() | 0x20) == 'p' && format.find("%I") != std::string_view::npos;
        dayOfYear = name == "j" ? *parseInt64(field) : dayOfYear;
    }
    const std::optional<std::int64_t> offset = time.offset;
    time = checkedTimeAt(checkedMicros(time) + (isAfternoon ? microsPerDay / 2 : 0) +
                         std::max<std::int64_t>(dayOfYear - 1, 0) * microsPerDay);
    time.offset = offset;
    return time;
}

} // namespace stagelight::py
