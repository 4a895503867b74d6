#include "engine/syntax/LineScanner.h"

#include "engine/syntax/Characters.h"

#include <algorithm>

namespace stagelight {

std::vector<TextLine> splitLines(std::string_view text) {
    std::vector<TextLine> lines;
    while (!text.empty()) {
        const std::size_t size = std::min(text.find_first_of("\r\n"), text.size());
        lines.push_back({text.substr(0, size), text.substr(size, text.substr(size, 2) == "\r\n" ? 2 : 1)});
        text.remove_prefix(size + lines.back().end.size());
    }
    return lines;
}

std::string_view withoutByteOrderMark(std::string_view text) {
    return text.substr(programStart(text));
}

std::string_view commentSign(SourceLanguage language) {
    return language == SourceLanguage::Python ? "#" : "//";
}

std::string commented(std::string_view line, SourceLanguage language) {
    return std::string(commentSign(language)).append(line.empty() ? "" : " ").append(line);
}

void LineScanner::scan(std::string_view line) {
    joined = false;
    while (!line.empty()) {
        std::size_t taken = 1;
        if (!closingQuote.empty()) {
            taken = scanString(line);
        } else if (language == SourceLanguage::Scala && line.starts_with("/*")) {
            ++commentDepth;
            taken = 2;
        } else if (commentDepth == 0) {
            taken = scanCode(line);
        } else if (line.starts_with("*/")) {
            --commentDepth;
            taken = 2;
        }
        line.remove_prefix(std::min(taken, line.size()));
    }
    if (closingQuote.size() == 1 && !joined) {
        closingQuote.clear();
    }
}

std::size_t LineScanner::scanString(std::string_view rest) {
    const bool isRaw = language == SourceLanguage::Scala && closingQuote.size() == 3;
    if (rest.front() == '\\' && !isRaw) {
        joined = rest.size() == 1;
        return 2;
    }
    if (!rest.starts_with(closingQuote)) {
        return 1;
    }
    // In Scala, quotes just before the closing three belong to the string.
    const std::size_t taken = isRaw ? rest.find_first_not_of('"') : closingQuote.size();
    closingQuote.clear();
    return taken;
}

std::size_t LineScanner::scanCode(std::string_view rest) {
    const char character = rest.front();
    if (rest.starts_with(commentSign(language))) {
        return rest.size();
    }
    if (character == ' ' || character == '\t') {
        return 1;
    }
    last = character;
    if (character == '"' || (character == '\'' && language == SourceLanguage::Python)) {
        closingQuote.assign(rest.starts_with(std::string(3, character)) ? 3 : 1, character);
        return closingQuote.size();
    }
    if (character == '\'') {
        // A Scala character, or else a symbol such as 'word, which has no closing quote.
        const std::size_t close = rest.substr(1, 1) == "\\" ? 3 : 2;
        return close < rest.size() && rest[close] == '\'' ? close + 1 : 1;
    }
    if (character == '(' || character == '[' || character == '{') {
        ++bracketDepth;
    } else if (character == ')' || character == ']' || character == '}') {
        bracketDepth = std::max(bracketDepth - 1, 0);
    }
    joined = rest == "\\" && language == SourceLanguage::Python;
    return 1;
}

} // namespace stagelight
