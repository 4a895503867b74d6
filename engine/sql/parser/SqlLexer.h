#pragma once

#include "engine/syntax/Span.h"

#include <string>
#include <string_view>
#include <vector>

namespace stagelight::sql {

struct SqlToken {
    enum class Kind : std::uint8_t {
        Word,       ///< A keyword or a plain name.
        QuotedName, ///< In backticks.
        String,
        Number, ///< With its suffix, if it has one.
        Symbol,
        End,
    };

    Kind kind = Kind::End;
    Span span;
    std::string text; ///< A word or number in capitals; a string or quoted name without quotes and escapes.
};

/// The last token is End. Comments are dropped, but the brackets of a hint, `/*+` and `*/`, are symbols.
std::vector<SqlToken> splitSql(std::string_view source);

/// Raises a ParseException that shows the place in the text, as Spark's does.
[[noreturn]] void failSql(std::string_view source, Span where, std::string_view message,
                          std::string hint = {}, std::string_view errorClass = "PARSE_SYNTAX_ERROR");

} // namespace stagelight::sql
