#pragma once

#include "engine/syntax/Span.h"

#include <string_view>
#include <vector>

namespace stagelight::scalasyntax {

struct Lexeme {
    enum class Kind : std::uint8_t {
        Keyword,
        Name,
        QuotedName,
        Operator, ///< A name made of symbols.
        Mark,     ///< Punctuation, reserved symbols such as `=>` and `_`, and the `$` before a field.
        Number,   ///< With any letters stuck to it.
        Character,
        Symbol,
        String,
        FormatStart, ///< An interpolator's name and opening quote.
        FormatText,
        FormatEnd,
        End,
        // The lexer drops or reports these, so the parser never sees them.
        Comment,
        UnclosedComment,
        UnclosedString,
        Invalid,
        // The lexer adds this where a line end separates statements.
        Newline,
    };

    Kind kind = Kind::End;
    Span span;
    std::uint32_t toCloser = 0; ///< For an opening bracket: how many lexemes ahead it is closed.

    /// Whether the grammar may ask for it by its spelling.
    bool isWord() const { return kind == Kind::Keyword || kind == Kind::Mark || kind == Kind::Operator; }
    bool isLayout() const { return kind == Kind::Newline; }
    /// With Unicode arrows as their plain forms, and a quoted name without its backticks.
    std::string_view spelling(std::string_view text) const;
};

/// Cuts text into lexemes, one at a time. It accepts anything.
class Scanner {
public:
    explicit Scanner(std::string_view text);
    Lexeme next();

private:
    /// An open interpolated string.
    struct Format {
        enum class Part : std::uint8_t { Text, AfterDollar, Braces };
        Part part = Part::Text;
        bool isTriple = false;
        int braces = 0;
    };

    Lexeme::Kind scanCode();
    Lexeme::Kind scanComment();
    Lexeme::Kind scanWord();
    Lexeme::Kind scanOperator();
    Lexeme::Kind scanApostrophe();
    Lexeme::Kind scanString();
    Lexeme::Kind scanFormatText();
    Lexeme::Kind scanField();
    void countBrace(char mark);
    /// Takes the opening quote, and says whether it is triple.
    bool takeQuote();
    /// The length of the closing quote, if it is here.
    std::uint32_t closingQuote(bool isTriple) const;
    void skipNumber();
    void skipLetters(bool withDollars);
    void skipSymbols();

    char peek(std::uint32_t ahead = 0) const { return at + ahead < text.size() ? text[at + ahead] : '\0'; }
    std::string_view rest() const { return text.substr(at); }
    bool atLineEnd() const;

    std::string_view text;
    std::uint32_t at;
    std::vector<Format> formats;
};

} // namespace stagelight::scalasyntax
