#include "engine/sql/types/DataType.h"

#include "engine/library/Unicode.h"
#include "engine/sql/types/Errors.h"
#include "engine/sql/types/Intervals.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace stagelight::sql {
namespace {

struct TypeNames {
    std::string_view simple;
    std::string_view full;
    std::string_view other;
};

constexpr std::array<TypeNames, 17> namesByKind{{
    {"void", "void"},
    {"boolean", "boolean"},
    {"tinyint", "byte"},
    {"smallint", "short"},
    {"int", "integer"},
    {"bigint", "long"},
    {"decimal", "numeric", "dec"},
    {"float", "float", "real"},
    {"double", "double"},
    {"string", "string"},
    {"date", "date"},
    {"timestamp", "timestamp", "timestamp_ltz"},
    {},
    {},
    {"array", "array"},
    {"struct", "struct"},
    {"map", "map"},
}};

DataType nestedType(DataType::Kind kind, Schema parts) {
    DataType type(kind);
    type.parts = std::make_shared<const Schema>(std::move(parts));
    return type;
}

std::string spellType(const DataType &type, bool asSql) {
    const Value simple = Value::string(
        type.isInterval() ? "interval " + intervalUnits(type)
                          : std::string(namesByKind[static_cast<std::size_t>(type.kind)].simple));
    const Value cased = asSql ? upperCased(simple) : simple;
    std::string text(cased.asString());
    if (type.is(DataType::Decimal)) {
        return fmt::format("{}({},{})", text, type.precision, type.scale);
    }
    if (!type.isNested()) {
        return text;
    }
    std::vector<std::string> parts;
    for (const Field &field : type.fields()) {
        const std::string label = type.is(DataType::Struct) ? field.name + (asSql ? ": " : ":") : "";
        const bool isRequired = asSql && type.is(DataType::Struct) && !field.nullable;
        parts.push_back(label + spellType(field.type, asSql) + (isRequired ? " NOT NULL" : ""));
    }
    return fmt::format("{}<{}>", text, fmt::join(parts, asSql ? ", " : ","));
}

} // namespace

DataType DataType::decimal(int precision, int scale) {
    if (precision > mostDigits) {
        raise("SparkArithmeticException", "DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION",
              fmt::format("A decimal has at most {} digits, not {}.", mostDigits, precision));
    }
    if (scale < 0 || scale > precision) {
        raise("AnalysisException", "INVALID_DECIMAL_SCALE",
              fmt::format("A decimal of {} digits cannot have {} after the point.", precision, scale));
    }
    DataType type(Decimal);
    type.precision = precision;
    type.scale = scale;
    return type;
}

DataType DataType::array(DataType element, bool containsNull) {
    return nestedType(Array, {{"element", std::move(element), containsNull}});
}

DataType DataType::structOf(Schema fields) {
    return nestedType(Struct, std::move(fields));
}

DataType DataType::map(DataType key, DataType value, bool valueContainsNull) {
    return nestedType(Map, {{"key", std::move(key), false}, {"value", std::move(value), valueContainsNull}});
}

const Schema &DataType::fields() const {
    return *parts;
}

const Field &DataType::element() const {
    return parts->back();
}

const DataType &DataType::key() const {
    return parts->front().type;
}

std::string DataType::simpleString() const {
    return spellType(*this, false);
}

std::string DataType::typeName() const {
    return is(Decimal) || isInterval() ? simpleString()
                                       : std::string(namesByKind[static_cast<std::size_t>(kind)].full);
}

std::string DataType::sqlName() const {
    return spellType(*this, true);
}

bool DataType::operator==(const DataType &other) const {
    const auto sameField = [](const Field &left, const Field &right) {
        return left.type == right.type && sameName(left.name, right.name);
    };
    return kind == other.kind && precision == other.precision && scale == other.scale &&
           (parts == other.parts || std::ranges::equal(*parts, *other.parts, sameField));
}

std::optional<DataType> simpleType(std::string_view name) {
    const std::string folded = foldName(name);
    for (std::size_t index = 0; index < static_cast<std::size_t>(DataType::Array) && !name.empty(); ++index) {
        const TypeNames &names = namesByKind[index];
        if (folded == names.simple || folded == names.full || folded == names.other) {
            const auto kind = static_cast<DataType::Kind>(index);
            return kind == DataType::Decimal ? DataType::decimal(10, 0) : DataType(kind);
        }
    }
    return std::nullopt;
}

bool sameName(std::string_view left, std::string_view right) {
    const auto lower = [](char byte) { return byte >= 'A' && byte <= 'Z' ? byte | 0x20 : byte; };
    const auto [ours, theirs] = std::ranges::mismatch(left, right, {}, lower, lower);
    if (ours == left.end() || theirs == right.end()) {
        return ours == left.end() && theirs == right.end();
    }
    return ((*ours | *theirs) & 0x80) != 0 && foldName(left) == foldName(right);
}

std::string foldName(std::string_view name) {
    const Value folded = lowerCased(Value::string(name));
    return std::string(folded.asString());
}

} // namespace stagelight::sql
