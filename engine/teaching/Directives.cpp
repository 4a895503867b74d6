#include "engine/teaching/Directives.h"

#include "engine/syntax/python/PythonTokens.h"
#include "engine/syntax/scala/ScalaTokens.h"
#include "engine/teaching/Mistake.h"

#include <fmt/format.h>

namespace stagelight::teaching {
namespace {

constexpr std::string_view blanks = " \t\r";

Word slice(const Word &word, std::size_t from, std::size_t to = std::string::npos) {
    to = std::min(to, word.text.size());
    from = std::min(from, to);
    return {word.text.substr(from, to - from),
            {word.span.begin + static_cast<std::uint32_t>(from),
             word.span.begin + static_cast<std::uint32_t>(to)}};
}

Placeholder readPlaceholder(const Word &inside) {
    auto [path, argument] = splitAt(trimmed(inside), ' ');
    auto [name, fact] = splitAt(path, '.');
    if (path.text.find('.') == std::string::npos) {
        std::swap(name, fact);
    }
    return {std::move(name), std::move(fact), std::move(argument)};
}

void addLine(Wording &wording, const Word &line) {
    for (std::size_t at = 0; at < line.text.size();) {
        const std::size_t opening = line.text.find_first_of("`{", at);
        wording.emplace_back(Run{.text = slice(line, at, opening).text});
        if (opening == std::string::npos) {
            return;
        }
        const char closer = line.text[opening] == '{' ? '}' : '`';
        const std::size_t closing = line.text.find(closer, opening + 1);
        if (closing == std::string::npos) {
            refuse(slice(line, opening, opening + 1).span,
                   fmt::format("this {} is not closed on its line", line.text[opening]),
                   fmt::format("End it with {}.", closer));
        }
        const Word inside = slice(line, opening + 1, closing);
        if (closer == '}') {
            wording.emplace_back(readPlaceholder(inside));
        } else {
            wording.emplace_back(Run{Run::Style::Code, inside.text});
        }
        at = closing + 1;
    }
}

} // namespace

Word trimmed(const Word &word) {
    return slice(word, word.text.find_first_not_of(blanks), word.text.find_last_not_of(blanks) + 1);
}

std::pair<Word, Word> splitAt(const Word &word, char separator) {
    const std::size_t at = std::min(word.text.find(separator), word.text.size());
    return {trimmed(slice(word, 0, at)), trimmed(slice(word, at + 1))};
}

std::vector<Directive> findDirectives(const SourceFile &source, SourceLanguage language) {
    const bool isPython = language == SourceLanguage::Python;
    const std::string_view marker = isPython ? "#" : "//";
    std::vector<Directive> directives;
    std::uint32_t previousEnd = 0;
    for (const Token &token : isPython ? tokenizePython(source.text()) : tokenizeScala(source.text())) {
        const std::string_view gap = source.text({previousEnd, token.span.begin});
        const bool startsLine = previousEnd == 0 || gap.find_first_of("\r\n") != std::string_view::npos;
        previousEnd = token.span.end;
        if (token.kind != Token::Kind::Comment || !startsLine ||
            !source.text(token.span).starts_with(marker)) {
            continue;
        }
        const int line = source.locate(token.span.begin).line;
        const Word comment = slice({std::string(source.text(token.span)), token.span}, marker.size());
        if (const Word words = trimmed(comment); words.text.starts_with('@')) {
            auto [name, rest] = splitAt(words, ' ');
            directives.push_back({.name = std::move(name), .rest = std::move(rest), .line = line});
        } else if (!directives.empty()) {
            Directive &open = directives.back();
            // Comments under these two are the student's, or belong to the code.
            const bool takesLines = open.name.text != "@fill" && open.name.text != "@check";
            if (takesLines && line == open.line + std::ssize(open.body) + 1) {
                open.body.push_back(slice(comment, comment.text.starts_with(' ') ? 1 : 0));
            }
        }
    }
    return directives;
}

Wording readWording(const std::vector<Word> &lines) {
    Wording wording;
    bool startsParagraph = false;
    for (const Word &untrimmed : lines) {
        const Word line = trimmed(untrimmed);
        if (!line.text.empty() && !wording.empty()) {
            wording.emplace_back(startsParagraph ? Run{Run::Style::ParagraphBreak, "\n"} : Run{.text = " "});
        }
        startsParagraph = line.text.empty();
        addLine(wording, line);
    }
    return wording;
}

} // namespace stagelight::teaching
