#include "engine/sql/types/Cast.h"

#include "engine/library/NumberText.h"
#include "engine/library/scala/Scala.h"
#include "engine/library/time/Scanning.h"
#include "engine/sql/types/Dates.h"
#include "engine/sql/types/Decimal.h"
#include "engine/sql/types/Errors.h"
#include "engine/sql/types/Intervals.h"
#include "engine/value/Dict.h"
#include "engine/value/ProgramError.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace stagelight::sql {
namespace {

// The conversions below give Unbound where the value does not fit.

Value wholeIfAny(std::optional<std::int64_t> number) {
    return number ? Value::integer(*number) : Value();
}

Value fittedWhole(const Value &number, const DataType &to) {
    return number.isInteger() && fitsType(number.asInteger(), to) ? number : Value();
}

Value fittedDecimal(const decimal::Scaled &number, const DataType &to) {
    const Value digits = decimal::rescale(number.digits, number.scale, to.scale);
    return decimal::countDigits(digits) <= to.precision ? digits : Value();
}

Value realOfType(double number, const DataType &to) {
    return to.is(DataType::Float) ? Value::float32(static_cast<float>(number)) : Value::real(number);
}

Value booleanFromText(std::string_view text) {
    const std::string word = foldName(text);
    const auto isOneOf = [&](std::initializer_list<std::string_view> words) {
        return std::ranges::find(words, word) != words.end();
    };
    if (isOneOf({"t", "true", "y", "yes", "1"})) {
        return Value::boolean(true);
    }
    return isOneOf({"f", "false", "n", "no", "0"}) ? Value::boolean(false) : Value();
}

Value realFromText(std::string_view text, const DataType &to) {
    // Spark also takes inf, infinity and nan in any case.
    const std::optional<double> plain = parseDouble(text);
    const std::optional<double> number = plain ? plain : parseJavaDouble(text);
    return number ? realOfType(*number, to) : Value();
}

Value convertText(std::string_view padded, const DataType &to) {
    const std::string_view text = trimBlanks(padded);
    switch (to.kind) {
    case DataType::Boolean: return booleanFromText(text);
    case DataType::Float:
    case DataType::Double: return realFromText(text, to);
    case DataType::Date: return wholeIfAny(parseDate(text));
    case DataType::Timestamp: return wholeIfAny(parseTimestamp(text));
    case DataType::Decimal: {
        const std::optional<decimal::Scaled> number = decimal::parse(text);
        return number ? fittedDecimal(*number, to) : Value();
    }
    default: return fittedWhole(wholeIfAny(parseInt64(text)), to);
    }
}

Value convertReal(double number, const DataType &to) {
    if (to.is(DataType::Boolean)) {
        return Value::boolean(number != 0);
    }
    if (to.isReal()) {
        return realOfType(number, to);
    }
    if (to.is(DataType::Decimal)) {
        return std::isfinite(number) ? fittedDecimal(decimal::ofDouble(number), to) : Value::none();
    }
    const double whole = to.is(DataType::Timestamp) ? number * microsPerSecond : number;
    return whole >= -0x1p63 && whole < 0x1p63
               ? fittedWhole(Value::integer(static_cast<std::int64_t>(whole)), to)
               : Value();
}

/// Booleans, whole numbers, decimals and timestamps are all digits with a scale.
Value convertExact(const Value &digits, const DataType &from, const DataType &to) {
    constexpr int secondScale = 6;
    const bool isTime = from.is(DataType::Timestamp);
    const int scale = isTime ? secondScale : from.scale;
    switch (to.kind) {
    case DataType::Boolean: return Value::boolean(digits.isString() || digits.asInteger() != 0);
    case DataType::Float:
    case DataType::Double:
        return realOfType(
            scale == 0 && digits.isInteger() ? digits.asNumber() : decimal::toDouble(digits, scale), to);
    case DataType::Decimal: return fittedDecimal({digits, scale}, to);
    case DataType::Date: return Value::integer(floorDivide(digits.asInteger(), microsPerDay));
    default:
        return fittedWhole(decimal::rescale(digits, scale, to.is(DataType::Timestamp) ? secondScale : 0,
                                            isTime ? decimal::Rounding::Floor : decimal::Rounding::Down),
                           to);
    }
}

/// As a number, an interval counts its last unit.
Value convertInterval(const Value &value, const DataType &from, const DataType &to) {
    if (!from.isInterval()) {
        return fittedWhole(decimal::multiply(value, Value::integer(smallestUnit(to))), to);
    }
    const std::int64_t amount = value.asInteger();
    if (!to.isInterval()) {
        return fittedWhole(Value::integer(amount / smallestUnit(from)), to);
    }
    return Value::integer(amount - (smallestUnit(to) == microsPerSecond ? 0 : amount % smallestUnit(to)));
}

using CastPart = Value (*)(const Value &, const DataType &, const DataType &);

Value convertNested(const Value &value, const DataType &from, const DataType &to, CastPart castPart) {
    if (from.is(DataType::Map)) {
        Ref<Dict> map = make<Dict>();
        for (const KeyTable::Entry &entry : value.as<Dict>().table()) {
            map->table()[castPart(entry.key, from.key(), to.key())] =
                castPart(entry.value, from.element().type, to.element().type);
        }
        return map;
    }
    std::vector<Value> items;
    for (const Value &item : itemsOf(value)) {
        const std::size_t part = from.is(DataType::Array) ? 0 : items.size();
        items.push_back(castPart(item, from.fields()[part].type, to.fields()[part].type));
    }
    return from.is(DataType::Array) ? makeList(std::move(items)) : Tuple::of(items);
}

Value convertValue(const Value &value, const DataType &from, const DataType &to, CastPart castPart) {
    if (value.isNone() || (from.kind == to.kind && !from.parts && from == to)) {
        return value;
    }
    if (to.is(DataType::String)) {
        return Value::string(toText(value, from));
    }
    if (from.isInterval() || to.isInterval()) {
        return convertInterval(value, from, to);
    }
    switch (from.kind) {
    case DataType::String: return convertText(value.asString(), to);
    case DataType::Float:
    case DataType::Double: return convertReal(value.asReal(), to);
    case DataType::Boolean: return convertExact(Value::integer(value.asInteger()), from, to);
    case DataType::Date: return fittedWhole(decimal::multiply(value, Value::integer(microsPerDay)), to);
    default:
        return from.isNested() ? convertNested(value, from, to, castPart) : convertExact(value, from, to);
    }
}

[[noreturn]] void raiseCastFailure(const Value &value, const DataType &from, const DataType &to) {
    const std::string subject = fmt::format("The {} value {}", from.sqlName(), toSqlLiteral(value, from));
    std::string hint = "Clean the data first, or use try_cast to get NULL for such values.";
    const bool isText = from.is(DataType::String);
    if (to.is(DataType::Decimal) && (!isText || decimal::parse(trimBlanks(value.asString())))) {
        raise("SparkArithmeticException", "NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION",
              fmt::format("{} has too many digits for {}.", subject, to.sqlName()), std::move(hint));
    }
    if (isText) {
        raise(to.isNumeric()             ? "SparkNumberFormatException"
              : to.is(DataType::Boolean) ? "SparkRuntimeException"
                                         : "SparkDateTimeException",
              "CAST_INVALID_INPUT", fmt::format("{} is not a valid {}.", subject, to.sqlName()),
              std::move(hint));
    }
    raise("SparkArithmeticException", "CAST_OVERFLOW",
          fmt::format("{} does not fit {}.", subject, to.sqlName()), std::move(hint));
}

std::string nestedText(const Value &value, const DataType &type, std::string_view null) {
    std::string text;
    std::size_t parts = 0;
    const auto add = [&](const std::string &part) {
        checkAllocation(static_cast<double>(text.append(parts++ == 0 ? "" : ", ").append(part).size()));
    };
    if (type.is(DataType::Map)) {
        for (const KeyTable::Entry &entry : value.as<Dict>().table()) {
            add(toText(entry.key, type.key(), null) + " -> " +
                toText(entry.value, type.element().type, null));
        }
    } else {
        for (const Value &item : itemsOf(value)) {
            add(toText(item, type.fields()[type.is(DataType::Array) ? 0 : parts].type, null));
        }
    }
    return fmt::format(fmt::runtime(type.is(DataType::Array) ? "[{}]" : "{{{}}}"), text);
}

} // namespace

