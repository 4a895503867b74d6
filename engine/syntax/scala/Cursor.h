#pragma once

#include "engine/syntax/scala/Lexer.h"

#include <string>

namespace stagelight::scalasyntax {

/// The parser's place among the lexemes, and its errors for a lexeme that does not belong there.
class Cursor {
public:
    explicit Cursor(std::string_view text) : text(text), lexemes(lexProgram(text)) {}

    /// Past the last lexeme, gives the last one again.
    const Lexeme &peek(std::size_t ahead = 0) const;
    std::string_view spelling(std::size_t ahead = 0) const { return spellingOf(text, peek(ahead)); }
    bool at(Lexeme::Kind kind, std::size_t ahead = 0) const { return peek(ahead).kind == kind; }
    /// Whether the lexeme is this keyword, mark or operator.
    bool at(std::string_view word, std::size_t ahead = 0) const;
    bool atName(std::size_t ahead = 0) const;
    bool atOperand(std::size_t ahead = 0) const;
    bool atExpression() const;
    /// Also steps over one line end before the bracket, which Scala allows in places.
    bool reaches(std::string_view bracket);

    Span advance();
    bool accept(Lexeme::Kind kind);
    bool accept(std::string_view word);
    /// After an item of a list in brackets: whether another follows. If not, takes the closing bracket.
    bool continuesList(std::string_view closing);
    void expect(std::string_view word, std::string_view hint = {});
    std::string expectName();
    void skipBrackets();

    std::uint32_t position() const { return peek().span.begin; }
    /// The last lexeme taken, not counting line ends.
    Span previous() const { return taken; }
    Span spanFrom(std::uint32_t begin) const { return {begin, taken.end}; }
    std::string_view source() const { return text; }

    [[noreturn]] void failExpected(std::string_view wanted, std::string_view hint = {}) const;

private:
    std::string_view usualHint() const;

    std::string_view text;
    std::vector<Lexeme> lexemes;
    std::size_t current = 0;
    Span taken;
};

} // namespace stagelight::scalasyntax
