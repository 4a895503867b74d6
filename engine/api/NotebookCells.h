#pragma once

#include "engine/syntax/Diagnostic.h"
#include "engine/syntax/SyntaxTree.h"

#include <optional>
#include <set>

namespace stagelight {

/// How running a notebook differs from running a script.
struct NotebookCells {
    /// The statements whose values are printed: each cell's last, if it is a bare expression.
    std::set<Span> shownValues;
    /// The first cell in another language. The program stops there, rather than go on without it.
    std::optional<Diagnostic> stop;
};

/// Drops the statements after `stop`. For a text that is no notebook, it finds and changes nothing.
NotebookCells prepareCells(std::string_view text, ast::Body &statements);

} // namespace stagelight