bool canCast(const DataType &from, const DataType &to) {
    if (from.is(DataType::Null) || to.is(DataType::String)) {
        return true;
    }
    if (from.isNested() || to.isNested()) {
        return from.kind == to.kind &&
               std::ranges::equal(from.fields(), to.fields(), canCast, &Field::type, &Field::type);
    }
    if (from.isInterval() || to.isInterval()) {
        return from.kind == to.kind || from.isIntegral() || to.isIntegral();
    }
    const auto bothAre = [&](auto test) { return test(from) && test(to); };
    const auto numberOr = [](DataType::Kind other) {
        return [other](const DataType &type) { return type.isNumeric() || type.is(other); };
    };
    return (from.is(DataType::String) && !to.is(DataType::Null)) || bothAre(numberOr(DataType::Boolean)) ||
           bothAre(numberOr(DataType::Timestamp)) ||
           bothAre([](const DataType &type) { return type.isTime(); });
}

Value castValue(const Value &value, const DataType &from, const DataType &to) {
    Value result = convertValue(value, from, to, castValue);
    if (!result.isBound()) {
        raiseCastFailure(value, from, to);
    }
    return result;
}

Value tryCastValue(const Value &value, const DataType &from, const DataType &to) {
    const Value result = convertValue(value, from, to, tryCastValue);
    return result.isBound() ? result : Value::none();
}

std::string toText(const Value &value, const DataType &type, std::string_view null) {
    if (value.isNone()) {
        return std::string(null);
    }
    switch (type.kind) {
    case DataType::Boolean: return value.asBool() ? "true" : "false";
    case DataType::Decimal: return decimal::text(value, type.scale);
    case DataType::Float:
        // The double with the same shortest digits prints as the float does.
        return javaDoubleText(parseDouble(fmt::format("{}", static_cast<float>(value.asReal()))).value());
    case DataType::Double: return javaDoubleText(value.asReal());
    case DataType::String: return std::string(value.asString());
    case DataType::Date: return formatDate(value.asInteger());
    case DataType::Timestamp: return formatTimestamp(value.asInteger());
    case DataType::DayTime:
    case DataType::YearMonth: return intervalText(value.asInteger(), type);
    default: return type.isNested() ? nestedText(value, type, null) : std::to_string(value.asInteger());
    }
}

std::string toSqlLiteral(const Value &value, const DataType &type) {
    std::string text = toText(value, type, "NULL");
    switch (value.isNone() ? DataType::Null : type.kind) {
    case DataType::String: return "'" + text + "'";
    case DataType::Date:
    case DataType::Timestamp: return fmt::format("{} '{}'", type.sqlName(), text);
    default: return text;
    }
}

} // namespace stagelight::sql
