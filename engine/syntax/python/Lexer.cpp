#include "engine/syntax/python/Lexer.h"

#include "engine/syntax/Characters.h"
#include "engine/syntax/ParseFailure.h"
#include "engine/syntax/Rejections.h"
#include "engine/syntax/python/ForeignText.h"

#include <fmt/core.h>

namespace stagelight::pysyntax {
namespace {

class Lexer {
public:
    explicit Lexer(std::string_view text) : text(text), scanner(text), lineStart(programStart(text)) {}

    Lexed<Lexeme> run() && {
        try {
            while (take(scanner.next())) {
            }
            return {.lexemes = std::move(lexemes)};
        } catch (const ParseFailure &failure) {
            lexemes.resize(finishedLexemes);
            lexemes.push_back({Lexeme::Kind::Error, failure.diagnostic.span});
            return {std::move(lexemes), failure.diagnostic};
        }
    }

private:
    /// Indentation must order lines the same way whether a tab is worth eight columns or one.
    struct Indentation {
        std::uint32_t columns = 0;
        std::uint32_t characters = 0;
    };

    bool take(Lexeme lexeme) {
        switch (lexeme.kind) {
        case Lexeme::Kind::End: finish(lexeme); return false;
        case Lexeme::Kind::Comment: return true;
        case Lexeme::Kind::Newline: endLine(lexeme); return true;
        case Lexeme::Kind::UnclosedString: failUnclosedString(lexeme.span);
        case Lexeme::Kind::Invalid: rejectCharacter(text, lexeme.span);
        default: break;
        }
        if (lexemes.size() == finishedLexemes) {
            rejectForeignLineStart(text, lexeme.span);
            indent(lexeme.span);
        }
        if (lexeme.kind == Lexeme::Kind::Operator) {
            rejectForeignOperator(text, lexeme.span);
            matchBracket(lexeme);
        } else if (lexeme.kind == Lexeme::Kind::FormatStart) {
            open.push_back(lexeme);
        } else if (lexeme.kind == Lexeme::Kind::FormatEnd) {
            open.pop_back();
        }
        lexemes.push_back(lexeme);
        return true;
    }

    void endLine(Lexeme end) {
        if (open.empty() && lexemes.size() > finishedLexemes) {
            lexemes.push_back({Lexeme::Kind::Newline, {end.span.begin, end.span.begin}});
            finishedLexemes = lexemes.size();
        }
        lineStart = end.span.end;
    }

    void finish(Lexeme end) {
        if (!open.empty()) {
            failUnclosedBracket();
        }
        endLine(end);
        lexemes.insert(lexemes.end(), levels.size() - 1, {Lexeme::Kind::Dedent, end.span});
        lexemes.push_back(end);
    }

    Indentation measureIndentation() const {
        Indentation width;
        for (std::uint32_t at = lineStart;; ++at) {
            switch (text[at]) {
            case ' ': width = {width.columns + 1, width.characters + 1}; break;
            case '\t': width = {(width.columns / 8 + 1) * 8, width.characters + 1}; break;
            case '\f': width = {}; break;
            default: return width;
            }
        }
    }

    void indent(Span first) {
        const Indentation width = measureIndentation();
        const Span margin{lineStart, first.begin};
        const bool deeper = width.columns > levels.back().columns;
        while (width.columns < levels.back().columns) {
            levels.pop_back();
            lexemes.push_back({Lexeme::Kind::Dedent, first});
        }
        if (!deeper && width.columns != levels.back().columns) {
            failParse(margin, "this line does not line up with any block above it",
                      "Indent it exactly as far as the other lines of its block.", "IndentationError");
        }
        if (deeper ? width.characters <= levels.back().characters
                   : width.characters != levels.back().characters) {
            failParse(margin, "the indentation mixes tabs and spaces",
                      "Indent every line with spaces only, four for each level.", "TabError");
        }
        if (deeper) {
            levels.push_back(width);
            lexemes.push_back({Lexeme::Kind::Indent, margin});
        }
    }

    void matchBracket(Lexeme lexeme) {
        const char mark = text[lexeme.span.begin];
        if (openingBrackets.find(mark) != std::string_view::npos) {
            open.push_back(lexeme);
        } else if (closingBrackets.find(mark) == std::string_view::npos) {
            return;
        } else if (open.empty() || (inField() && mark != '}')) {
            rejectUnopenedBracket(text, lexeme.span);
        } else if (mark != closerOf(text[open.back().span.begin])) {
            rejectMismatchedBracket(text, open.back().span, lexeme.span);
        } else {
            open.pop_back();
        }
    }

    bool inField() const {
        return open.size() >= 2 && open[open.size() - 2].kind == Lexeme::Kind::FormatStart;
    }

    [[noreturn]] void failUnclosedBracket() const {
        rejectUnclosedBracket(
            text, open.back().span,
            inField() ? "End the f-string's field with '}', or write '{{' for a plain brace." : "");
    }

    [[noreturn]] void failUnclosedString(Span span) const {
        if (!open.empty() && open.back().kind == Lexeme::Kind::FormatStart) {
            span.begin = open.back().span.begin;
        } else if (inField() || StringOpening::read(slice(text, span)).size == 0) {
            failUnclosedBracket();
        }
        const std::string_view string = slice(text, span);
        const StringOpening opening = StringOpening::read(string);
        if (opening.quote.size() == 3) {
            failParse({span.begin, span.begin + opening.size}, "this string is never closed",
                      fmt::format("End it with {}.", opening.quote));
        }
        failParse(span, "this string is not closed on its line", unclosedStringHint(string, opening.quote));
    }

    std::string_view text;
    Scanner scanner;
    std::uint32_t lineStart;
    std::vector<Lexeme> lexemes;
    std::size_t finishedLexemes = 0; ///< How many belong to complete logical lines.
    std::vector<Lexeme> open;        ///< Brackets and f-strings.
    std::vector<Indentation> levels{Indentation{}};
};

} // namespace

Lexed<Lexeme> lexProgram(std::string_view text) {
    return Lexer(text).run();
}

} // namespace stagelight::pysyntax
