#include "engine/eval/Runtime.h"
#include "engine/sql/functions/Arithmetic.h"
#include "engine/sql/functions/Lift.h"
#include "engine/sql/functions/Typing.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/types/Cast.h"
#include "engine/sql/types/Dates.h"
#include "engine/sql/types/Errors.h"
#include "engine/sql/types/Intervals.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace stagelight::sql {
namespace {

using Days = std::int64_t;
using Micros = std::int64_t;

/// The one name of a unit that has several, or else the name as it is.
std::string unitNamed(std::string_view text) {
    static const std::map<std::string, std::string> others{
        {"yyyy", "year"},     {"yy", "year"}, {"y", "year"},    {"mon", "month"},   {"mm", "month"},
        {"dd", "day"},        {"d", "day"},   {"w", "week"},    {"qtr", "quarter"}, {"dow", "dayofweek"},
        {"doy", "dayofyear"}, {"h", "hour"},  {"min", "minute"}};
    std::string unit = foldName(text);
    unit.resize(unit.size() - (unit.ends_with('s') ? 1 : 0));
    return others.contains(unit) ? others.at(unit) : unit;
}

/// 0 for a unit whose length varies, or that is unknown.
Micros microsIn(const std::string &unit) {
    static const std::map<std::string, Micros> lengths{{"week", 7 * microsPerDay},
                                                       {"day", microsPerDay},
                                                       {"hour", 3600 * microsPerSecond},
                                                       {"minute", 60 * microsPerSecond},
                                                       {"second", microsPerSecond},
                                                       {"millisecond", 1000},
                                                       {"microsecond", 1}};
    return lengths.contains(unit) ? lengths.at(unit) : 0;
}

int monthsIn(const std::string &unit) {
    return unit == "year" ? 12 : unit == "quarter" ? 3 : static_cast<int>(unit == "month");
}

Days addMonths(Days days, std::int64_t months) {
    return checkedWhole(CivilTime::ofDays(days).plusMonths(checkedWhole(months, DataType::Int)).days(),
                        DataType::Int);
}

Micros addInterval(Micros time, std::int64_t count, const std::string &unit) {
    const Days days = floorDivide(time, microsPerDay);
    const Days moved = addMonths(days, checkedProduct(count, monthsIn(unit))) - days;
    return checkedSum(time,
                      checkedSum(checkedProduct(moved, microsPerDay), checkedProduct(count, microsIn(unit))));
}

std::string checkedUnit(std::string_view name) {
    std::string unit = unitNamed(name);
    if (microsIn(unit) == 0 && monthsIn(unit) == 0) {
        raise("SparkIllegalArgumentException", "INVALID_PARAMETER_VALUE.DATETIME_UNIT",
              fmt::format("{} is not a unit of time, such as DAY or HOUR.", name));
    }
    return unit;
}

/// Only whole units count.
std::int64_t unitsBetween(const std::string &unit, Micros start, Micros end) {
    if (microsIn(unit) > 0) {
        return checkedSum(end, -start) / microsIn(unit);
    }
    CivilTime from = CivilTime::ofMicros(std::min(start, end));
    CivilTime to = CivilTime::ofMicros(std::max(start, end));
    const std::int64_t months = (to.year - from.year) * 12 + to.month - from.month;
    from.year = to.year = 2000;
    from.month = to.month = 1;
    return (months - (to.micros() < from.micros() ? 1 : 0)) / monthsIn(unit) * (end < start ? -1 : 1);
}

/// What a time is cut down to. Spark takes fewer names here than elsewhere, and gives null for the rest.
class Truncation {
public:
    explicit Truncation(std::string_view name) {
        const std::string given = foldName(name);
        const std::string unit = unitNamed(given);
        constexpr std::array abbreviations{"yyyy", "yy", "mon", "mm", "dd"};
        if (unit == given || std::ranges::find(abbreviations, given) != abbreviations.end()) {
            months = monthsIn(unit);
            length = microsIn(unit);
        }
    }

