#pragma once

#include "engine/syntax/Characters.h"

#include <string_view>
#include <vector>

namespace stagelight::pysyntax {

struct Lexeme {
    enum class Kind : std::uint8_t {
        Keyword,
        Name,
        Number, ///< With any letters stuck to it; readNumber() checks the spelling.
        String,
        FormatStart, ///< An f-string's prefix and opening quote.
        FormatText,
        FormatEnd,
        Operator,
        Newline,
        End,
        // The lexer drops or reports these, so the parser never sees them.
        Comment,
        UnclosedString,
        Invalid,
        // The lexer adds these.
        Indent,
        Dedent,
        Error,
    };

    Kind kind = Kind::End;
    Span span;

    /// Whether the grammar may ask for it by its spelling. Names count, as some are keywords only in places.
    bool isWord() const { return kind == Kind::Operator || kind == Kind::Keyword || kind == Kind::Name; }
    bool isLayout() const { return kind == Kind::Newline || kind == Kind::Indent || kind == Kind::Dedent; }
    std::string_view spelling(std::string_view text) const { return slice(text, span); }
};

/// The letters and the quote that open a string.
struct StringOpening {
    bool raw = false;
    bool bytes = false;
    bool formatted = false;
    std::string_view quote; ///< One or three characters; empty if no string opens here.
    std::uint32_t size = 0;

    static StringOpening read(std::string_view text);
};

/// Cuts text into lexemes, one at a time. It accepts anything, and knows nothing of indentation.
class Scanner {
public:
    explicit Scanner(std::string_view text);
    Lexeme next();

private:
    /// An open f-string, or an open field of one.
    struct Format {
        enum class Part : std::uint8_t { Text, Expression, Specification };
        Part part = Part::Text;
        StringOpening opening;
        int brackets = 0;
    };

    Lexeme::Kind scanCode();
    Lexeme::Kind scanString(const StringOpening &opening);
    Lexeme::Kind scanFormatText();
    Lexeme::Kind scanOperator();
    Lexeme::Kind abandonString();
    bool endsFieldExpression();
    bool cutsOffString(const StringOpening &opening) const;
    void skipBlanks();
    void skipNumber();
    void skipDigits();
    void skipName();
    void skipEscape();
    void skipFormatEscape(bool raw);
    void skipLineEnd();

    char peek(std::uint32_t ahead = 0) const { return at + ahead < size ? bytes[at + ahead] : '\0'; }
    std::string_view rest() const { return {bytes + at, size - at}; }

    const char *bytes;
    std::uint32_t size;
    std::uint32_t at;
    std::vector<Format> formats;
};

} // namespace stagelight::pysyntax
