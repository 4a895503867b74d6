#include "engine/library/time/DatePattern.h"

#include "engine/library/time/Scanning.h"
#include "engine/value/ProgramError.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <span>

namespace stagelight {
namespace {

using Part = DatePattern::Part;

[[noreturn]] void rejectPattern(std::string_view message, std::string hint = {}) {
    fail("SparkUpgradeException",
         fmt::format("[INCONSISTENT_BEHAVIOR_CROSS_VERSION.DATETIME_PATTERN_RECOGNITION] {}", message),
         std::move(hint));
}

std::string_view shortOrFull(std::string_view name, const Part &part) {
    return part.count < 4 ? name.substr(0, 3) : name;
}

void checkLetter(const Part &part, std::string_view pattern) {
    const auto isOneOf = [&](std::string_view letters) { return letters.find(part.letter) != letters.npos; };
    const bool isSparks = part.style == DatePattern::Style::Spark;
    if (isSparks ? isOneOf("GFVOv") : !isOneOf("yuMLdDEaHhKkmsSXxZz")) {
        unsupported(fmt::format("the letter {} in a datetime pattern", part.letter));
    }
    const int longest = isOneOf("a")         ? 1
                        : isOneOf("dHhKkms") ? 2
                        : isOneOf("D")       ? 3
                        : isOneOf("MLEQqz")  ? 4
                                             : 9;
    if (isSparks && (!isOneOf("yMLdDEQqaHhKkmsSXxZz") || part.count > longest)) {
        rejectPattern(fmt::format("'{}' has no meaning in the datetime pattern '{}'.",
                                  std::string(part.count, part.letter), pattern),
                      "Use yyyy for the year, MM for the month, dd for the day, and HH:mm:ss for the time.");
    }
}

std::string formatZone(const Part &part) {
    switch (part.letter) {
    case 'X': return "Z";
    case 'z': return part.count < 4 ? "UTC" : "Coordinated Universal Time";
    case 'Z': return part.count < 4 ? "+0000" : part.count == 4 ? "GMT" : "Z";
    default: return part.count == 1 ? "+00" : part.count % 2 == 0 ? "+0000" : "+00:00";
    }
}

std::string formatPart(const Part &part, const CivilTime &time) {
    const auto padded = [&](std::int64_t number) { return fmt::format("{:0{}}", number, part.count); };
    const std::int64_t quarter = (time.month + 2) / 3;
    switch (part.letter) {
    case 0:
    case '[':
    case ']': return part.text;
    case 'u':
    case 'y': return padded(part.count == 2 ? time.year % 100 : time.year);
    case 'M':
    case 'L':
        return part.count < 3 ? padded(time.month)
                              : std::string(shortOrFull(monthNames[time.month - 1], part));
    case 'd': return padded(time.day);
    case 'D': return padded(time.dayOfYear());
    case 'E': return std::string(shortOrFull(dayNames[time.weekday()], part));
    case 'Q':
    case 'q':
        return part.count < 3 ? padded(quarter)
               : part.count == 3
                   ? fmt::format("Q{}", quarter)
                   : fmt::format("{} quarter", std::array{"1st", "2nd", "3rd", "4th"}[quarter - 1]);
    case 'a': return time.hour < 12 ? "AM" : "PM";
    case 'H': return padded(time.hour);
    case 'h': return padded((time.hour + 11) % 12 + 1);
    case 'K': return padded(time.hour % 12);
    case 'k': return padded((time.hour + 23) % 24 + 1);
    case 'm': return padded(time.minute);
    case 's': return padded(time.second);
    case 'S':
        return part.style == DatePattern::Style::Lenient
                   ? padded(time.microsecond / 1000)
                   : fmt::format("{:06}000", time.microsecond).substr(0, part.count);
    default: return formatZone(part);
    }
}

/// What has been read so far.
struct ParsedTime {
    std::string_view rest;
    CivilTime time;
    std::int64_t dayOfYear = 0;
    std::int64_t offset = 0;
    std::optional<bool> isAfternoon;
    bool hasHourOfDay = false;
};

/// Its number from 1, or 0.
std::int64_t takeName(const Part &part, std::span<const std::string_view> names, std::string_view &text) {
    const auto found = std::ranges::find_if(names, [&](std::string_view name) {
        return part.style == DatePattern::Style::Lenient
                   ? takePrefix(text, name) || takePrefix(text, name.substr(0, 3))
                   : takePrefix(text, shortOrFull(name, part));
    });
    return found == names.end() ? 0 : found - names.begin() + 1;
}

bool parsePart(const Part &part, ParsedTime &parsed) {
    CivilTime &time = parsed.time;
    const bool isLenient = part.style == DatePattern::Style::Lenient;
    parsed.hasHourOfDay |= !isLenient && (part.letter == 'H' || part.letter == 'k');
    const auto number = [&](std::int64_t &into, int widest = 2) {
        return isLenient ? takeNumber(parsed.rest, 1, part.isAbutted ? part.count : 4, into)
                         : takeNumber(parsed.rest, part.count, std::max(part.count, widest), into);
    };
    const auto clockHour = [&](int last) {
        const bool isValid = number(time.hour) && time.hour >= 1 && time.hour <= last;
        time.hour %= last;
        return isValid;
    };
    switch (part.letter) {
    case 0: return takePrefix(parsed.rest, part.text);
    case 'u':
    case 'y':
        if (!number(time.year, part.count % 2 == 0 ? 0 : 7)) {
            return false;
        }
        time.year += part.count == 2 && time.year < 100 ? 2000 : 0;
        return true;
    case 'M':
    case 'L':
        return part.count < 3 ? number(time.month)
                              : (time.month = takeName(part, monthNames, parsed.rest)) > 0;
    case 'd': return number(time.day);
    case 'D': return number(parsed.dayOfYear, 3);
    case 'a':
        parsed.isAfternoon = takePrefix(parsed.rest, "PM");
        return *parsed.isAfternoon || takePrefix(parsed.rest, "AM");
    case 'H':
    case 'K': return number(time.hour);
    case 'h': return clockHour(12);
    case 'k': return clockHour(24);
    case 'm': return number(time.minute);
    case 's': return number(time.second);
    case 'S': {
        const std::size_t before = parsed.rest.size();
        time.microsecond = isLenient && number(time.microsecond) ? time.microsecond * 1000
                                                                 : takeFraction(parsed.rest, part.count);
        return parsed.rest.size() < before;
    }
    case 'E':
        if (part.style != DatePattern::Style::Spark) {
            return takeName(part, dayNames, parsed.rest) > 0;
        }
        [[fallthrough]];
    case 'Q':
    case 'q': rejectPattern(fmt::format("The letter {} can write a date but not read one.", part.letter));
    default: return takeZoneOffset(parsed.rest, parsed.offset);
    }
}

/// Reads up to the bracket that closes this section, and leaves `next` after it.
bool parseSection(const std::vector<Part> &parts, std::size_t &next, ParsedTime &parsed) {
    const NestingGuard guard;
    bool matches = true;
    while (next < parts.size()) {
        const Part &part = parts[next++];
        if (part.letter == ']') {
            break;
        }
        if (part.letter != '[') {
            matches = matches && parsePart(part, parsed);
        } else if (ParsedTime attempt = parsed; parseSection(parts, next, attempt)) {
            parsed = attempt;
        }
    }
    return matches;
}

} // namespace

DatePattern::DatePattern(std::string_view pattern, Style style) {
    bool isQuoted = false;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        const char letter = pattern[at];
        if (letter == '\'' && pattern.substr(at + 1, 1) != "'") {
            isQuoted = !isQuoted;
        } else if (!isQuoted && (letter == '[' || letter == ']')) {
            parts.push_back({.letter = letter, .style = style});
        } else if (!isQuoted && std::isalpha(static_cast<unsigned char>(letter)) != 0) {
            const std::size_t end = std::min(pattern.find_first_not_of(letter, at), pattern.size());
            const bool isAbutted =
                end < pattern.size() && std::isalpha(static_cast<unsigned char>(pattern[end])) != 0;
            checkLetter(parts.emplace_back(Part{letter, static_cast<int>(end - at), {}, style, isAbutted}),
                        pattern);
            at = end - 1;
        } else {
            parts.push_back({.text = std::string(1, letter), .style = style});
            at += letter == '\'' ? 1 : 0;
        }
    }
}

