#include "engine/syntax/python/Cursor.h"

#include "engine/syntax/Characters.h"
#include "engine/syntax/ParseFailure.h"

#include <fmt/core.h>

namespace stagelight::pysyntax {

bool Cursor::atExpression() const {
    switch (peek().kind) {
    case Lexeme::Kind::Name:
    case Lexeme::Kind::Number:
    case Lexeme::Kind::String:
    case Lexeme::Kind::FormatStart: return true;
    case Lexeme::Kind::Keyword:
        return at("lambda") || at("not") || at("None") || at("True") || at("False") || at("await");
    default: return bracketStep(0) > 0 || at("-") || at("+") || at("~") || at("*") || at("...");
    }
}

bool Cursor::atStatementEnd() const {
    return at(Lexeme::Kind::Newline) || at(";");
}

std::size_t Cursor::statementLength() const {
    std::size_t length = 0;
    while (!atLast(length) && !at(Lexeme::Kind::Newline, length) && !at(";", length)) {
        ++length;
    }
    return length;
}

int Cursor::bracketStep(std::size_t ahead) const {
    switch (at(Lexeme::Kind::Operator, ahead) ? source()[peek(ahead).span.begin] : '\0') {
    case '(':
    case '[':
    case '{': return 1;
    case ')':
    case ']':
    case '}': return -1;
    default: return 0;
    }
}

void Cursor::expectClosing(std::string_view bracket) {
    if (accept(bracket)) {
        return;
    }
    if (atExpression()) {
        failParse(peek().span,
                  fmt::format("a comma or an operator is missing before '{}'", quotable(spelling())),
                  "Separate the items with commas.");
    }
    failExpected(fmt::format("',' or '{}'", bracket));
}

std::string Cursor::expectName() {
    if (!at(Lexeme::Kind::Name)) {
        failExpected("a name", at(Lexeme::Kind::Keyword)
                                   ? fmt::format("'{}' is a keyword, so it cannot be a name.", spelling())
                                   : "A name starts with a letter or an underscore.");
    }
    return normalizedName(slice(source(), advance()));
}

std::string_view Cursor::usualHint() const {
    if (at("=")) {
        return "To compare two values, write ==.";
    }
    if (at("!")) {
        return "To negate a condition, write 'not'; for a DataFrame column, write ~.";
    }
    if (at("->")) {
        return "Write a function as lambda x: x + 1.";
    }
    if (at(Lexeme::Kind::Newline)) {
        const std::string_view before = source().substr(0, previous().end);
        return before.ends_with("++") || before.ends_with("--")
                   ? "Python has no ++ or --; write += 1 or -= 1."
                   : "To go on in the next line, put the whole expression in parentheses.";
    }
    return {};
}

} // namespace stagelight::pysyntax
