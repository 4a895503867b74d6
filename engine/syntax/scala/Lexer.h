#pragma once

#include "engine/syntax/scala/Scanner.h"

namespace stagelight::scalasyntax {

/// A program's lexemes up to End, with every bracket matched, and a Newline wherever a line end separates
/// statements. A Newline's span is empty unless a blank line follows. An error throws a ParseFailure.
std::vector<Lexeme> lexProgram(std::string_view text);

} // namespace stagelight::scalasyntax
