#pragma once

#include "engine/syntax/Span.h"

#include <string_view>
#include <vector>

namespace stagelight {

/// A piece of program text, for highlighting and for edits that must not touch strings or comments.
struct Token {
    enum class Kind : std::uint8_t {
        Keyword, ///< With True, False and None; `match`, `case` and `type` are names.
        Name,
        Number,
        String, ///< With prefix and quotes. An f-string's fields are tokens between its String pieces.
        Comment,
        Operator, ///< Also brackets, commas, colons and dots.
        Invalid,  ///< A character that has no meaning in the language.
    };

    Kind kind = Kind::Invalid;
    Span span;
    bool operator==(const Token &) const = default;
};

/// Splits any text, however broken, into tokens in order. White space, line ends and the backslashes that
/// join lines are left out. An unclosed string runs to the end of its line, or of the text if triple-quoted.
std::vector<Token> tokenizePython(std::string_view text);

bool isPythonKeyword(std::string_view word);

} // namespace stagelight
