#include "engine/sql/types/Errors.h"

#include <fmt/format.h>

namespace stagelight::sql {

void raise(std::string exception, std::string_view condition, std::string_view message, std::string hint) {
    fail(std::move(exception), fmt::format("[{}] {}", condition, message), std::move(hint));
}

void reject(Span span, std::string_view condition, std::string_view message, std::string hint) {
    throw ProgramError({.span = span,
                        .name = "AnalysisException",
                        .message = fmt::format("[{}] {}", condition, message),
                        .hint = std::move(hint)});
}

void raiseTooManyRows(Span subquery) {
    throw ProgramError(
        {.span = subquery,
         .name = "SparkException",
         .message =
             "[SCALAR_SUBQUERY_TOO_MANY_ROWS] A sub-query that stands for a value gave more than one row."});
}

void unsupportedAt(Span span, std::string feature) {
    try {
        unsupported(std::move(feature));
    } catch (ProgramError &error) {
        error.diagnostic.span = span;
        throw;
    }
}

} // namespace stagelight::sql
