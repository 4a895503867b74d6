#pragma once

#include "engine/syntax/Diagnostic.h"

#include <exception>
#include <string_view>

namespace stagelight {

/// Carries the first error out of a recursive-descent parser. It never leaves the parser's entry point.
struct ParseFailure : std::exception {
    explicit ParseFailure(Diagnostic diagnostic) : diagnostic(std::move(diagnostic)) {}
    Diagnostic diagnostic;
};

/// Reports a mistake in the program.
[[noreturn]] void failParse(Span span, std::string_view message, std::string_view hint = {},
                            std::string_view name = "SyntaxError");

/// Reports a program that is past one of Stagelight's limits.
[[noreturn]] void refuseParse(Span span, std::string_view feature, std::string_view hint);

} // namespace stagelight
