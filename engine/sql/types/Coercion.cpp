#include "engine/sql/types/Coercion.h"

#include "engine/sql/types/Intervals.h"

#include <algorithm>

namespace stagelight::sql {
namespace {

DataType widerNumber(const DataType &lesser, const DataType &greater) {
    if (greater.isReal()) {
        return lesser.is(DataType::Float) ? greater : DataType(DataType::Double);
    }
    if (greater.isIntegral()) {
        return greater;
    }
    const DataType other = asDecimal(lesser);
    const int whole = std::max(other.precision - other.scale, greater.precision - greater.scale);
    const int scale = std::min(std::max(other.scale, greater.scale), DataType::mostDigits - whole);
    return DataType::decimal(whole + scale, scale);
}

std::optional<DataType> widerNested(const DataType &left, const DataType &right) {
    if (left.kind != right.kind || left.fields().size() != right.fields().size()) {
        return std::nullopt;
    }
    Schema parts;
    for (const Field &field : left.fields()) {
        const Field &other = right.fields()[parts.size()];
        const std::optional<DataType> type = widerType(field.type, other.type);
        if (!type) {
            return std::nullopt;
        }
        parts.push_back({field.name, *type, field.nullable || other.nullable});
    }
    DataType type = DataType::structOf(std::move(parts));
    type.kind = left.kind;
    return type;
}

} // namespace

std::optional<DataType> widerType(const DataType &left, const DataType &right) {
    const DataType &lesser = right.kind < left.kind ? right : left;
    const DataType &greater = right.kind < left.kind ? left : right;
    if (lesser.is(DataType::Null)) {
        return greater;
    }
    if (greater.isNested()) {
        return widerNested(left, right);
    }
    if (left == right || (greater.isTime() && lesser.kind >= DataType::String)) {
        return greater;
    }
    if (left.kind == right.kind && left.isInterval()) {
        return intervalType(left.kind, std::min(left.precision, right.precision),
                            std::max(left.scale, right.scale));
    }
    if (greater.is(DataType::String)) {
        return !lesser.isNumeric() ? lesser
                                   : DataType(lesser.isIntegral() ? DataType::Long : DataType::Double);
    }
    return lesser.isNumeric() && greater.isNumeric() ? std::optional(widerNumber(lesser, greater))
                                                     : std::nullopt;
}

bool castsImplicitly(const DataType &from, const DataType &to) {
    if (from.is(DataType::Null) || from == to) {
        return true;
    }
    if (from.isNested() || to.isNested()) {
        return from.kind == to.kind &&
               std::ranges::equal(from.fields(), to.fields(), castsImplicitly, &Field::type, &Field::type);
    }
    return from.is(DataType::String) || to.is(DataType::String) || (from.isNumeric() && to.isNumeric()) ||
           (from.isTime() && to.isTime());
}

DataType asDecimal(const DataType &type) {
    switch (type.kind) {
    case DataType::Byte: return DataType::decimal(3, 0);
    case DataType::Short: return DataType::decimal(5, 0);
    case DataType::Int: return DataType::decimal(10, 0);
    case DataType::Long: return DataType::decimal(20, 0);
    default: return type;
    }
}

DataType boundedDecimal(int precision, int scale) {
    constexpr int keptScale = 6;
    if (precision <= DataType::mostDigits) {
        return DataType::decimal(precision, scale);
    }
    return DataType::decimal(DataType::mostDigits, std::max(DataType::mostDigits - (precision - scale),
                                                            std::min(scale, keptScale)));
}

bool isHashable(const DataType &type) {
    return !type.isNested() ||
           (type.is(DataType::Struct) && std::ranges::all_of(type.fields(), isHashable, &Field::type));
}

bool isOrderable(const DataType &type) {
    return !type.isNested() ||
           (!type.is(DataType::Map) && std::ranges::all_of(type.fields(), isOrderable, &Field::type));
}

} // namespace stagelight::sql
