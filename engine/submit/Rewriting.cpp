#include "engine/submit/Rewriting.h"

#include "engine/api/NotebookCells.h"
#include "engine/pipeline/Spelling.h"
#include "engine/sql/parser/SqlParser.h"
#include "engine/submit/Refusal.h"

#include <fmt/format.h>

namespace stagelight::submit {

std::string stringLiteral(std::string_view value) {
    std::string literal = "\"";
    for (const char character : value) {
        if (character == '"' || character == '\\') {
            literal += {'\\', character};
        } else if (static_cast<unsigned char>(character) < ' ') {
            literal += fmt::format("\\u{:04x}", static_cast<int>(character));
        } else {
            literal += character;
        }
    }
    return literal + '"';
}

TextEdit replaceByString(std::string_view text, Span expression, std::string_view value) {
    std::string lineEnds(text.substr(expression.begin, expression.size()));
    std::erase_if(lineEnds, [](char character) { return character != '\n' && character != '\r'; });
    const std::string literal = stringLiteral(value);
    return {expression, lineEnds.empty() ? literal : '(' + literal + lineEnds + ')'};
}

std::vector<TextEdit> notebookEdits(std::string_view text, SourceLanguage language) {
    ParseResult parsed = pipeline::spellingOf(language).parse(text);
    const NotebookCells cells = prepareCells(text, parsed.program);
    if (cells.stop) {
        throw Refusal(cells.stop->span, "spark-submit cannot run " + cells.stop->message,
                      "Delete this cell to run the rest.");
    }
    std::vector<TextEdit> edits;
    const auto insert = [&](std::uint32_t offset, std::string code) {
        edits.push_back({{offset, offset}, std::move(code)});
    };
    for (const Span value : cells.shownValues) {
        insert(value.begin, "stagelight_value((");
        insert(value.end, "))");
    }
    for (const ast::Statement &statement : parsed.program) {
        const auto *bare = statement.as<ast::ExpressionStatement>();
        const auto *call = bare == nullptr ? nullptr : bare->value->as<ast::Call>();
        const auto *name = call == nullptr ? nullptr : call->callee->as<ast::Name>();
        if (name != nullptr && name->name == sqlCellFunction) {
            std::vector<std::string> literals;
            for (const std::string_view sql :
                 sql::splitStatements(call->arguments.front().value->as<ast::StringLiteral>()->value)) {
                literals.push_back(stringLiteral(sql));
            }
            // The cell is all comments, so the call goes before the first.
            insert(statement.span.begin, fmt::format("stagelight_sql({}) ", fmt::join(literals, ", ")));
        }
    }
    return edits;
}

} // namespace stagelight::submit
