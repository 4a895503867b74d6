#pragma once

#include "engine/library/time/DatePattern.h"

#include <cstdint>
#include <optional>
#include <string>

/// Dates as days, and timestamps as microseconds, since 1970 in UTC.
namespace stagelight::sql {

/// The forms that a cast from a string takes.
std::optional<std::int64_t> parseDate(std::string_view text);
std::optional<std::int64_t> parseTimestamp(std::string_view text);
std::string formatDate(std::int64_t days);
std::string formatTimestamp(std::int64_t micros);

} // namespace stagelight::sql
