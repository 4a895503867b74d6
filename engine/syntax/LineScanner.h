#pragma once

#include "engine/syntax/SourceLanguage.h"

#include <string>
#include <vector>

namespace stagelight {

/// A line of a text. LF, CRLF and CR all end lines.
struct TextLine {
    std::string_view text;
    std::string_view end;

    std::string_view indent() const { return text.substr(0, text.find_first_not_of(" \t")); }
    std::string_view afterIndent() const { return text.substr(indent().size()); }
};

std::vector<TextLine> splitLines(std::string_view text);
std::string_view withoutByteOrderMark(std::string_view text);
std::string_view commentSign(SourceLanguage language);
/// One line as a comment.
std::string commented(std::string_view line, SourceLanguage language);

/// Follows strings, comments and brackets from line to line, through text that need not parse.
class LineScanner {
public:
    explicit LineScanner(SourceLanguage language) : language(language) {}

    void scan(std::string_view line);

    /// Whether the next line starts inside a string or a block comment.
    bool inText() const { return !closingQuote.empty() || commentDepth > 0; }
    /// Whether the next line is not in text or brackets, nor joined on by a backslash.
    bool atLogicalLine() const { return !inText() && bracketDepth == 0 && !joined; }
    /// The last character so far that is not a space or part of a comment.
    char lastCode() const { return last; }

private:
    /// Each returns how many characters it has dealt with.
    std::size_t scanString(std::string_view rest);
    std::size_t scanCode(std::string_view rest);

    SourceLanguage language;
    std::string closingQuote;
    int commentDepth = 0;
    int bracketDepth = 0;
    bool joined = false;
    char last = '\0';
};

} // namespace stagelight
