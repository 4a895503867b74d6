#pragma once

#include "engine/syntax/Diagnostic.h"
#include "engine/syntax/SyntaxTree.h"

#include <optional>
#include <set>

namespace stagelight {

/// The predefined function that a cell of SQL is turned into a call of.
constexpr std::string_view sqlCellFunction = "%sql";

/// How running a notebook differs from running a script.
struct NotebookCells {
    /// The statements whose values are printed: each cell's last, if it is a bare expression.
    std::set<Span> shownValues;
    /// Each cell's first statement, before which the figures of the cell above are shown.
    std::set<Span> openings;
    /// The first cell in a language other than the program's and SQL. The program stops there, rather than go
    /// on without it.
    std::optional<Diagnostic> stop;
};

/// Adds a statement for each cell of SQL, and drops those after `stop`. For a text that is no notebook, it
/// finds and changes nothing.
NotebookCells prepareCells(std::string_view text, ast::Body &statements);

} // namespace stagelight
