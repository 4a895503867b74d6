#pragma once

#include "engine/syntax/Span.h"

namespace stagelight {

/// A piece of program text, for highlighting and for edits that must not touch strings or comments.
struct Token {
    enum class Kind : std::uint8_t {
        Keyword, ///< With literals such as True and null. Words that are reserved only in places are names.
        Name,
        Number,
        String, ///< With prefix and quotes. Interpolated fields are tokens between its String pieces.
        Comment,
        Operator, ///< Also brackets, commas, colons and dots.
        Invalid,  ///< A character that has no meaning in the language.
    };

    Kind kind = Kind::Invalid;
    Span span;
    bool operator==(const Token &) const = default;
};

} // namespace stagelight
