#pragma once

#include "engine/syntax/Rejections.h"
#include "engine/syntax/python/Lexer.h"

#include <string>

namespace stagelight::pysyntax {

/// The parser's place among the lexemes, and its errors for a lexeme that does not belong there.
class Cursor {
public:
    explicit Cursor(std::string_view text);

    /// Past the last lexeme, gives the last one again.
    const Lexeme &peek(std::size_t ahead = 0) const;
    std::string_view spelling(std::size_t ahead = 0) const;
    bool at(Lexeme::Kind kind, std::size_t ahead = 0) const { return peek(ahead).kind == kind; }
    /// Whether the lexeme is this operator, keyword or name.
    bool at(std::string_view word, std::size_t ahead = 0) const;
    bool atExpression() const;
    bool atStatementEnd() const;
    /// How far ahead the statement, or the header of a compound one, ends.
    std::size_t statementLength() const;
    /// 1 for an opening bracket, -1 for a closing one, otherwise 0.
    int bracketStep(std::size_t ahead) const;

    Span advance();
    bool accept(Lexeme::Kind kind);
    bool accept(std::string_view word);
    void expect(std::string_view word, std::string_view hint = {});
    /// Expects the bracket that ends a list of items, where the usual mistake is a missing comma.
    void expectClosing(std::string_view bracket);
    std::string expectName();

    std::uint32_t position() const { return peek().span.begin; }
    /// The last lexeme taken, not counting line ends and indentation.
    Span previous() const { return taken; }
    Span spanFrom(std::uint32_t begin) const { return {begin, taken.end}; }
    std::string_view source() const { return text; }

    [[noreturn]] void failExpected(std::string_view wanted, std::string_view hint = {}) const;

private:
    std::string_view usualHint() const;

    std::string_view text;
    LexedProgram program;
    const Lexeme *current;
    const Lexeme *last;
    Span taken;
};

} // namespace stagelight::pysyntax
