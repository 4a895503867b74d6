#pragma once

#include "engine/syntax/python/PythonParser.h"

/// Shows a program's tree by marking up its own text, so one string checks both structure and spans.
namespace stagelight::outline {

using Parse = ParseResult (*)(std::string_view);

/// Throws if the text does not parse.
ast::Body parsed(std::string_view text, Parse parse = parsePython);
/// The expression that is the text's only statement.
ast::ExpressionPtr expression(std::string_view text, Parse parse = parsePython);

/// The node of that expression. Throws if it is of another kind.
template <class Node>
Node node(std::string_view text) {
    return std::get<Node>(std::move(expression(text)->node));
}

/// The node of the text's first statement. Throws if it is of another kind.
template <class Node>
Node statement(std::string_view text) {
    return std::get<Node>(std::move(parsed(text).at(0).node));
}

/// The text without its ‹ › and ¦ marks. The two functions below remove them too, before they parse.
std::string unmarked(std::string_view marked);
/// Puts ‹ › around every expression inside the given one that has parts of its own.
std::string ofExpression(std::string_view marked, Parse parse = parsePython);
/// Puts ‹ › around every statement, and ¦ after the header of a compound one.
std::string ofStatements(std::string_view marked, Parse parse = parsePython);

} // namespace stagelight::outline
