#include "engine/sql/types/Intervals.h"

#include "engine/library/time/CivilTime.h"
#include "engine/sql/types/Coercion.h"
#include "engine/sql/types/Decimal.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <sstream>

namespace stagelight::sql {
namespace {

struct IntervalUnit {
    std::string_view name;
    std::int64_t length = 0;
    DataType::Kind kind = DataType::DayTime;
    int number = 0;
    std::string_view separator; ///< From the unit before it.
};

/// Those that types are made of come first, in their order.
constexpr auto intervalUnitTable = std::to_array<IntervalUnit>({
    {"day", microsPerDay, DataType::DayTime, 0},
    {"hour", 3600 * microsPerSecond, DataType::DayTime, 1, " "},
    {"minute", 60 * microsPerSecond, DataType::DayTime, 2, ":"},
    {"second", microsPerSecond, DataType::DayTime, 3, ":"},
    {"year", 12, DataType::YearMonth, 0},
    {"month", 1, DataType::YearMonth, 1, "-"},
    {"week", 7 * microsPerDay, DataType::DayTime, 0},
    {"millisecond", 1000, DataType::DayTime, 3},
    {"microsecond", 1, DataType::DayTime, 3},
});

std::span<const IntervalUnit> unitsOf(const DataType &type) {
    return std::span(intervalUnitTable)
        .subspan((type.is(DataType::YearMonth) ? 4 : 0) + type.precision, type.scale - type.precision + 1);
}

} // namespace

DataType intervalType(DataType::Kind kind, int firstUnit, int lastUnit) {
    DataType type(kind);
    type.precision = firstUnit;
    type.scale = lastUnit;
    return type;
}

DataType fullInterval(DataType::Kind kind) {
    return intervalType(kind, 0, kind == DataType::DayTime ? 3 : 1);
}

std::string intervalUnits(const DataType &type) {
    const std::span<const IntervalUnit> units = unitsOf(type);
    return units.size() == 1 ? std::string(units.front().name)
                             : fmt::format("{} to {}", units.front().name, units.back().name);
}

std::int64_t smallestUnit(const DataType &type) {
    return unitsOf(type).back().length;
}

std::string intervalText(std::int64_t amount, const DataType &type) {
    std::uint64_t rest = amount < 0 ? 0 - static_cast<std::uint64_t>(amount) : amount;
    std::string text;
    for (const IntervalUnit &unit : unitsOf(type)) {
        text += fmt::format("{}{:0{}}", text.empty() ? "" : unit.separator, rest / unit.length,
                            unit.kind == DataType::DayTime && unit.number > 0 ? 2 : 1);
        rest %= unit.length;
    }
    if (rest > 0 && smallestUnit(type) == microsPerSecond) {
        text += fmt::format(".{:06}", rest);
        text.erase(text.find_last_not_of('0') + 1);
    }
    return fmt::format("INTERVAL '{}{}' {}", amount < 0 ? "-" : "", text,
                       type.sqlName().substr(std::string_view("INTERVAL ").size()));
}

std::optional<Interval> parseInterval(std::string_view text) {
    std::istringstream words(foldName(text));
    Value total = Value::integer(0);
    std::optional<DataType> type = DataType();
    for (std::string count; type && words >> count;) {
        std::string name;
        words >> name;
        const auto unit =
            std::ranges::find(intervalUnitTable, name.substr(0, name.size() - (name.ends_with('s') ? 1 : 0)),
                              &IntervalUnit::name);
        const std::optional<decimal::Scaled> number = decimal::parse(count);
        if (unit == intervalUnitTable.end() || !number || (number->scale != 0 && unit->name != "second")) {
            return std::nullopt;
        }
        total = decimal::add(total,
                             decimal::rescale(decimal::multiply(number->digits, Value::integer(unit->length)),
                                              number->scale, 0));
        type = widerType(*type, intervalType(unit->kind, unit->number, unit->number));
    }
    return type && type->isInterval() && total.isInteger() ? std::optional(Interval{total.asInteger(), *type})
                                                           : std::nullopt;
}

} // namespace stagelight::sql
