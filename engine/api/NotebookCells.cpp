#include "engine/api/NotebookCells.h"

#include "engine/syntax/Notebook.h"

#include <algorithm>

namespace stagelight {

NotebookCells prepareCells(std::string_view text, ast::Body &statements) {
    NotebookCells found;
    const auto firstFrom = [&](std::uint32_t offset) {
        return std::ranges::partition_point(
            statements, [&](const ast::Statement &each) { return each.span.begin < offset; });
    };
    for (const NotebookCell &cell : cellsOf(text)) {
        if (cell.kind == NotebookCell::Kind::Foreign) {
            found.stop = Diagnostic{.kind = Diagnostic::Kind::Unsupported,
                                    .span = cell.span,
                                    .message = "a notebook cell of %" + cell.language,
                                    .hint = "The cells before it have run. Delete this one to run the rest."};
            statements.erase(firstFrom(cell.span.begin), statements.end());
            break;
        }
        const auto end = firstFrom(cell.span.end);
        if (end != firstFrom(cell.span.begin) && !cell.hidesValue &&
            (end - 1)->as<ast::ExpressionStatement>()) {
            found.shownValues.insert((end - 1)->header);
        }
    }
    return found;
}

} // namespace stagelight
