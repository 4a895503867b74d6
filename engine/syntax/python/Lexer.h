#pragma once

#include "engine/syntax/LexemeCursor.h"
#include "engine/syntax/python/Scanner.h"

namespace stagelight::pysyntax {

/// A program as logical lines, with indentation as lexemes and every bracket matched. After an error it ends
/// with Error in place of that whole logical line. So a mistake on an earlier line is reported first, and an
/// unclosed bracket rather than whatever it swallowed.
Lexed<Lexeme> lexProgram(std::string_view text);

} // namespace stagelight::pysyntax
