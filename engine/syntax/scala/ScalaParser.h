#pragma once

#include "engine/syntax/ParseResult.h"

#include <string_view>

namespace stagelight {

/// Parses a Scala 2 file or shell script, stopping at the first error. The text may have a byte order mark
/// and any line ends.
ParseResult parseScala(std::string_view text);

} // namespace stagelight
