#pragma once

#include "engine/syntax/ParseResult.h"

#include <string_view>

namespace stagelight {

/// Parses Python 3.12, stopping at the first error. The text may have a byte order mark and any line ends.
ParseResult parsePython(std::string_view text);

} // namespace stagelight
