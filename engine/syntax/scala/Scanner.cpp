#include "engine/syntax/scala/Scanner.h"

#include "engine/syntax/Characters.h"
#include "engine/syntax/scala/ScalaTokens.h"

#include <algorithm>
#include <array>

namespace stagelight::scalasyntax {
namespace {

using Kind = Lexeme::Kind;

bool isSymbol(std::int32_t code) {
    constexpr std::string_view symbols = "!#%&*+-/:<=>?@\\^|~";
    return code < 0x80 ? symbols.find(static_cast<char>(code)) != std::string_view::npos
                       : code == U'⇒' || code == U'←' || code == U'→';
}

bool startsComment(std::string_view text) {
    return text.starts_with("//") || text.starts_with("/*");
}

} // namespace

std::string_view Lexeme::spelling(std::string_view text) const {
    const std::string_view written = slice(text, span);
    if (kind == Kind::QuotedName) {
        return written.substr(1, written.size() - 2);
    }
    return written == "⇒" ? "=>" : written == "←" ? "<-" : written == "→" ? "->" : written;
}

Scanner::Scanner(std::string_view text) : text(text), at(programStart(text)) {}

bool Scanner::atLineEnd() const {
    return at >= text.size() || isLineEnd(text[at]);
}

Lexeme Scanner::next() {
    const Format::Part part = formats.empty() ? Format::Part::Braces : formats.back().part;
    if (part == Format::Part::Braces) {
        at = static_cast<std::uint32_t>(std::min(text.find_first_not_of(" \t\f\r\n", at), text.size()));
    }
    const std::uint32_t begin = at;
    const Kind kind = part == Format::Part::Text          ? scanFormatText()
                      : part == Format::Part::AfterDollar ? scanField()
                                                          : scanCode();
    return {kind, {begin, at}};
}

Kind Scanner::scanCode() {
    if (at >= text.size()) {
        return Kind::End;
    }
    const char first = peek();
    if (startsComment(rest()) || (at == programStart(text) && rest().starts_with("#!"))) {
        return scanComment();
    }
    if (isDigit(first) || (first == '.' && isDigit(peek(1)))) {
        skipNumber();
        return Kind::Number;
    }
    if (std::string_view("()[]{},;.").find(first) != std::string_view::npos) {
        countBrace(text[at++]);
        return Kind::Mark;
    }
    if (first == '"') {
        return scanString();
    }
    if (first == '\'') {
        return scanApostrophe();
    }
    if (first == '`') {
        const std::size_t end = text.find_first_of("`\r\n", at + 1);
        if (end != std::string_view::npos && text[end] == '`' && end > at + 1) {
            at = static_cast<std::uint32_t>(end + 1);
            return Kind::QuotedName;
        }
    }
    const Character character = firstCharacter(rest());
    if (first == '$' || (character.code > 0 && startsName(character.code))) {
        return scanWord();
    }
    if (character.code > 0 && isSymbol(character.code)) {
        return scanOperator();
    }
    at += character.size;
    return Kind::Invalid;
}

void Scanner::countBrace(char mark) {
    if (!formats.empty() && (mark == '{' || mark == '}')) {
        Format &format = formats.back();
        format.braces += mark == '{' ? 1 : -1;
        format.part = format.braces == 0 ? Format::Part::Text : Format::Part::Braces;
    }
}

Kind Scanner::scanComment() {
    if (peek(1) != '*') {
        while (!atLineEnd()) {
            ++at;
        }
        return Kind::Comment;
    }
    for (int depth = 0; at < text.size();) {
        const int step = rest().starts_with("/*") ? 1 : rest().starts_with("*/") ? -1 : 0;
        at += step == 0 ? 1 : 2;
        depth += step;
        if (depth == 0) {
            return Kind::Comment;
        }
    }
    return Kind::UnclosedComment;
}

void Scanner::skipLetters(bool withDollars) {
    while (at < text.size()) {
        const Character character = firstCharacter(rest());
        if (character.code <= 0 || (peek() == '$' ? !withDollars : !continuesName(character.code))) {
            return;
        }
        at += character.size;
    }
}

void Scanner::skipSymbols() {
    while (at < text.size() && !startsComment(rest())) {
        const Character character = firstCharacter(rest());
        if (character.code <= 0 || !isSymbol(character.code)) {
            return;
        }
        at += character.size;
    }
}

Kind Scanner::scanWord() {
    const std::uint32_t begin = at;
    skipLetters(true);
    if (text[at - 1] == '_') {
        if (at == begin + 1) {
            return Kind::Mark;
        }
        skipSymbols(); // As in unary_!
    }
    if (isScalaKeyword(slice(text, {begin, at}))) {
        return Kind::Keyword;
    }
    if (peek() != '"') {
        return Kind::Name;
    }
    formats.push_back({.isTriple = takeQuote()});
    return Kind::FormatStart;
}

Kind Scanner::scanOperator() {
    constexpr auto reserved =
        std::to_array<std::string_view>({"=", "=>", "<-", ":", "@", "#", "<:", ">:", "<%", "⇒", "←"});
    const std::uint32_t begin = at;
    skipSymbols();
    return std::ranges::find(reserved, slice(text, {begin, at})) == reserved.end() ? Kind::Operator
                                                                                   : Kind::Mark;
}

void Scanner::skipNumber() {
    const bool isHexadecimal = peek() == '0' && (peek(1) | 0x20) == 'x';
    skipLetters(false);
    if (!isHexadecimal && peek() == '.' && isDigit(peek(1))) {
        ++at;
        skipLetters(false);
    }
    if (!isHexadecimal && (text[at - 1] | 0x20) == 'e' && (peek() == '+' || peek() == '-') &&
        isDigit(peek(1))) {
        ++at;
        skipLetters(false);
    }
}

Kind Scanner::scanApostrophe() {
    const std::uint32_t inside = ++at;
    if (atLineEnd()) {
        return Kind::Invalid;
    }
    const Character first = firstCharacter(rest());
    if (peek(first.size) == '\'' && peek() != '\\') {
        at += first.size + 1;
        return Kind::Character;
    }
    if (first.code > 0 && startsName(first.code)) {
        skipLetters(true);
        if (peek() != '\'') {
            return Kind::Symbol;
        }
    }
    // Whatever stands in single quotes counts as a character, so that Python's strings are explained.
    constexpr std::size_t longest = 200;
    const std::uint32_t from = text[inside] == '\\' ? inside + 2 : inside;
    const std::size_t end = text.substr(0, inside + longest).find_first_of("'\r\n", from);
    if (end == std::string_view::npos || text[end] != '\'' || isLineEnd(text[from - 1])) {
        return Kind::Invalid;
    }
    at = static_cast<std::uint32_t>(end + 1);
    return Kind::Character;
}

bool Scanner::takeQuote() {
    const bool isTriple = rest().starts_with(R"(""")");
    at += isTriple ? 3 : 1;
    return isTriple;
}

std::uint32_t Scanner::closingQuote(bool isTriple) const {
    if (!isTriple) {
        return peek() == '"' ? 1 : 0;
    }
    // Of a longer run of quotes, the last three close the string.
    return rest().starts_with(R"(""")") && peek(3) != '"' ? 3 : 0;
}

Kind Scanner::scanString() {
    const bool isTriple = takeQuote();
    while (isTriple ? at < text.size() : !atLineEnd()) {
        if (const std::uint32_t quote = closingQuote(isTriple)) {
            at += quote;
            return Kind::String;
        }
        at += !isTriple && peek() == '\\' && (peek(1) == '"' || peek(1) == '\\') ? 2 : 1;
    }
    return Kind::UnclosedString;
}

Kind Scanner::scanFormatText() {
    const bool isTriple = formats.back().isTriple;
    const std::uint32_t begin = at;
    while ((isTriple ? at < text.size() : !atLineEnd()) && closingQuote(isTriple) == 0) {
        const bool isEscape = peek() == '$'
                                  ? peek(1) == '$' || peek(1) == '"'
                                  : !isTriple && peek() == '\\' && (peek(1) == '"' || peek(1) == '\\');
        if (peek() == '$' && !isEscape) {
            break;
        }
        at += isEscape ? 2 : 1;
    }
    if (at > begin) {
        return Kind::FormatText;
    }
    if (peek() == '$') {
        ++at;
        formats.back().part = Format::Part::AfterDollar;
        return Kind::Mark;
    }
    formats.pop_back();
    at += closingQuote(isTriple);
    return at > begin ? Kind::FormatEnd : Kind::UnclosedString;
}

Kind Scanner::scanField() {
    if (peek() == '{') {
        countBrace(text[at++]);
        return Kind::Mark;
    }
    formats.back().part = Format::Part::Text;
    if (at >= text.size() || !startsName(std::max(firstCharacter(rest()).code, 0))) {
        return scanFormatText();
    }
    const std::uint32_t begin = at;
    skipLetters(false);
    return slice(text, {begin, at}) == "this" ? Kind::Keyword : Kind::Name;
}

} // namespace stagelight::scalasyntax
