#pragma once

#include "engine/trace/Table.h"

#include <string>

namespace stagelight::trace {

/// The table as a file for spreadsheets: UTF-8 with a byte order mark, CRLF, and a header if any column has a
/// name. Text that would be read as a formula gets an apostrophe in front; numbers never do.
std::string toCsv(const Table &table);

} // namespace stagelight::trace
