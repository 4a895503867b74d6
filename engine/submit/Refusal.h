#pragma once

#include "engine/syntax/Diagnostic.h"

namespace stagelight::submit {

/// Thrown for a program that cannot be handed to Spark.
struct Refusal {
    Refusal(Span span, std::string message, std::string hint = {})
        : diagnostic{.span = span,
                     .name = "Not sent to Spark",
                     .message = std::move(message),
                     .hint = std::move(hint)} {}

    Diagnostic diagnostic;
};

} // namespace stagelight::submit
