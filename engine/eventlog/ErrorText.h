#pragma once

#include "engine/syntax/SourceFile.h"

/// Reads what Spark says about a program.
namespace stagelight::eventlog {

/// The one line that says what went wrong, out of Spark's pages of messages and stack traces: the error at
/// the foot of a Python traceback, else the first line from its innermost exception on.
std::string gistOfError(std::string_view report);

/// Spark names only a line, so this is all of it from its first word on; empty if there is no such line.
Span codeOnLine(const SourceFile &program, int line);

} // namespace stagelight::eventlog
