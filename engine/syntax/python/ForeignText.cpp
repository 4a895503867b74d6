#include "engine/syntax/python/ForeignText.h"

#include "engine/syntax/Characters.h"
#include "engine/syntax/ParseFailure.h"
#include "engine/syntax/Rejections.h"

#include <fmt/core.h>

#include <initializer_list>

namespace stagelight::pysyntax {
namespace {

struct Explanation {
    std::string_view written;
    std::string_view message;
    std::string_view hint;
};

void rejectListed(std::string_view text, Span span, std::initializer_list<Explanation> explanations) {
    const std::string_view written = slice(text, span);
    for (const Explanation &explanation : explanations) {
        if (explanation.written == written) {
            failParse(span, explanation.message, explanation.hint);
        }
    }
}

[[noreturn]] void rejectBackslash(std::string_view text, Span backslash) {
    const std::size_t next = text.find_first_not_of(" \t", backslash.end);
    const auto end = static_cast<std::uint32_t>(next == std::string_view::npos ? text.size() : next);
    if (end > backslash.end && (end == text.size() || isLineEnd(text[end]))) {
        failParse({backslash.begin, end}, "there is a space after this backslash",
                  "Delete the space: a backslash joins two lines only as the very last character.");
    }
    if (end < text.size() && text[end] == '#') {
        failParse(backslash, "a comment cannot follow a backslash",
                  "Put the whole expression in parentheses; then its lines need no backslashes.");
    }
    failParse(backslash, "a backslash outside a string must end its line and have a line after it",
              "Remove it, or move the rest of the statement to the next line. To divide, write /.");
}

} // namespace

void rejectForeignLineStart(std::string_view text, Span first) {
    constexpr std::string_view removeCommand = "Remove the line, or put # in front of it.";
    rejectListed(
        text, first,
        {{".", "this line starts with a dot, but the statement above has already ended",
          "Put the whole chain of calls in parentheses, or end the line above with a backslash."},
         {">>>", "'>>>' is the prompt of Python's shell, not part of a program",
          "Remove the prompts, and the lines of output between them."},
         {"%", "a line that starts with '%' is a notebook command, not Python", removeCommand},
         {"!", "a line that starts with '!' is a notebook's shell command, not Python", removeCommand},
         {"//", "'//' does not start a comment in Python", "Start a comment with #."}});
}

void rejectForeignOperator(std::string_view text, Span symbol) {
    if (symbol.size() == 1) {
        return;
    }
    rejectListed(text, symbol,
                 {{"<>", "'<>' is Python 2", "In Python 3, write != for \"not equal\"."},
                  {"=>", "'=>' is Scala, not Python",
                   "Write a function as lambda x: x + 1, and \"greater or equal\" as >=."},
                  {"&&", "Python has no '&&'", "Write 'and'; between DataFrame columns, write (a) & (b)."},
                  {"||", "Python has no '||'", "Write 'or'; between DataFrame columns, write (a) | (b)."},
                  {"===", "Python has no '==='", "Compare with ==."}});
}

void rejectCharacter(std::string_view text, Span character) {
    rejectListed(
        text, character,
        {{"`", "backticks are Python 2", "In Python 3, write repr(x) for `x`. Strings take ' or \"."},
         {"}", "this '}' in an f-string has nothing to close", "Write '}}' for a plain brace."},
         {"$", "'$' has no meaning in Python",
          "Remove it if it is a shell prompt. For a column, write col(\"name\")."},
         {"?", "'?' has no meaning in Python", "To choose a value, write a if condition else b."}});
    if (text[character.begin] == '\\') {
        rejectBackslash(text, character);
    }
    rejectStrayCharacter(text, character);
}

std::string unclosedStringHint(std::string_view string, std::string_view quote) {
    if (string.find(quote == "'" ? "’" : "”") != std::string_view::npos) {
        return fmt::format("A curly quote does not end a string; type a plain {} in its place.", quote);
    }
    if (string.find(fmt::format("\\{}", quote)) != std::string_view::npos) {
        return "A quote after a backslash does not end a string; write \\\\ for the backslash itself.";
    }
    return fmt::format("End it with {0}. A {0} inside the text is written \\{0}.", quote);
}

} // namespace stagelight::pysyntax
