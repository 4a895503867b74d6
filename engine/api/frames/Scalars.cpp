#include "engine/api/frames/Scalars.h"

#include "engine/api/frames/DataTypes.h"
#include "engine/api/frames/FrameObjects.h"
#include "engine/eval/Attributes.h"
#include "engine/library/python/modules/DateTimes.h"
#include "engine/library/scala/Scala.h"
#include "engine/sql/types/Cast.h"
#include "engine/sql/types/Dates.h"
#include "engine/sql/types/Errors.h"
#include "engine/sql/types/Intervals.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::frames {
namespace {

using sql::DataType;

Value libraryClass(std::string_view module, std::string_view name) {
    const Runtime &runtime = Runtime::current();
    return getAttribute(runtime.language, runtime.settings.importModule(module), Value::string(name));
}

Value pythonTime(const Value &held, bool isDate) {
    const CivilTime time =
        isDate ? CivilTime::ofDays(held.asInteger()) : CivilTime::ofMicros(held.asInteger());
    std::array<Value, 7> parts;
    std::ranges::transform(
        std::array{time.year, time.month, time.day, time.hour, time.minute, time.second, time.microsecond},
        parts.begin(), Value::integer);
    return callValue(libraryClass("datetime", isDate ? "date" : "datetime"),
                     {std::span(parts).first(isDate ? 3 : 7)});
}

Value scalaTime(const Value &held, const DataType &type, std::string_view className) {
    std::string text = sql::toText(held, type);
    if (!className.starts_with("Local")) {
        return scalaCall(libraryClass("java.sql", type.is(DataType::Date) ? "Date" : "Timestamp"), "valueOf",
                         Value::string(text));
    }
    std::ranges::replace(text, ' ', 'T');
    return scalaCall(libraryClass("java.time", className), "parse", Value::string(text));
}

/// What the JVM makes of a Python value that should have been a string.
std::string jvmText(const Value &value) {
    if (value.is(Kind::List)) {
        const NestingGuard guard;
        std::vector<std::string> items(itemsOf(value).size());
        std::ranges::transform(itemsOf(value), items.begin(), jvmText);
        return fmt::format("[{}]", fmt::join(items, ", "));
    }
    return value.isNone()   ? "null"
           : value.isReal() ? sql::toText(value, DataType::Double)
                            : toOptionText(value);
}

} // namespace

std::optional<DataType> scalarTypeOf(const Value &value) {
    switch (value.kind()) {
    case Kind::None: return DataType::Null;
    case Kind::Bool: return DataType::Boolean;
    case Kind::Int: return DataType::Long;
    case Kind::Int32: return DataType::Int;
    case Kind::Float: return DataType::Double;
    case Kind::Float32: return DataType::Float;
    case Kind::String: return DataType::String;
    default: break;
    }
    const std::string_view full = Runtime::current().language.typeOf(value).name();
    const std::string_view name = full.substr(full.rfind('.') + 1);
    if (!value.isObject() ||
        (value.is(Kind::Tuple) && !(value.object().type() && value.object().type()->isImmortal()))) {
        return std::nullopt;
    }
    if (name == "date" || name == "Date" || name == "LocalDate") {
        return DataType::Date;
    }
    if (name == "BigInt") {
        return DataType::decimal(DataType::mostDigits, 0);
    }
    if (name == "timedelta") {
        return sql::fullInterval(DataType::DayTime);
    }
    if (name == "datetime" || name == "Timestamp" || name == "LocalDateTime") {
        return DataType::Timestamp;
    }
    return name == "Decimal" || name == "BigDecimal"
               ? std::optional(DataType::decimal(DataType::mostDigits, 18))
               : std::nullopt;
}

Value scalarFor(const Value &held, const DataType &type, std::string_view className) {
    switch (type.kind) {
    case DataType::Byte:
    case DataType::Short:
    case DataType::Int: return Binding::current().dialect.smallInteger(static_cast<int>(held.asInteger()));
    case DataType::Float: return isPython() ? Value::real(held.asReal()) : held;
    case DataType::Decimal: {
        const Value digits = Value::string(sql::toText(held, type));
        return isPython() ? callWith(libraryClass("decimal", "Decimal"), digits)
                          : scalaCall(scala().builtin(className == "BigInt" ? className : "BigDecimal"),
                                      "apply", digits);
    }
    case DataType::Date:
    case DataType::Timestamp:
        return isPython() ? pythonTime(held, type.is(DataType::Date)) : scalaTime(held, type, className);
    case DataType::DayTime:
    case DataType::YearMonth:
        if (!isPython() || type.is(DataType::YearMonth)) {
            unsupported("an interval of this kind as a value of the program's",
                        "Cast the column to a number or a string first.");
        }
        return py::makeTimeDelta(held.asInteger());
    default: return held;
    }
}

Value heldScalar(const Value &value, const DataType &type, bool isLenient) {
    if (type.is(DataType::String) && !value.isString() && isPython()) {
        return Value::string(isLenient ? jvmText(value) : toOptionText(value));
    }
    const std::optional<DataType> own = scalarTypeOf(value);
    if (!own) {
        return {};
    }
    if (type.isIntegral() && own->isIntegral()) {
        const std::int64_t number = value.asInteger();
        return sql::fitsType(number, type) ? Value::integer(number)
               : isLenient                 ? Value::integer(static_cast<std::int32_t>(number))
                                           : Value();
    }
    // Scala would have widened a whole number before it got here.
    if (type.isReal() && (own->isReal() || (own->isIntegral() && !isPython()))) {
        return type.is(DataType::Float) ? Value::float32(static_cast<float>(value.asNumber()))
                                        : Value::real(value.asNumber());
    }
    if (own->kind != type.kind && !(type.is(DataType::Date) && own->is(DataType::Timestamp))) {
        return {};
    }
    if (type.isInterval()) {
        return Value::integer(value.as<py::Temporal>().micros);
    }
    return type.isTime() || type.is(DataType::Decimal)
               ? sql::castValue(Value::string(Runtime::current().language.toText(value)), DataType::String,
                                type)
               : value;
}

void failOnValue(const Value &value, const sql::Field &field) {
    const Language &language = Runtime::current().language;
    if (!isPython() && field.type.is(DataType::Null)) {
        unsupported("a column whose first values are all null, None or empty",
                    "Say what it holds: use a case class, or a type as in map[(String, Option[Int])](...).");
    }
    if (!isPython()) {
        sql::raise("SparkRuntimeException", "INVALID_EXTERNAL_TYPE",
                   fmt::format("The external type {} is not valid for the type \"{}\" at the field {}.",
                               language.typeOf(value).name(), field.type.sqlName(), field.name));
    }
    if (field.type.isIntegral() && value.is(Kind::Int)) {
        sql::raise("PySparkValueError", "VALUE_OUT_OF_BOUNDS",
                   fmt::format("field {}: {} is out of the range of {}.", field.name, value.asInteger(),
                               typeRepr(field.type)));
    }
    sql::raise("PySparkTypeError", "FIELD_DATA_TYPE_UNACCEPTABLE_WITH_NAME",
               fmt::format("field {}: {} can not accept object {} in type <class '{}'>.", field.name,
                           typeRepr(field.type), language.toRepr(value), language.typeOf(value).name()),
               "Spark converts nothing here: write 1.0 for a double, and turn text into numbers first.");
}

} // namespace stagelight::frames
