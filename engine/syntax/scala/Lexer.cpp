#include "engine/syntax/scala/Lexer.h"

#include "engine/syntax/Characters.h"
#include "engine/syntax/ParseFailure.h"
#include "engine/syntax/Rejections.h"
#include "engine/syntax/Words.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

namespace stagelight::scalasyntax {
namespace {

class Lexer {
public:
    explicit Lexer(std::string_view text) : text(text), scanner(text), scanned(programStart(text)) {}

    std::vector<Lexeme> run() && {
        while (lexemes.empty() || lexemes.back().kind != Lexeme::Kind::End) {
            take(scanner.next());
        }
        return std::move(lexemes);
    }

private:
    /// A bracket, an interpolated string, or a `case` before its arrow.
    struct Opener {
        std::size_t index = 0;
        std::uint32_t indent = 0;
    };

    void take(Lexeme lexeme) {
        noteGap(lexeme);
        switch (lexeme.kind) {
        case Lexeme::Kind::Comment:
            startsLine |= slice(text, lexeme.span).find_first_of("\r\n") != std::string_view::npos;
            return;
        case Lexeme::Kind::UnclosedComment:
            failParse({lexeme.span.begin, lexeme.span.begin + 2}, "this comment is never closed",
                      "End it with */. Comments nest, so a /* inside it needs a */ of its own.");
        case Lexeme::Kind::UnclosedString: failUnclosedString(lexeme.span);
        case Lexeme::Kind::Invalid: rejectInvalid(lexeme.span);
        default: break;
        }
        if (startsLine && separatesStatements(lexeme)) {
            const std::uint32_t end = lexemes.back().span.end;
            lexemes.push_back({Lexeme::Kind::Newline, {end, afterBlankLine ? lexeme.span.begin : end}});
        }
        track(lexeme);
        lexemes.push_back(lexeme);
        startsLine = afterBlankLine = false;
    }

    void noteGap(const Lexeme &lexeme) {
        const std::string_view gap = slice(text, {scanned, lexeme.span.begin});
        scanned = lexeme.span.end;
        if (const std::size_t last = gap.find_last_of("\r\n"); last != std::string_view::npos) {
            startsLine = true;
            afterBlankLine |= std::ranges::count(gap, gap[last]) > 1;
            indent = static_cast<std::uint32_t>(gap.size() - last - 1);
        }
    }

    std::string_view reserved(const Lexeme &lexeme) const {
        const bool isReserved = lexeme.kind == Lexeme::Kind::Keyword || lexeme.kind == Lexeme::Kind::Mark;
        return isReserved ? lexeme.spelling(text) : std::string_view();
    }
    const Lexeme &innermost() const { return lexemes[open.back().index]; }

    bool separatesStatements(const Lexeme &next) const {
        if (lexemes.empty() || (!open.empty() && reserved(innermost()) != "{")) {
            return false;
        }
        return isAmong(reserved(lexemes.back()),
                       {"", "this", "null", "true", "false", "return", "type", "_", ")", "]", "}"}) &&
               !isAmong(reserved(next),
                        {"catch", "else", "extends", "finally", "forSome", "match", "with", "yield",
                         ",",     ".",    ";",       ":",       "=",       "=>",    "<-",   "<:",
                         "<%",    ">:",   "[",       ")",       "]",       "}"});
    }

    void track(const Lexeme &lexeme) {
        const std::string_view word = reserved(lexeme);
        const bool closes = lexeme.kind == Lexeme::Kind::End || isAmong(word, {")", "]", "}"});
        while ((closes || isAmong(word, {"=>", "<-", "class", "object"})) && !open.empty() &&
               reserved(innermost()) == "case") {
            open.pop_back();
        }
        if (lexeme.kind == Lexeme::Kind::FormatStart || isAmong(word, {"(", "[", "{", "case"})) {
            open.push_back({lexemes.size(), indent});
        } else if (lexeme.kind == Lexeme::Kind::FormatEnd) {
            open.pop_back();
        } else if (lexeme.kind == Lexeme::Kind::End) {
            if (!open.empty()) {
                failUnclosedBracket();
            }
        } else if (closes) {
            close(lexeme.span);
        }
    }

    void close(Span closing) {
        if (open.empty()) {
            rejectUnopenedBracket(text, closing);
        }
        const auto fits = [&](const Opener &opener) {
            const std::string_view mark = reserved(lexemes[opener.index]);
            return mark.size() == 1 && closerOf(mark[0]) == text[closing.begin];
        };
        if (!fits(open.back())) {
            if (std::ranges::any_of(open, fits)) {
                failUnclosedBracket();
            }
            rejectMismatchedBracket(text, innermost().span, closing);
        }
        if (startsLine && indent < open.back().indent && !suspect && text[closing.begin] == '}') {
            suspect = innermost().span;
        }
        lexemes[open.back().index].toCloser = static_cast<std::uint32_t>(lexemes.size() - open.back().index);
        open.pop_back();
    }

    [[noreturn]] void failUnclosedBracket() const {
        const Span bracket =
            reserved(innermost()) == "{" ? suspect.value_or(innermost().span) : innermost().span;
        rejectUnclosedBracket(text, bracket);
    }

    [[noreturn]] void failUnclosedString(Span span) const {
        if (span.empty()) {
            span.begin = innermost().span.begin;
        } else if (open.size() >= 2 &&
                   lexemes[open[open.size() - 2].index].kind == Lexeme::Kind::FormatStart) {
            failUnclosedBracket();
        }
        const std::string_view string = slice(text, span);
        if (const std::size_t quote = string.find('"'); string.substr(quote).starts_with(R"(""")")) {
            failParse({span.begin, span.begin + static_cast<std::uint32_t>(quote) + 3},
                      "this string is never closed", R"(End it with """.)");
        }
        failParse(
            span, "this string is not closed on its line",
            R"(End it with a plain ". A " inside the text is written \", and text of several lines stands between """.)");
    }

    [[noreturn]] void rejectInvalid(Span span) const {
        if (text[span.begin] == '\'' || text[span.begin] == '`') {
            failParse({span.begin, span.begin + 1},
                      fmt::format("this {} is not closed on its line", text[span.begin]),
                      "A string stands in double quotes, and one character in single quotes.");
        }
        rejectStrayCharacter(text, span);
    }

    std::string_view text;
    Scanner scanner;
    std::uint32_t scanned;
    std::vector<Lexeme> lexemes;
    std::vector<Opener> open;
    /// The first brace that was closed further left than its line starts: the likeliest to lack its own
    /// closer.
    std::optional<Span> suspect;
    std::uint32_t indent = 0;
    bool startsLine = false;
    bool afterBlankLine = false;
};

} // namespace

std::vector<Lexeme> lexProgram(std::string_view text) {
    return Lexer(text).run();
}

} // namespace stagelight::scalasyntax
