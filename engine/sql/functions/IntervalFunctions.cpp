// Arithmetic on times and intervals, and windows of time.

#include "engine/library/time/CivilTime.h"
#include "engine/sql/functions/Arithmetic.h"
#include "engine/sql/functions/Lift.h"
#include "engine/sql/functions/Typing.h"
#include "engine/sql/plan/ExprTrees.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/types/Coercion.h"
#include "engine/sql/types/Decimal.h"
#include "engine/sql/types/Errors.h"
#include "engine/sql/types/Intervals.h"
#include "engine/sql/types/TimeZone.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace stagelight::sql {
namespace {

/// For a call whose first argument is the time, and whose last is the interval.
std::int64_t timeAfter(const Site &site, std::int64_t time, std::int64_t amount) {
    const std::int64_t unit = site.type(0).is(DataType::Date) ? microsPerDay : 1;
    const std::int64_t start = checkedProduct(time, unit);
    if (site.call.children.back()->type.is(DataType::DayTime)) {
        return floorDivide(checkedSum(start, amount), unit);
    }
    const CivilTime moved = CivilTime::ofMicros(start).plusMonths(checkedWhole(amount, DataType::Int));
    if (!moved.isValid()) {
        raiseOverflow(site.type(0));
    }
    return moved.micros() / unit;
}

Value timesBetween(const Site &site, std::int64_t start, std::int64_t end, std::int64_t step) {
    const bool isTooFine =
        site.type(0).is(DataType::Date) && site.type(2).is(DataType::DayTime) && step % microsPerDay != 0;
    if (step == 0 || isTooFine || (start != end && (start < end) != (step > 0))) {
        fail("IllegalArgumentException", fmt::format("Steps of {} never lead from the start to the end.",
                                                     intervalText(step, site.type(2))));
    }
    std::vector<Value> times;
    for (std::int64_t time = start; step > 0 ? time <= end : time >= end;
         time = timeAfter(site, start, checkedProduct(step, std::ssize(times)))) {
        times.push_back(Value::integer(time));
        checkAllocation(static_cast<double>(times.size() * sizeof(Value)));
    }
    return makeList(std::move(times));
}

ExprPtr movedTime(const ExprPtr &time, const ExprPtr &interval, bool isLater) {
    const bool isDate = time->type.is(DataType::Date);
    if (isDate && interval->type == intervalType(DataType::DayTime, 0, 0)) {
        const ExprPtr days = applied("interval.days", {interval});
        return applied("date_add", {time, isLater ? days : applied("-x", {days})});
    }
    const ExprPtr start =
        isDate && interval->type.is(DataType::YearMonth) ? time : converted(time, DataType::Timestamp);
    const ExprPtr moved = applied(isLater ? "time.later" : "time.earlier", {start, interval});
    return time->type.isTime() ? moved : converted(moved, time->type);
}

/// So many of each unit, added up. There may be fewer counts than units.
ExprPtr intervalOf(std::span<const ExprPtr> counts, std::initializer_list<std::string_view> units) {
    ExprPtr total;
    for (const std::string_view unit : units) {
        const Interval one = parseInterval(fmt::format("1 {}", unit)).value();
        const ExprPtr part = applied("interval.times", {literal(Value::integer(one.amount), one.type),
                                                        counts.empty() ? integerLiteral(0) : counts.front()});
        total = total ? applied("interval.sum", {total, part}) : part;
        counts = counts.subspan(counts.empty() ? 0 : 1);
    }
    return total;
}

template <bool IsLater>
Function movedByCalendar(std::string_view name, std::string_view layout) {
    return definedAs(
        {name, "any, int=0, int=0, int=0, int=0, int=0, int=0, double=0 -> first", "", "", {}, layout},
        [](const Exprs &parts) {
            const std::span<const ExprPtr> counts = std::span(parts).subspan(1);
            const ExprPtr byMonths = movedTime(parts[0], intervalOf(counts, {"year", "month"}), IsLater);
            return converted(
                movedTime(byMonths,
                          intervalOf(counts.subspan(2), {"week", "day", "hour", "minute", "second"}),
                          IsLater),
                parts[0]->type);
        });
}

std::int64_t roundedAmount(long double amount, const DataType &type) {
    if (std::isnan(amount) || std::abs(amount) >= 0x1p63L) {
        raiseOverflow(type);
    }
    return std::llround(amount);
}

void typeScaled(Expr &call) {
    call.type = fullInterval(call.type.kind);
}

void typeIntervalField(Expr &call) {
    const std::string_view unit = call.children[1]->value.asString();
    const std::optional<Interval> one = parseInterval(fmt::format("1 {}", unit));
    if (!one || one->type.kind != call.type.kind || one->amount != smallestUnit(one->type) ||
        one->type.scale < call.type.precision || one->type.scale > call.type.scale) {
        reject(call.span, "INVALID_EXTRACT_FIELD",
               fmt::format("A value of type {} has no such field.", call.type.sqlName()));
    }
    const std::int64_t larger =
        one->type.scale == 0 ? 0 : smallestUnit(intervalType(one->type.kind, 0, one->type.scale - 1));
    call.type =
        unit == "second" ? DataType::decimal(8, 6) : DataType(larger == 0 ? DataType::Int : DataType::Byte);
    call.children = {call.children[0], integerLiteral(unit == "second" ? 1 : one->amount),
                     integerLiteral(larger)};
}

/// Leaves the length, the slide and the offset in microseconds.
void typeTimeWindow(Expr &call) {
    for (std::size_t index = 1; index < call.children.size(); ++index) {
        const Value text = constantArgument(call, index);
        const std::optional<Interval> length =
            text.isString() ? parseInterval(text.asString()) : std::nullopt;
        if (!length || !length->type.is(DataType::DayTime) || (index < 3 && length->amount <= 0)) {
            reject(call.span, "CANNOT_PARSE_INTERVAL",
                   "A window's length has to be a positive time of fixed length, such as '10 minutes'.");
        }
        call.children[index] = integerLiteral(length->amount);
    }
    call.children.resize(std::max<std::size_t>(call.children.size(), 3), call.children[1]);
    call.children.resize(4, integerLiteral(0));
    if (call.children[2]->value.asInteger() > call.children[1]->value.asInteger()) {
        reject(call.span, "DATATYPE_MISMATCH.PARAMETER_CONSTRAINT_VIOLATION",
               "A window cannot slide by more than its length.");
    }
    call.type = DataType::structOf(
        {{"window", DataType::structOf({{"start", DataType::Timestamp}, {"end", DataType::Timestamp}}),
          false}});
}

Value windowsAround(std::int64_t time, std::int64_t length, std::int64_t slide, std::int64_t offset) {
    checkAllocation(static_cast<double>(length) / static_cast<double>(slide) * 4 * sizeof(Value));
    std::vector<Value> windows;
    for (std::int64_t start = floorDivide(checkedSum(time, -offset), slide) * slide + offset;
         checkedSum(start, length) > time; start -= slide) {
        windows.push_back(makeTuple(makeTuple(Value::integer(start), Value::integer(start + length))));
    }
    return makeList(std::move(windows));
}

} // namespace

