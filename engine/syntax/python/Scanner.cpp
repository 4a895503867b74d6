#include "engine/syntax/python/Scanner.h"

#include "engine/syntax/Characters.h"
#include "engine/syntax/python/PythonTokens.h"

#include <algorithm>
#include <array>

namespace stagelight::pysyntax {

StringOpening StringOpening::read(std::string_view text) {
    StringOpening opening;
    std::uint32_t letters = 0;
    for (; letters < 2 && letters < text.size(); ++letters) {
        const char letter = static_cast<char>(text[letters] | 0x20);
        if (letter == 'r' && !opening.raw) {
            opening.raw = true;
        } else if ((letter == 'b' || letter == 'f') && !opening.bytes && !opening.formatted) {
            (letter == 'b' ? opening.bytes : opening.formatted) = true;
        } else {
            letters += letter == 'u' && letters == 0 ? 1 : 0;
            break;
        }
    }
    text.remove_prefix(letters);
    if (text.starts_with('"') || text.starts_with('\'')) {
        opening.quote = text.substr(0, text.starts_with(R"(""")") || text.starts_with("'''") ? 3 : 1);
        opening.size = letters + static_cast<std::uint32_t>(opening.quote.size());
    }
    return opening;
}

Scanner::Scanner(std::string_view text)
    : bytes(text.data()), size(static_cast<std::uint32_t>(text.size())), at(programStart(text)) {}

Lexeme Scanner::next() {
    const bool inCode = formats.empty() || formats.back().part == Format::Part::Expression;
    if (inCode) {
        skipBlanks();
    }
    const std::uint32_t begin = at;
    const Lexeme::Kind kind = inCode ? scanCode() : scanFormatText();
    return {kind, {begin, at}};
}

Lexeme::Kind Scanner::scanCode() {
    if (at == size) {
        return Lexeme::Kind::End;
    }
    if (isLineEnd(peek())) {
        skipLineEnd();
        return Lexeme::Kind::Newline;
    }
    if (peek() == '#') {
        while (at < size && !isLineEnd(peek())) {
            ++at;
        }
        return Lexeme::Kind::Comment;
    }
    if (isDigit(peek()) || (peek() == '.' && isDigit(peek(1)))) {
        skipNumber();
        return Lexeme::Kind::Number;
    }
    const std::string_view ahead = rest();
    if (const StringOpening opening = StringOpening::read(ahead); opening.size > 0) {
        return scanString(opening);
    }
    if (startsName(firstCharacter(ahead).code)) {
        const std::uint32_t begin = at;
        skipName();
        return isPythonKeyword(ahead.substr(0, at - begin)) ? Lexeme::Kind::Keyword : Lexeme::Kind::Name;
    }
    return scanOperator();
}

Lexeme::Kind Scanner::scanString(const StringOpening &opening) {
    at += opening.size;
    if (opening.formatted) {
        formats.push_back({.opening = opening});
        return Lexeme::Kind::FormatStart;
    }
    while (!cutsOffString(opening)) {
        if (peek() == '\\') {
            skipEscape();
        } else if (rest().starts_with(opening.quote)) {
            at += static_cast<std::uint32_t>(opening.quote.size());
            return Lexeme::Kind::String;
        } else {
            ++at;
        }
    }
    return abandonString();
}

Lexeme::Kind Scanner::scanFormatText() {
    const StringOpening opening = formats.back().opening;
    const bool inText = formats.back().part == Format::Part::Text;
    const std::uint32_t begin = at;
    while (!rest().starts_with(opening.quote)) {
        if (cutsOffString(opening)) {
            return abandonString();
        }
        if (peek() == '\\') {
            skipFormatEscape(opening.raw);
        } else if (peek() != '{' && peek() != '}') {
            ++at;
        } else if (inText && peek(1) == peek()) {
            at += 2;
        } else {
            break;
        }
    }
    if (at > begin) {
        return Lexeme::Kind::FormatText;
    }
    const char mark = bytes[at++];
    if (mark == '{') {
        formats.push_back({.part = Format::Part::Expression, .opening = opening});
        return Lexeme::Kind::Operator;
    }
    if (mark == '}' && inText) {
        return Lexeme::Kind::Invalid;
    }
    formats.pop_back();
    if (mark == '}') {
        return Lexeme::Kind::Operator;
    }
    at = begin + static_cast<std::uint32_t>(opening.quote.size());
    return inText ? Lexeme::Kind::FormatEnd : abandonString();
}

Lexeme::Kind Scanner::scanOperator() {
    // Longest first. The foreign ones are kept whole, so that an error can name them.
    static constexpr std::array<std::string_view, 30> compounds = {
        "**=", "//=", "<<=", ">>=", "...", ">>>", "===", "==", "!=", "<=", ">=", "**", "//", "<<", ">>",
        "->",  ":=",  "+=",  "-=",  "*=",  "/=",  "%=",  "&=", "|=", "^=", "@=", "=>", "<>", "&&", "||"};
    constexpr std::string_view singles = "()[]{},.:;=+-*/%<>&|^~@!";
    if (!formats.empty() && endsFieldExpression()) {
        ++at;
        return Lexeme::Kind::Operator;
    }
    if (singles.find(peek()) == std::string_view::npos) {
        at += firstCharacter(rest()).size;
        return Lexeme::Kind::Invalid;
    }
    const char first = peek();
    for (const std::string_view compound : compounds) {
        if (compound.front() == first && rest().starts_with(compound)) {
            at += static_cast<std::uint32_t>(compound.size());
            return Lexeme::Kind::Operator;
        }
    }
    ++at;
    return Lexeme::Kind::Operator;
}

/// Whatever follows a broken string is read as code again, so one missing quote spoils one line.
Lexeme::Kind Scanner::abandonString() {
    formats.clear();
    return Lexeme::Kind::UnclosedString;
}

/// Follows the brackets in an f-string's field: only a colon or brace outside them ends its expression.
bool Scanner::endsFieldExpression() {
    Format &field = formats.back();
    const char mark = peek();
    if (mark == '(' || mark == '[' || mark == '{') {
        ++field.brackets;
    } else if (field.brackets > 0) {
        field.brackets -= mark == ')' || mark == ']' || mark == '}' ? 1 : 0;
    } else if (mark == ':') {
        field.part = Format::Part::Specification;
        return true;
    } else if (mark == '}') {
        formats.pop_back();
        return true;
    }
    return false;
}

bool Scanner::cutsOffString(const StringOpening &opening) const {
    return at == size || (isLineEnd(peek()) && opening.quote.size() == 1);
}

void Scanner::skipBlanks() {
    while (true) {
        if (peek() == ' ' || peek() == '\t' || peek() == '\f') {
            ++at;
        } else if (peek() == '\\' && isLineEnd(peek(1))) {
            skipEscape();
        } else {
            return;
        }
    }
}

void Scanner::skipNumber() {
    skipDigits();
    if (peek() == '.') {
        ++at;
        skipDigits();
    }
    const std::uint32_t exponentDigit = peek(1) == '+' || peek(1) == '-' ? 2 : 1;
    if ((peek() == 'e' || peek() == 'E') && isDigit(peek(exponentDigit))) {
        at += exponentDigit;
        skipDigits();
    }
    const std::uint32_t end = at;
    skipName();
    if (isPythonKeyword({bytes + end, at - end})) {
        at = end; // `1if ready else 0` is allowed.
    }
}

void Scanner::skipDigits() {
    while (isDigit(peek()) || peek() == '_') {
        ++at;
    }
}

void Scanner::skipName() {
    for (Character next = firstCharacter(rest()); continuesName(next.code); next = firstCharacter(rest())) {
        at += next.size;
    }
}

void Scanner::skipEscape() {
    ++at;
    if (isLineEnd(peek())) {
        skipLineEnd();
    } else if (at < size) {
        ++at;
    }
}

void Scanner::skipFormatEscape(bool raw) {
    if (peek(1) == '{' || peek(1) == '}') {
        ++at; // A backslash does not stop a brace from marking a field.
    } else if (!raw && rest().starts_with("\\N{")) {
        at += static_cast<std::uint32_t>(std::min(rest().find_first_of("}'\"\r\n"), rest().size()));
        at += peek() == '}' ? 1 : 0;
    } else {
        skipEscape();
    }
}

void Scanner::skipLineEnd() {
    at += peek() == '\r' && peek(1) == '\n' ? 2 : 1;
}

} // namespace stagelight::pysyntax
