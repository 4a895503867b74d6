#pragma once

#include "engine/value/ProgramError.h"

/// Spark's errors: the name of an exception, and a message that starts with "[CONDITION]".
namespace stagelight::sql {

[[noreturn]] void raise(std::string exception, std::string_view condition, std::string_view message,
                        std::string hint = {});
/// An AnalysisException at this place in the program.
[[noreturn]] void reject(Span span, std::string_view condition, std::string_view message,
                         std::string hint = {});
[[noreturn]] void raiseTooManyRows(Span subquery);
/// See unsupported().
[[noreturn]] void unsupportedAt(Span span, std::string feature);

} // namespace stagelight::sql