ExprPtr timeArithmetic(const Expr &call) {
    const bool isSum = call.name == "+";
    const bool isDifference = call.name == "-";
    const bool isTurned = (isSum && !call.children[1]->type.isInterval()) ||
                          (call.name == "*" && call.children[1]->type.isInterval());
    const ExprPtr &left = call.children[isTurned ? 1 : 0];
    const ExprPtr &right = call.children[isTurned ? 0 : 1];
    const auto namesTime = [](const ExprPtr &operand) {
        return operand->type.isTime() || operand->type.is(DataType::String);
    };
    if ((isSum || isDifference) && right->type.isInterval()) {
        return namesTime(left) ? movedTime(left, right, isSum)
                               : applied(isSum ? "interval.sum" : "interval.difference", {left, right});
    }
    if (isDifference && namesTime(left) && namesTime(right) &&
        (left->type.isTime() || right->type.isTime())) {
        return applied("time.between", call.children);
    }
    if (left->type.isInterval() && right->type.isNumeric() && (call.name == "*" || call.name == "/")) {
        return applied(call.name == "*" ? "interval.times" : "interval.over", {left, right});
    }
    return nullptr;
}

FunctionTable intervalFunctions() {
    using Amount = std::int64_t;
    return {
        {"time.later", "any, any -> first", "", "",
         strict([](Site &site, Amount time, Amount amount) { return timeAfter(site, time, amount); }),
         "{} + {}"},
        {"time.earlier", "any, any -> first", "", "", strict([](Site &site, Amount time, Amount amount) {
             return timeAfter(site, time, checkedProduct(amount, -1));
         }),
         "{} - {}"},
        {"time.between", "common, common -> common", "", "", strict([](Site &site, Amount end, Amount start) {
             return checkedProduct(checkedSum(end, -start),
                                   site.type(0).is(DataType::Date) ? microsPerDay : 1);
         }),
         "({} - {})",
         [](Expr &call) {
             call.type = call.type.is(DataType::Date) ? intervalType(DataType::DayTime, 0, 0)
                                                      : fullInterval(DataType::DayTime);
         }},
        {"interval.days", "any -> int", "", "", strict([](Amount micros) { return micros / microsPerDay; }),
         "extractansiintervaldays"},
        {"interval.sum", "common, common -> common", "", "",
         strict([](Amount left, Amount right) { return checkedSum(left, right); }), "({} + {})"},
        {"interval.difference", "common, common -> common", "", "",
         strict([](Amount left, Amount right) { return checkedSum(left, checkedProduct(right, -1)); }),
         "({} - {})"},
        {"interval.times", "any, double -> first", "", "",
         strict([](Site &site, Amount amount, double factor) {
             return roundedAmount(static_cast<long double>(amount) * factor, site.call.type);
         }),
         "({} * {})", typeScaled},
        {"interval.over", "any, double -> first", "", "",
         strict([](Site &site, Amount amount, double divisor) {
             if (divisor == 0) {
                 raise("SparkArithmeticException", "INTERVAL_DIVIDED_BY_ZERO", "Division by zero.");
             }
             return roundedAmount(static_cast<long double>(amount) / divisor, site.call.type);
         }),
         "({} / {})", typeScaled},
        {"interval.field", "any, any -> first", "", "", strict([](Amount amount, Amount unit, Amount larger) {
             return (larger == 0 ? amount : amount % larger) / unit;
         }),
         "", typeIntervalField},
        movedByCalendar<true>("calendar.later", "{} + make_interval({*})"),
        movedByCalendar<false>("calendar.earlier", "{} - make_interval({*})"),
        definedAs(
            {"make_dt_interval", "int=0, int=0, int=0, double=0 -> first",
             "An interval of days, hours, minutes and seconds.", "make_dt_interval(1, 12)"},
            [](const Exprs &counts) { return intervalOf(counts, {"day", "hour", "minute", "second"}); }),
        definedAs({"make_ym_interval", "int=0, int=0 -> first", "An interval of years and months.",
                   "year('2024-02-29' + make_ym_interval(1, 6))"},
                  [](const Exprs &counts) { return intervalOf(counts, {"year", "month"}); }),
        {"from_utc_timestamp", "timestamp, string -> timestamp",
         "What the clocks of a time zone show at this time in UTC.",
         "from_utc_timestamp('2024-02-29 09:05:00', 'Asia/Tokyo')",
         strict([](Site &site, Amount time, const Value &zone) {
             return site.compiled<TimeZone>(zone).localFromUtc(time);
         })},
        {"to_utc_timestamp", "timestamp, string -> timestamp",
         "The time in UTC when the clocks of a time zone show this.",
         "to_utc_timestamp('2024-02-29 09:05:00', 'Asia/Tokyo')",
         strict([](Site &site, Amount time, const Value &zone) {
             return site.compiled<TimeZone>(zone).utcFromLocal(time);
         })},
        {"time.sequence", "common, common, any -> common", "", "",
         strict([](Site &site, Amount start, Amount end, Amount step) {
             return timesBetween(site, start, end, step);
         }),
         "sequence", [](Expr &call) { call.type = DataType::array(call.type, false); }},
        {.names = "window",
         .signature = "timestamp, string, string?, string? -> first",
         .description = "The start and end of each window of time that holds a timestamp: of this length, "
                        "slide and offset.",
         .example = "window('2024-02-29 09:05:00', '10 minutes')",
         .kernel = strict([](Amount time, Amount length, Amount slide, Amount offset) {
             return windowsAround(time, length, slide, offset);
         }),
         .resolve = typeTimeWindow,
         .isGenerator = true},
    };
}

} // namespace stagelight::sql
