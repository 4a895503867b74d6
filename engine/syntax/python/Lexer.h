#pragma once

#include "engine/syntax/Diagnostic.h"
#include "engine/syntax/python/Scanner.h"

#include <optional>

namespace stagelight::pysyntax {

/// A program as logical lines, with indentation as lexemes and every bracket matched.
struct LexedProgram {
    /// Ends with End, or with Error in place of the whole logical line that has the error. So a mistake on
    /// an earlier line is reported first, and an unclosed bracket rather than whatever it swallowed.
    std::vector<Lexeme> lexemes;
    std::optional<Diagnostic> error;
};

LexedProgram lexProgram(std::string_view text);

} // namespace stagelight::pysyntax
