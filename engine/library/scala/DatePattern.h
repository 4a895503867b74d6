#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

/// Java's patterns for dates, such as "dd/MMM/yyyy HH:mm", with English names and in UTC.
namespace stagelight::scalalib {

using Moment = std::chrono::sys_time<std::chrono::milliseconds>;

struct DateFields {
    static DateFields of(Moment moment);
    /// A field that is out of range carries over, as in SimpleDateFormat.
    Moment moment() const;
    bool isValid() const;

    int year = 1970;
    int month = 1;
    int day = 1;
    int hour = 0;
    int minute = 0;
    int second = 0;
    int millisecond = 0;
    int offsetMinutes = 0;
};

/// Counted from 1, and from Monday.
std::string_view monthName(int month);
std::string_view weekdayName(int weekday);
int weekdayOf(Moment moment);

std::string formatMoment(std::string_view pattern, Moment moment);
/// Takes as much off the text as fits the pattern. Nothing if some part does not fit.
std::optional<DateFields> parseDate(std::string_view pattern, std::string_view &text);

} // namespace stagelight::scalalib
