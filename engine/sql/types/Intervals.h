#pragma once

#include "engine/sql/types/DataType.h"

/// Lengths of time. The units of a DayTime are day, hour, minute and second, and those of a YearMonth year
/// and month, each numbered from 0.
namespace stagelight::sql {

DataType intervalType(DataType::Kind kind, int firstUnit, int lastUnit);
/// From days to seconds, or from years to months.
DataType fullInterval(DataType::Kind kind);
/// "day to second"
std::string intervalUnits(const DataType &type);
/// The microseconds or months in the type's last unit.
std::int64_t smallestUnit(const DataType &type);
/// "INTERVAL '1 02' DAY TO HOUR"
std::string intervalText(std::int64_t amount, const DataType &type);

struct Interval {
    std::int64_t amount = 0;
    DataType type;
};
/// From numbers and units in turn: "1 day 2 hours". Nothing if it is not that, or mixes months with days.
std::optional<Interval> parseInterval(std::string_view text);

} // namespace stagelight::sql
