#include "engine/api/NotebookCells.h"

#include "engine/syntax/LineScanner.h"
#include "engine/syntax/Notebook.h"

#include <algorithm>

namespace stagelight {
namespace {

/// What was typed in a cell that is now comments, after its `%sql`.
std::string sqlOfCell(std::string_view cell) {
    std::string script;
    for (const TextLine &line :
         splitLines(cell.substr(cell.find("%sql") == cell.npos ? cell.size() : cell.find("%sql") + 4))) {
        std::string_view typed = line.text;
        for (const std::string_view prefix : {"#", "//", " MAGIC"}) {
            typed.remove_prefix(!script.empty() && typed.starts_with(prefix) ? prefix.size() : 0);
        }
        script.append(typed) += '\n';
    }
    return script;
}

ast::Statement sqlStatement(std::string_view text, Span span) {
    const auto expression = [&](auto node) {
        return std::make_unique<ast::Expression>(span, span, std::move(node));
    };
    ast::Call call{.callee = expression(ast::Name{std::string(sqlCellFunction)}), .parentheses = span};
    call.arguments.push_back(
        {.span = span,
         .value = expression(ast::StringLiteral{sqlOfCell(text.substr(span.begin, span.size()))})});
    return {span, span, ast::ExpressionStatement{expression(std::move(call))}};
}

} // namespace

NotebookCells prepareCells(std::string_view text, ast::Body &statements) {
    NotebookCells found;
    const auto firstFrom = [&](std::uint32_t offset) {
        return std::ranges::partition_point(
            statements, [&](const ast::Statement &each) { return each.span.begin < offset; });
    };
    for (const NotebookCell &cell : cellsOf(text)) {
        const auto next = firstFrom(cell.span.begin);
        if (cell.language == "sql" &&
            (next == statements.begin() || (next - 1)->span.end <= cell.span.begin)) {
            statements.insert(next, sqlStatement(text, cell.span));
            continue;
        }
        if (cell.kind == NotebookCell::Kind::Foreign) {
            found.stop = Diagnostic{.kind = Diagnostic::Kind::Unsupported,
                                    .span = cell.span,
                                    .message = "a notebook cell of %" + cell.language,
                                    .hint = "The cells before it have run. Delete this one to run the rest."};
            statements.erase(firstFrom(cell.span.begin), statements.end());
            break;
        }
        const auto end = firstFrom(cell.span.end);
        if (end != next) {
            found.openings.insert(next->header);
        }
        if (end != next && !cell.hidesValue && (end - 1)->as<ast::ExpressionStatement>()) {
            found.shownValues.insert((end - 1)->header);
        }
    }
    return found;
}

} // namespace stagelight
