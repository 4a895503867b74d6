#pragma once

#include "engine/trace/Table.h"

#include <string>

namespace stagelight::trace {

/// The table as a file for spreadsheets: UTF-8 with a byte order mark, CRLF, and a header if any column has a
/// name. Text that would be read as a formula gets an apostrophe in front; numbers never do.
std::string toCsv(const Table &table);

/// As many as a spreadsheet holds under a header.
constexpr std::int64_t mostCsvRows = 1'048'575;
/// A setting of a run: the id of the one action whose result is kept up to that many rows.
constexpr auto wholeResultKey = "spark.stagelight.wholeResult";

} // namespace stagelight::trace
