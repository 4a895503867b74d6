#include "engine/syntax/scala/Cursor.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace stagelight::scalasyntax {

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
    for (std::uint32_t left = peek().toCloser + 1; left > 0; --left) {
        advance();
    }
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
    return {};
}

} // namespace stagelight::scalasyntax
