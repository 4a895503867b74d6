#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

/// Dates as days, and timestamps as microseconds, since 1970 in UTC.
namespace stagelight::sql {

constexpr std::int64_t microsPerSecond = 1'000'000;
constexpr std::int64_t microsPerDay = 86'400 * microsPerSecond;

struct CivilTime {
    int year = 1970;
    int month = 1;
    int day = 1;
    int hour = 0;
    int minute = 0;
    int second = 0;
    int microsecond = 0;

    static CivilTime ofDays(std::int64_t days);
    static CivilTime ofMicros(std::int64_t micros);
    bool isValid() const;
    std::int64_t days() const;
    std::int64_t micros() const;
};

std::int64_t floorDivide(std::int64_t number, std::int64_t divisor);
int daysInMonth(int year, int month);
/// Monday is 0.
int weekdayOf(std::int64_t days);

/// The forms that a cast from a string takes.
std::optional<std::int64_t> parseDate(std::string_view text);
std::optional<std::int64_t> parseTimestamp(std::string_view text);
std::string formatDate(std::int64_t days);
std::string formatTimestamp(std::int64_t micros);

/// One of Spark's datetime patterns, such as "dd/MM/yyyy HH:mm". It works in microseconds.
class DatePattern {
public:
    /// Raises for a pattern that is wrong, or has a letter that Stagelight lacks.
    explicit DatePattern(std::string_view pattern);
    std::string format(std::int64_t micros) const;
    std::optional<std::int64_t> parse(std::string_view text) const;

    struct Part {
        char letter = 0; ///< 0 for literal text; brackets enclose an optional section.
        int count = 0;
        std::string text;
    };

private:
    std::vector<Part> parts;
};

} // namespace stagelight::sql
