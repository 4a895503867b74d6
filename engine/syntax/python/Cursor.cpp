#include "engine/syntax/python/Cursor.h"

#include "engine/syntax/Characters.h"
#include "engine/syntax/ParseFailure.h"

#include <fmt/core.h>

namespace stagelight::pysyntax {

Cursor::Cursor(std::string_view text)
    : text(text), program(lexProgram(text)), current(&program.lexemes.front()),
      last(&program.lexemes.back()) {}

const Lexeme &Cursor::peek(std::size_t ahead) const {
    return ahead < static_cast<std::size_t>(last - current) ? current[ahead] : *last;
}

std::string_view Cursor::spelling(std::size_t ahead) const {
    return slice(text, peek(ahead).span);
}

bool Cursor::at(std::string_view word, std::size_t ahead) const {
    using enum Lexeme::Kind;
    const Lexeme &lexeme = peek(ahead);
    return (lexeme.kind == Operator || lexeme.kind == Keyword || lexeme.kind == Name) &&
           text[lexeme.span.begin] == word[0] && slice(text, lexeme.span) == word;
}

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
    while (&peek(length) != last && !at(Lexeme::Kind::Newline, length) && !at(";", length)) {
        ++length;
    }
    return length;
}

int Cursor::bracketStep(std::size_t ahead) const {
    switch (at(Lexeme::Kind::Operator, ahead) ? text[peek(ahead).span.begin] : '\0') {
    case '(':
    case '[':
    case '{': return 1;
    case ')':
    case ']':
    case '}': return -1;
    default: return 0;
    }
}

Span Cursor::advance() {
    using enum Lexeme::Kind;
    if (current == last) {
        failExpected("more of the program");
    }
    if (current->kind != Newline && current->kind != Indent && current->kind != Dedent) {
        taken = current->span;
    }
    return (current++)->span;
}

bool Cursor::accept(Lexeme::Kind kind) {
    const bool found = at(kind);
    if (found) {
        advance();
    }
    return found;
}

bool Cursor::accept(std::string_view word) {
    return at(word) && accept(current->kind);
}

void Cursor::expect(std::string_view word, std::string_view hint) {
    if (!accept(word)) {
        failExpected(fmt::format("'{}'", word), hint);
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
    return normalizedName(slice(text, advance()));
}

void Cursor::failExpected(std::string_view wanted, std::string_view hint) const {
    if (at(Lexeme::Kind::Error)) {
        throw ParseFailure(*program.error);
    }
    const bool hasEnded = at(Lexeme::Kind::Newline) || at(Lexeme::Kind::End);
    rejectInstead(text, wanted, hasEnded ? taken : peek().span, hasEnded, hint.empty() ? usualHint() : hint);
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
        const std::string_view before = text.substr(0, taken.end);
        return before.ends_with("++") || before.ends_with("--")
                   ? "Python has no ++ or --; write += 1 or -= 1."
                   : "To go on in the next line, put the whole expression in parentheses.";
    }
    return "Look for something missing or left over just before this.";
}

} // namespace stagelight::pysyntax
