#pragma once

#include "engine/syntax/scala/Scanner.h"

namespace stagelight::scalasyntax {

/// A program's lexemes up to End, with every bracket matched, and a Newline wherever a line end separates
/// statements. A Newline's span is empty unless a blank line follows. An error throws a ParseFailure.
std::vector<Lexeme> lexProgram(std::string_view text);

/// A lexeme's text, with Unicode arrows as their plain forms and a quoted name without its backticks.
std::string_view spellingOf(std::string_view text, const Lexeme &lexeme);

} // namespace stagelight::scalasyntax
