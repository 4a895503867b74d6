#pragma once

#include "engine/pipeline/Program.h"

/// Questions about a program's lines, white space and comments.
namespace stagelight::pipeline {

constexpr std::string_view blanks = " \t\f";

Span lineAt(const Program &program, std::uint32_t offset);
std::string lineEnd(const Program &program);
/// The first offset from here on that holds none of these characters.
std::uint32_t skip(const Program &program, std::uint32_t offset, std::string_view characters);
std::string indentAt(const Program &program, std::uint32_t offset);
std::string deeper(const Program &program, const std::string &indent);
bool startsLine(const Program &program, std::uint32_t offset);
/// The offset itself, or past the comment that starts there.
std::uint32_t skipComment(const Program &program, std::uint32_t offset);
/// Whether only comments follow on the line, and end on it.
bool endsCode(const Program &program, std::uint32_t offset);
bool ownsItsLines(const Program &program, Span statements);
/// The next token after an expression.
std::uint32_t nextToken(const Program &program, std::uint32_t offset);

} // namespace stagelight::pipeline
