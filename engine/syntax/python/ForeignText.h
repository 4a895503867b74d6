#pragma once

#include "engine/syntax/Span.h"

#include <string>
#include <string_view>

/// Explains text that is not Python 3: what comes with pasting from slides, shells and notebooks, and the
/// habits of Python 2, Scala and Java. Each `reject` function throws a ParseFailure.
namespace stagelight::pysyntax {

/// Returns if a Python statement might start with this lexeme.
void rejectForeignLineStart(std::string_view text, Span first);
/// Returns if Python has this operator.
void rejectForeignOperator(std::string_view text, Span symbol);
[[noreturn]] void rejectCharacter(std::string_view text, Span character);

std::string unclosedStringHint(std::string_view string, std::string_view quote);

} // namespace stagelight::pysyntax
