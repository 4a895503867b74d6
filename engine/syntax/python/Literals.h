#pragma once

#include "engine/syntax/SyntaxTree.h"
#include "engine/syntax/python/Scanner.h"

/// The values of numbers and strings as written. A misspelt one throws a ParseFailure.
namespace stagelight::pysyntax {

std::variant<ast::IntLiteral, ast::FloatLiteral, ast::Unsupported> readNumber(std::string_view text,
                                                                              Span span);

/// The text of one or more adjacent strings.
struct DecodedText {
    std::string value;
    std::string_view unsupported; ///< The feature, if an escape is beyond Stagelight.

    /// Adds the text between a string's quotes, or between an f-string's fields.
    void append(std::string_view text, Span span, const StringOpening &opening);

private:
    std::uint32_t appendEscape(std::string_view text, Span rest, bool bytes);
    void appendCode(std::uint32_t code, bool bytes);
};

} // namespace stagelight::pysyntax
