#pragma once

#include "engine/syntax/SyntaxTree.h"

/// The values of numbers, characters and strings as written. A misspelt one throws a ParseFailure.
namespace stagelight::scalasyntax {

std::variant<ast::IntLiteral, ast::FloatLiteral> readNumber(std::string_view text, Span span, bool isNegated);
char16_t readCharacter(std::string_view text, Span span);

struct TextStyle {
    bool hasEscapes = true;
    bool isInterpolated = false; ///< `$$` stands for a dollar.
};
/// The text between quotes or fields.
std::string readText(std::string_view text, Span span, TextStyle style);

} // namespace stagelight::scalasyntax
