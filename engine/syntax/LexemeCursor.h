#pragma once

#include "engine/syntax/DepthGauge.h"
#include "engine/syntax/ParseFailure.h"
#include "engine/syntax/Rejections.h"
#include "engine/syntax/SyntaxTree.h"

#include <algorithm>
#include <optional>

namespace stagelight {

/// What a lexer hands to its parser. The last lexeme is End, or else stands where the error is.
template <class Lexeme>
struct Lexed {
    std::vector<Lexeme> lexemes;
    std::optional<Diagnostic> error;
};

/// A parser's place among the lexemes of any language, its errors for a lexeme that does not belong there,
/// and the nodes that it makes of those it has taken.
template <class Lexeme>
class LexemeCursor {
public:
    using LexemeKind = typename Lexeme::Kind;

    LexemeCursor(std::string_view text, Lexed<Lexeme> lexed) : text(text), lexed(std::move(lexed)) {}
    virtual ~LexemeCursor() = default;

    /// Past the last lexeme, gives the last one again.
    const Lexeme &peek(std::size_t ahead = 0) const {
        return lexed.lexemes[std::min(current + ahead, lexed.lexemes.size() - 1)];
    }
    std::string_view spelling(std::size_t ahead = 0) const { return peek(ahead).spelling(text); }
    bool at(LexemeKind kind, std::size_t ahead = 0) const { return peek(ahead).kind == kind; }
    bool at(std::string_view word, std::size_t ahead = 0) const {
        return peek(ahead).isWord() && spelling(ahead) == word;
    }

    Span advance() {
        if (atLast()) {
            failExpected("more of the program");
        }
        const Lexeme &lexeme = lexed.lexemes[current++];
        taken = lexeme.isLayout() ? taken : lexeme.span;
        return lexeme.span;
    }
    bool accept(LexemeKind kind) {
        const bool found = at(kind);
        if (found) {
            advance();
        }
        return found;
    }
    bool accept(std::string_view word) { return at(word) && accept(peek().kind); }
    void expect(std::string_view word, std::string_view hint = {}) {
        if (!accept(word)) {
            failExpected('\'' + std::string(word) + '\'', hint);
        }
    }

    std::uint32_t position() const { return peek().span.begin; }
    /// The last lexeme taken, not counting line ends and indentation.
    Span previous() const { return taken; }
    Span spanFrom(std::uint32_t begin) const { return {begin, taken.end}; }
    std::string_view source() const { return text; }

    [[noreturn]] void failExpected(std::string_view wanted, std::string_view hint = {}) const {
        if (atLast() && lexed.error) {
            throw ParseFailure(*lexed.error);
        }
        const bool hasEnded = peek().isLayout() || atLast();
        hint = hint.empty() ? usualHint() : hint;
        rejectInstead(text, wanted, hasEnded ? taken : peek().span, hasEnded,
                      hint.empty() ? "Look for something missing or left over just before this." : hint);
    }

    template <class Node>
    ast::ExpressionPtr make(Span span, Node node) {
        gauge.addExpression(span);
        return ast::ExpressionPtr(new ast::Expression{span, span, std::move(node)});
    }
    /// The node ends with the last lexeme taken.
    template <class Node>
    ast::ExpressionPtr make(std::uint32_t begin, Node node) {
        return make(spanFrom(begin), std::move(node));
    }

protected:
    bool atLast(std::size_t ahead = 0) const { return current + ahead + 1 >= lexed.lexemes.size(); }

    DepthGauge gauge;

private:
    /// What someone who wrote the next lexeme here probably meant; empty if there is no telling.
    virtual std::string_view usualHint() const = 0;

    std::string_view text;
    Lexed<Lexeme> lexed;
    std::size_t current = 0;
    Span taken;
};

} // namespace stagelight