std::string DatePattern::format(std::int64_t micros) const {
    const CivilTime time = CivilTime::ofMicros(micros);
    std::string text;
    for (const Part &part : parts) {
        text += formatPart(part, time);
    }
    return text;
}

std::optional<CivilTime> DatePattern::take(std::string_view &text) const {
    ParsedTime parsed{.rest = text};
    std::size_t next = 0;
    if (!parseSection(parts, next, parsed)) {
        return std::nullopt;
    }
    text = parsed.rest;
    CivilTime time = parsed.time;
    if (parsed.hasHourOfDay && parsed.isAfternoon == (time.hour < 12)) {
        return std::nullopt;
    }
    time.hour += parsed.isAfternoon.value_or(false) && time.hour < 12 ? 12 : 0;
    if (parsed.dayOfYear > 0 && time.isValid()) {
        time = CivilTime::ofMicros(time.micros() + (parsed.dayOfYear - time.dayOfYear()) * microsPerDay);
        if (time.year != parsed.time.year && parts.front().style != Style::Lenient) {
            return std::nullopt;
        }
    }
    time.offset = parsed.offset * microsPerSecond;
    return time;
}

std::optional<std::int64_t> DatePattern::parse(std::string_view text) const {
    const std::optional<CivilTime> time = take(text);
    return time && text.empty() && time->isValid() ? std::optional(time->utcMicros()) : std::nullopt;
}

} // namespace stagelight
