#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace stagelight::sql {

struct Field;
using Schema = std::vector<Field>;

/// The type of a column. A null of any type is Value::none(); otherwise a Value holds
///
///     Boolean                  Value::boolean
///     Byte, Short, Int, Long   Value::integer, for all four
///     Float, Double            Value::float32 and Value::real
///     Decimal                  the digits without the point: Value::integer if they fit, else a string
///     String                   Value::string
///     Date, Timestamp          Value::integer: days and microseconds since 1970, in UTC
///     DayTime, YearMonth       Value::integer: the microseconds or months of an interval
///     Array, Struct, Map       a List, a Tuple and a Dict, without flavour or shape
///
/// A row is a plain Tuple of such values.
struct DataType {
    /// Numbers are in the order in which they widen.
    enum class Kind : std::uint8_t {
        Null,
        Boolean,
        Byte,
        Short,
        Int,
        Long,
        Decimal,
        Float,
        Double,
        String,
        Date,
        Timestamp,
        DayTime,
        YearMonth,
        Array,
        Struct,
        Map,
    };
    using enum Kind;
    static constexpr int mostDigits = 38;

    DataType(Kind kind = Null) : kind(kind) {}
    static DataType decimal(int precision, int scale);
    static DataType array(DataType element, bool containsNull = true);
    static DataType structOf(Schema fields);
    static DataType map(DataType key, DataType value, bool valueContainsNull = true);

    bool is(Kind other) const { return kind == other; }
    bool isIntegral() const { return kind >= Byte && kind <= Long; }
    bool isReal() const { return kind == Float || kind == Double; }
    bool isNumeric() const { return kind >= Byte && kind <= Double; }
    bool isTime() const { return kind == Date || kind == Timestamp; }
    bool isInterval() const { return kind == DayTime || kind == YearMonth; }
    bool isNested() const { return kind >= Array; }

    /// A struct's fields; an array's "element"; a map's "key" and "value".
    const Schema &fields() const;
    /// An array's element, or a map's value.
    const Field &element() const;
    const DataType &key() const;

    /// "bigint", "array<string>": as dtypes has it.
    std::string simpleString() const;
    /// "long", "array": as printSchema has it.
    std::string typeName() const;
    /// "BIGINT", "ARRAY<STRING>": as messages and column names have it.
    std::string sqlName() const;
    /// Leaves nullability and the case of field names aside.
    bool operator==(const DataType &other) const;

    Kind kind;
    /// For an interval, its first and last unit: see Intervals.h.
    int precision = 0;
    int scale = 0;
    std::shared_ptr<const Schema> parts;
};

struct Field {
    std::string name;
    DataType type;
    bool nullable = true;
};

/// Whether a whole number is within the range of this integral type.
inline bool fitsType(std::int64_t number, const DataType &type) {
    const int unused = type.is(DataType::Int)     ? 32
                       : type.is(DataType::Short) ? 48
                       : type.is(DataType::Byte)  ? 56
                                                  : 0;
    return (number << unused) >> unused == number;
}

/// A type without parameters by any of its names in SQL, in any case: "INTEGER", "long", "real".
std::optional<DataType> simpleType(std::string_view name);

/// Names are the same whatever their case.
bool sameName(std::string_view left, std::string_view right);
std::string foldName(std::string_view name);

} // namespace stagelight::sql
