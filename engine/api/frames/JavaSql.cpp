#include "engine/api/frames/JavaSql.h"

#include "engine/api/frames/Scalars.h"
#include "engine/library/scala/Library.h"
#include "engine/sql/types/Dates.h"

#include <algorithm>

namespace stagelight::frames {
namespace {

const Type &sqlTimeType(bool isDate);

/// Each is a tuple of its microseconds, so that it compares, hashes and goes to tasks as one.
Value sqlTime(bool isDate, std::int64_t micros) {
    return Tuple::of(std::array{Value::integer(micros)}, &sqlTimeType(isDate));
}

bool isSqlDate(const Value &time) {
    return &scala().typeOf(time) == &sqlTimeType(true);
}

std::int64_t microsOf(const Value &time) {
    if (!isSqlDate(time) && &scala().typeOf(time) != &sqlTimeType(false)) {
        failToCompile("type mismatch: found " + scala().typeOf(time).name() + ", required Date");
    }
    return itemsOf(time)[0].asInteger();
}

Value compareTimes(Call &call) {
    return Value::int32(
        static_cast<int>(std::clamp<std::int64_t>(microsOf(call[0]) - microsOf(call[1]), -1, 1)));
}

Value sqlTimeText(Call &call) {
    const std::string text = sql::formatTimestamp(microsOf(call[0]));
    const bool hasFraction = text.find('.') != std::string::npos;
    return Value::string(isSqlDate(call[0]) ? text.substr(0, text.find(' '))
                         : hasFraction      ? text
                                            : text + ".0");
}

Value asLocalTime(Call &call) {
    const std::int64_t micros = microsOf(call[0]);
    return isSqlDate(call[0]) ? scalarFor(Value::integer(floorDivide(micros, microsPerDay)),
                                          sql::DataType::Date, "LocalDate")
                              : scalarFor(Value::integer(micros), sql::DataType::Timestamp, "LocalDateTime");
}

Value parseSqlTime(Call &call) {
    const std::optional<std::int64_t> micros = sql::parseTimestamp(scala().toText(call[0]));
    if (!micros) {
        scalalib::throwJava("IllegalArgumentException",
                            "The format must be yyyy-mm-dd, or yyyy-mm-dd hh:mm:ss");
    }
    return sqlTime(call.native.owner == &sqlTimeType(true), *micros);
}

template <bool IsDate>
Value sqlTimeOfMillis(Call &call) {
    constexpr std::int64_t furthest = INT64_MAX / 4000;
    return sqlTime(IsDate, std::clamp(call.integer(0), -furthest, furthest) * 1000);
}

const Type &defineSqlTime(bool isDate) {
    using scalalib::method;
    Type &type = scalalib::libraryType(
        isDate ? "Date" : "Timestamp",
        {
            method("toString", "", sqlTimeText),
            method("getTime", "",
                   [](Call &call) { return Value::integer(floorDivide(microsOf(call[0]), 1000)); }),
            method("before", "other",
                   [](Call &call) { return Value::boolean(microsOf(call[0]) < microsOf(call[1])); }),
            method("after", "other",
                   [](Call &call) { return Value::boolean(microsOf(call[0]) > microsOf(call[1])); }),
            method("compareTo", "other", compareTimes),
            method("compare", "other", compareTimes),
            method(isDate ? "toLocalDate" : "toLocalDateTime", "", asLocalTime),
            {.name = "valueOf",
             .parameters = "text",
             .invoke = parseSqlTime,
             .role = NativeSpec::Role::Static},
        },
        "getYear getMonth getDate getDay getHours getMinutes getSeconds getNanos setTime toInstant from");
    scalalib::setConstructor(type, "time", isDate ? sqlTimeOfMillis<true> : sqlTimeOfMillis<false>);
    return type;
}

const Type &sqlTimeType(bool isDate) {
    static const Type &date = defineSqlTime(true);
    static const Type &timestamp = defineSqlTime(false);
    return isDate ? date : timestamp;
}

} // namespace

void addJavaSql(Module &package) {
    package.add("Date", Value(sqlTimeType(true)));
    package.add("Timestamp", Value(sqlTimeType(false)));
}

} // namespace stagelight::frames
