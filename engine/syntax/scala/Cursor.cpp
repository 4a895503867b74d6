#include "engine/syntax/scala/Cursor.h"

#include "engine/syntax/Rejections.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace stagelight::scalasyntax {

const Lexeme &Cursor::peek(std::size_t ahead) const {
    return lexemes[std::min(current + ahead, lexemes.size() - 1)];
}

bool Cursor::at(std::string_view word, std::size_t ahead) const {
    const Lexeme::Kind kind = peek(ahead).kind;
    return (kind == Lexeme::Kind::Keyword || kind == Lexeme::Kind::Mark || kind == Lexeme::Kind::Operator) &&
           spelling(ahead) == word;
}

bool Cursor::atName(std::size_t ahead) const {
    return at(Lexeme::Kind::Name, ahead) || at(Lexeme::Kind::QuotedName, ahead) ||
           at(Lexeme::Kind::Operator, ahead);
}

bool Cursor::atOperand(std::size_t ahead) const {
    if (at(Lexeme::Kind::Keyword, ahead) || at(Lexeme::Kind::Mark, ahead)) {
        return std::ranges::any_of(std::array{"(", "{", "_", "new", "this", "super", "null", "true", "false"},
                                   [&](std::string_view word) { return at(word, ahead); });
    }
    return !at(Lexeme::Kind::Newline, ahead) && !at(Lexeme::Kind::End, ahead);
}

bool Cursor::atExpression() const {
    return atOperand() || at("if") || at("for") || at("while") || at("do") || at("try") || at("throw") ||
           at("return");
}

bool Cursor::reaches(std::string_view bracket) {
    if (at(Lexeme::Kind::Newline) && peek().span.empty() && at(bracket, 1)) {
        advance();
    }
    return at(bracket);
}

Span Cursor::advance() {
    const Lexeme &lexeme = peek();
    if (lexeme.kind != Lexeme::Kind::Newline && lexeme.kind != Lexeme::Kind::End) {
        taken = lexeme.span;
    }
    ++current;
    return lexeme.span;
}

bool Cursor::accept(Lexeme::Kind kind) {
    const bool found = at(kind);
    if (found) {
        advance();
    }
    return found;
}

bool Cursor::accept(std::string_view word) {
    return at(word) && accept(peek().kind);
}

bool Cursor::continuesList(std::string_view closing) {
    const bool hasComma = accept(",");
    if (accept(closing)) {
        return false;
    }
    if (!hasComma) {
        failExpected(fmt::format("',' or '{}'", closing));
    }
    return true;
}

void Cursor::expect(std::string_view word, std::string_view hint) {
    if (!accept(word)) {
        failExpected(fmt::format("'{}'", word), hint);
    }
}

std::string Cursor::expectName() {
    if (!atName()) {
        failExpected("a name",
                     at(Lexeme::Kind::Keyword)
                         ? fmt::format("'{0}' is a keyword. To use it as a name, write `{0}`.", spelling())
                         : "A name starts with a letter.");
    }
    std::string name(spelling());
    advance();
    return name;
}

void Cursor::skipBrackets() {
    current += peek().toCloser;
    advance();
}

void Cursor::failExpected(std::string_view wanted, std::string_view hint) const {
    const bool hasEnded = at(Lexeme::Kind::Newline) || at(Lexeme::Kind::End);
    rejectInstead(text, wanted, hasEnded ? taken : peek().span, hasEnded, hint.empty() ? usualHint() : hint);
}

std::string_view Cursor::usualHint() const {
    if (at("#")) {
        return "A comment starts with // in Scala.";
    }
    if (at(":")) {
        return "Write a function as x => x + 1. Shell commands such as :paste are not part of a program.";
    }
    if (at("case")) {
        return "Cases stand in braces: map { case (key, value) => ... }.";
    }
    if (at("val") || at("var")) {
        return "A definition starts a line of its own, and several statements stand in braces: { x => ... }.";
    }
    if (at("=")) {
        return "To compare two values, write ==.";
    }
    return "Look for something missing or left over just before this.";
}

} // namespace stagelight::scalasyntax
