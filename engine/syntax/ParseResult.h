#pragma once

#include "engine/syntax/Diagnostic.h"
#include "engine/syntax/SyntaxTree.h"

#include <optional>

namespace stagelight {

/// What a parser makes of a text.
struct ParseResult {
    ast::Body program; ///< Empty after an error.
    std::optional<Diagnostic> error;
};

} // namespace stagelight