    std::optional<Days> ofDate(Days days) const {
        if (months > 0) {
            const CivilTime date = CivilTime::ofDays(days);
            return CivilTime{.year = date.year, .month = (date.month - 1) / months * months + 1}.days();
        }
        return length > microsPerDay ? std::optional(days - weekdayOf(days)) : std::nullopt;
    }

    std::optional<Micros> ofTime(Micros time) const {
        if (const std::optional<Days> days = ofDate(floorDivide(time, microsPerDay))) {
            return checkedProduct(*days, microsPerDay);
        }
        return length > 0 ? std::optional(checkedProduct(floorDivide(time, length), length)) : std::nullopt;
    }

private:
    int months = 0;
    Micros length = 0;
};

bool isLastOfMonth(const CivilTime &time) {
    return time.day == daysInMonth(time.year, time.month);
}

/// What is left after whole months counts as a share of 31 days.
double monthsBetween(Micros end, Micros start, bool rounds) {
    const CivilTime to = CivilTime::ofMicros(end);
    const CivilTime from = CivilTime::ofMicros(start);
    const auto months = static_cast<double>((to.year - from.year) * 12 + to.month - from.month);
    if (to.day == from.day || (isLastOfMonth(to) && isLastOfMonth(from))) {
        return months;
    }
    const auto seconds = [](const CivilTime &time) {
        return ((time.day * 24 + time.hour) * 60 + time.minute) * 60 + time.second;
    };
    const double exact = months + static_cast<double>(seconds(to) - seconds(from)) / (31 * 86'400.0);
    return rounds ? std::floor(exact * 1e8 + 0.5) / 1e8 : exact;
}

Days nextDay(Days days, std::string_view name) {
    const std::string wanted = foldName(name);

    for (Days next = days + 1; next <= days + 7; ++next) {
        const std::string full = foldName(dayNames.at(weekdayOf(next)));
        if (wanted == full || wanted == full.substr(0, 3) || wanted == full.substr(0, 2)) {
            return next;
        }
    }
    raise("SparkIllegalArgumentException", "ILLEGAL_DAY_OF_WEEK",
          fmt::format("'{}' is not a day of the week.", name));
}

CivilTime checkedTime(const CivilTime &time) {
    if (!time.isValid()) {
        raise("SparkDateTimeException", "DATETIME_FIELD_OUT_OF_BOUNDS.WITH_SUGGESTION",
              fmt::format("There is no such time as day {} in month {} of {}, at {:02}:{:02}:{:02}.",
                          time.day, time.month, time.year, time.hour, time.minute, time.second));
    }
    return time;
}

/// The first argument as a timestamp. The second is the pattern of a string, if there is one.
Value readTimestamp(const Row &row, bool isTry) {
    const DataType &type = row.site.type(0);
    if (row.size() < 2 || !type.is(DataType::String)) {
        return (isTry ? tryCastValue : castValue)(row[0], type, DataType::Timestamp);
    }
    const std::optional<Micros> time = row.site.compiled<DatePattern>(row[1]).parse(row.text(0));
    if (!time && !isTry) {
        raise("SparkDateTimeException", "CANNOT_PARSE_TIMESTAMP",
              fmt::format("'{}' does not fit the pattern '{}'.", row.text(0), row.text(1)),
              "Change the pattern, or use try_to_timestamp to get NULL for such values.");
    }
    return time ? Value::integer(*time) : Value::none();
}

Value readDate(const Row &row, bool isTry) {
    return row.size() < 2 ? (isTry ? tryCastValue : castValue)(row[0], row.site.type(0), DataType::Date)
                          : castValue(readTimestamp(row, isTry), DataType::Timestamp, DataType::Date);
}

void typeReading(Expr &call) {
    const DataType &type = call.children.front()->type;
    const bool isSeconds = type.isNumeric() && call.type.is(DataType::Timestamp) && call.children.size() == 1;
    if (!type.isTime() && !isSeconds) {
        call.nullable |= call.children.size() == 1;
        call.children.front() = converted(call.children.front(), DataType::String);
    }
}

ExprPtr currentTime(const Exprs & /*arguments*/) {
    const auto sinceEpoch = Runtime::current().settings.host.now().time_since_epoch();
    return literal(Value::integer(std::chrono::duration_cast<std::chrono::microseconds>(sinceEpoch).count()),
                   DataType::Timestamp);
}

void typeUnixTime(Expr &call) {
    if (call.children.empty()) {
        call.children = {applied("current_timestamp", {}), stringLiteral("yyyy-MM-dd HH:mm:ss")};
    }
    typeReading(call);
}

ExprPtr extractedField(const Exprs &arguments) {
    const std::string unit = arguments[0]->is(Expr::Literal) && !arguments[0]->nullable
                                 ? unitNamed(arguments[0]->value.asString())
                                 : "";
    constexpr std::array fields{"year",      "quarter",   "month", "week",  "day",
                                "dayofweek", "dayofyear", "hour",  "minute"};
    if (arguments[1]->type.isInterval()) {
        return applied("interval.field", {arguments[1], stringLiteral(unit)});
    }
    if (unit == "second") {
        return applied("second.exact", {arguments[1]});
    }
    if (std::ranges::find(fields, unit) == fields.end()) {
        unsupportedAt(arguments[0]->span, "extracting this field of a date");
    }
    return applied(unit == "week" ? "weekofyear" : unit, {arguments[1]});
}

} // namespace

FunctionTable dateFunctions() {
    using Text = std::string_view;
    using Whole = std::int64_t;
    constexpr Text ofDate = "date -> int";
    constexpr Text ofTime = "timestamp -> int";
    return {
        {"year", ofDate, "The year of a date.", "year('2024-02-29')",
         strict([](Days days) { return CivilTime::ofDays(days).year; })},
        {"quarter", ofDate, "The quarter of the year, from 1 to 4.", "quarter('2024-02-29')",
         strict([](Days days) { return (CivilTime::ofDays(days).month + 2) / 3; })},
        {"month", ofDate, "The month, from 1 to 12.", "month('2024-02-29')",
         strict([](Days days) { return CivilTime::ofDays(days).month; })},
        {"dayofmonth day", ofDate, "The day of the month.", "dayofmonth('2024-02-29')",
         strict([](Days days) { return CivilTime::ofDays(days).day; })},
        {"dayofweek", ofDate, "The day of the week, from 1 for Sunday.", "dayofweek('2024-02-29')",
         strict([](Days days) { return weekdayOf(days + 1) + 1; })},
        {"weekday", ofDate, "The day of the week, from 0 for Monday.", "weekday('2024-02-29')",
         strict([](Days days) { return weekdayOf(days); })},
        {"dayofyear", ofDate, "The day of the year, from 1.", "dayofyear('2024-02-29')",
         strict([](Days days) { return CivilTime::ofDays(days).dayOfYear(); })},
        {"weekofyear", ofDate, "The ISO week of the year.", "weekofyear('2024-02-29')",
         strict([](Days days) { return CivilTime::ofDays(days).isoWeek().second; })},
        definedAs(
            {"dayname", "date -> string", "The day of the week, in three letters.", "dayname('2024-02-29')"},
            [](const Exprs &date) { return applied("date_format", {date[0], stringLiteral("E")}); }),
        definedAs({"monthname", "date -> string", "The month, in three letters.", "monthname('2024-02-29')"},
                  [](const Exprs &date) { return applied("date_format", {date[0], stringLiteral("MMM")}); }),
        {"hour", ofTime, "The hour, from 0 to 23.", "hour('2024-02-29 09:05:00')",
         strict([](Micros time) { return CivilTime::ofMicros(time).hour; })},
        {"minute", ofTime, "The minute of the hour.", "minute('2024-02-29 09:05:00')",
         strict([](Micros time) { return CivilTime::ofMicros(time).minute; })},
        {"second", ofTime, "The second of the minute.", "second('2024-02-29 09:05:07')",
         strict([](Micros time) { return CivilTime::ofMicros(time).second; })},
        {"second.exact", ofTime, "", "", strict([](Micros time) {
             constexpr Micros minute = 60 * microsPerSecond;
             return (time % minute + minute) % minute;
         }),
         "", [](Expr &call) { call.type = DataType::decimal(8, 6); }},
        definedAs({"extract date_part datepart",
                   "string, any -> int",
                   "A field of a date or timestamp, by its name.",
                   "date_part('year', '2024-02-29')",
                   {},
                   "extract({} FROM {})"},
                  extractedField),
        {"date_add dateadd", "date, int -> date", "The date so many days later.", "date_add('2024-02-29', 1)",
         strict([](Days days, Whole more) { return days + more; })},
        {"date_sub", "date, int -> date", "The date so many days earlier.", "date_sub('2024-03-01', 1)",
         strict([](Days days, Whole fewer) { return days - fewer; })},
        {"datediff date_diff", "date, date -> int", "How many days the first date is after the second.",
         "datediff('2024-03-01', '2024-02-01')", strict([](Days end, Days start) { return end - start; })},
        {"add_months", "date, int -> date", "The date so many months later.", "add_months('2024-01-31', 1)",
         strict([](Days days, Whole months) { return addMonths(days, months); })},
        {"months_between", "timestamp, timestamp, boolean=true -> double",
         "How many months the first date is after the second.", "months_between('2024-03-15', '2024-01-31')",
         strict([](Micros end, Micros start, bool rounds) { return monthsBetween(end, start, rounds); })},
        {"last_day", "date -> date", "The last day of the date's month.", "last_day('2024-02-01')",
         strict([](Days days) {
             const CivilTime date = CivilTime::ofDays(days);
             return days + daysInMonth(date.year, date.month) - date.day;
         })},
        {"next_day", "date, string -> date?", "The first later date that is this day of the week.",
         "next_day('2024-02-29', 'Mon')", strict([](Days days, Text name) { return nextDay(days, name); })},
        {"trunc", "date, string -> date?", "The first day of the date's year, quarter, month or week.",
         "trunc('2024-02-29', 'month')", strict([](Site &site, Days days, const Value &unit) {
             return site.compiled<Truncation>(unit).ofDate(days);
         })},
        {"date_trunc", "string, timestamp -> timestamp?",
         "The start of the timestamp's year, month, day, hour or other unit.",
         "date_trunc('hour', '2024-02-29 09:05:00')", strict([](Site &site, const Value &unit, Micros time) {
             return site.compiled<Truncation>(unit).ofTime(time);
         })},
        {"timestampadd timestamp_add", "string, long, timestamp -> timestamp",
         "The timestamp so many units later.", "timestampadd(HOUR, 2, '2024-02-29 09:05:00')",
         strict([](Text unit, Whole count, Micros time) {
             return addInterval(time, count, checkedUnit(unit));
         })},
        {"timestampdiff timestamp_diff", "string, timestamp, timestamp -> long",
         "How many whole units the second timestamp is after the first.",
         "timestampdiff(DAY, '2024-02-01', '2024-03-01')", strict([](Text unit, Micros start, Micros end) {
             return unitsBetween(checkedUnit(unit), start, end);
         })},
        {"unix_date", ofDate, "The days since 1970 began.", "unix_date('2024-02-29')",
         strict([](Days days) { return days; })},
        {"date_from_unix_date", "int -> date", "The date so many days after 1970 began.",
         "date_from_unix_date(1)", strict([](Days days) { return days; })},
        {"unix_seconds", "timestamp -> long", "The seconds since 1970 began.", "unix_seconds('2024-02-29')",
         strict([](Micros time) { return floorDivide(time, microsPerSecond); })},
        {"unix_millis", "timestamp -> long", "The milliseconds since 1970 began.",
         "unix_millis('2024-02-29')", strict([](Micros time) { return floorDivide(time, 1000); })},
        {"unix_micros", "timestamp -> long", "The microseconds since 1970 began.",
         "unix_micros('2024-02-29')", strict([](Micros time) { return time; })},
        {"timestamp_micros", "long -> timestamp",
         "The timestamp that is so many microseconds after 1970 began.", "timestamp_micros(1500)",
         strict([](Micros time) { return time; })},
        {"make_timestamp", "int, int, int, int, int, double, lacking? -> timestamp",
         "The timestamp with these fields, from the year to the seconds.",
         "make_timestamp(2024, 2, 29, 9, 5, 0)",
         strict([](int year, int month, int day, int hour, int minute, double seconds) {
             const int whole = seconds >= 0 && seconds < 60 ? static_cast<int>(seconds) : -1;
             const Micros start = checkedTime({year, month, day, hour, minute, whole}).micros();
             return start + std::llround((seconds - whole) * microsPerSecond);
         })},
        {"make_date", "int, int, int -> date", "The date with this year, month and day.",
         "make_date(2024, 2, 29)",
         strict([](int year, int month, int day) { return checkedTime({year, month, day}).days(); })},
        {"date_format", "timestamp, string -> string", "Writes a date or timestamp by a pattern.",
         "date_format('2024-02-29', 'd MMM yyyy')", strict([](Site &site, Micros time, const Value &pattern) {
             return site.compiled<DatePattern>(pattern).format(time);
         })},
        {"to_date", "any, string? -> date", "Reads a date, by a pattern if one is given.",
         "to_date('29/02/2024', 'dd/MM/yyyy')",
         strictRow([](const Row &row) { return readDate(row, false); }), "", typeReading},
        {"try_to_date", "any, string? -> date?", "The same as to_date, with NULL for what cannot be read.",
         "try_to_date('soon')", strictRow([](const Row &row) { return readDate(row, true); }), "",
         typeReading},
        {"to_timestamp", "any, string? -> timestamp", "Reads a timestamp, by a pattern if one is given.",
         "to_timestamp('2024-02-29 09:05:00')",
         strictRow([](const Row &row) { return readTimestamp(row, false); }), "", typeReading},
        {"try_to_timestamp", "any, string? -> timestamp?",
         "The same as to_timestamp, with NULL for what cannot be read.", "try_to_timestamp('soon')",
         strictRow([](const Row &row) { return readTimestamp(row, true); }), "", typeReading},
        {"unix_timestamp to_unix_timestamp", "any?, string=yyyy-MM-dd HH:mm:ss -> long",
         "The seconds since 1970 began.", "unix_timestamp('2024-02-29 09:05:00')",
         strictRow([](const Row &row) {
             return floorDivide(readTimestamp(row, false).asInteger(), microsPerSecond);
         }),
         "", typeUnixTime},
        {"from_unixtime", "long, string=yyyy-MM-dd HH:mm:ss -> string?",
         "Writes out the time that is so many seconds after 1970 began.", "from_unixtime(86400)",
         strict([](Site &site, Whole seconds, const Value &pattern) {
             return site.compiled<DatePattern>(pattern).format(checkedProduct(seconds, microsPerSecond));
         })},
        definedAs({"timestamp_seconds", "number -> timestamp",
                   "The timestamp that is so many seconds after 1970 began.", "timestamp_seconds(86400)"},
                  [](const Exprs &seconds) { return converted(seconds[0], DataType::Timestamp); }),
        {"timestamp_millis", "long -> timestamp",
         "The timestamp that is so many milliseconds after 1970 began.", "timestamp_millis(1500)",
         strict([](Whole millis) { return checkedProduct(millis, 1000); })},
        definedAs(
            {"current_timestamp now", "-> timestamp", "The time when the query runs.", "current_timestamp()"},
            currentTime),
        definedAs({"current_date curdate", "-> date", "The date when the query runs.", "current_date()"},
                  [](const Exprs &none) { return converted(currentTime(none), DataType::Date); }),
    };
}

} // namespace stagelight::sql
