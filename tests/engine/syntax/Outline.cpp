#include "tests/engine/syntax/Outline.h"

#include "engine/syntax/TextEdit.h"
#include "engine/syntax/Walk.h"

#include <stdexcept>

namespace stagelight::outline {
namespace {

void mark(std::vector<TextEdit> &marks, std::uint32_t at, const char *symbol) {
    marks.push_back({{at, at}, symbol});
}

void markExpression(std::vector<TextEdit> &marks, const ast::Expression &node) {
    bool hasParts = false;
    forEachChild(node, [&](const ast::Expression &) { hasParts = true; });
    if (hasParts) {
        mark(marks, node.span.begin, "‹");
        forEachChild(node, [&](const ast::Expression &child) { markExpression(marks, child); });
        mark(marks, node.span.end, "›");
    }
}

void markBody(std::vector<TextEdit> &marks, const ast::Body &body) {
    for (const ast::Statement &statement : body) {
        mark(marks, statement.span.begin, "‹");
        if (statement.header != statement.span) {
            mark(marks, statement.header.end, "¦");
        }
        forEachBody(statement, [&](const ast::Body &inner) { markBody(marks, inner); });
        mark(marks, statement.span.end, "›");
    }
}

std::string withMarks(std::string text, std::vector<TextEdit> marks) {
    applyEdits(text, std::move(marks));
    return text;
}

} // namespace

ast::Body parsed(std::string_view text, Parse parse) {
    ParseResult result = parse(text);
    if (result.error) {
        throw std::runtime_error(result.error->describe({"test", std::string(text)}));
    }
    return std::move(result.program);
}

ast::ExpressionPtr expression(std::string_view text, Parse parse) {
    return std::move(std::get<ast::ExpressionStatement>(parsed(text, parse).at(0).node).value);
}

std::string unmarked(std::string_view marked) {
    std::string text(marked);
    for (const std::string_view symbol : {"‹", "›", "¦"}) {
        for (std::size_t at = text.find(symbol); at != std::string::npos; at = text.find(symbol, at)) {
            text.erase(at, symbol.size());
        }
    }
    return text;
}

std::string ofExpression(std::string_view marked, Parse parse) {
    const std::string text = unmarked(marked);
    std::vector<TextEdit> marks;
    forEachChild(*expression(text, parse),
                 [&](const ast::Expression &child) { markExpression(marks, child); });
    return withMarks(text, std::move(marks));
}

std::string ofStatements(std::string_view marked, Parse parse) {
    const std::string text = unmarked(marked);
    std::vector<TextEdit> marks;
    markBody(marks, parsed(text, parse));
    return withMarks(text, std::move(marks));
}

} // namespace stagelight::outline
