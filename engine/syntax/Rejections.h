#pragma once

#include "engine/syntax/Span.h"

#include <string_view>

/// The mistakes that are the same in every language. Each is thrown as a ParseFailure.
namespace stagelight {

/// Returns if the text is UTF-8 without NUL bytes, and of a size that a program may have.
void checkProgramText(std::string_view text);
/// For a character that the grammar has no use for, such as one that came with pasted text.
[[noreturn]] void rejectStrayCharacter(std::string_view text, Span character);
[[noreturn]] void rejectUnopenedBracket(std::string_view text, Span closing);
[[noreturn]] void rejectUnclosedBracket(std::string_view text, Span opening, std::string_view hint = {});
[[noreturn]] void rejectMismatchedBracket(std::string_view text, Span opening, Span closing);
/// For where something else was wanted: in place of `found`, or after it if the statement ends there.
[[noreturn]] void rejectInstead(std::string_view text, std::string_view wanted, Span found, bool isAfter,
                                std::string_view hint);

/// Program text short enough to quote in a message, or else "...".
std::string_view quotable(std::string_view text);

} // namespace stagelight
