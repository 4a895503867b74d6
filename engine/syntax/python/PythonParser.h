#pragma once

#include "engine/syntax/Diagnostic.h"
#include "engine/syntax/SyntaxTree.h"

#include <optional>
#include <string_view>

namespace stagelight {

struct ParseResult {
    ast::Body program; ///< Empty after an error.
    std::optional<Diagnostic> error;
};

/// Parses Python 3.12, stopping at the first error. The text may have a byte order mark and any line ends.
ParseResult parsePython(std::string_view text);

} // namespace stagelight
