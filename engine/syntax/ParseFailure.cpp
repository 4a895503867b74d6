#include "engine/syntax/ParseFailure.h"

namespace stagelight {

void failParse(Span span, std::string_view message, std::string_view hint, std::string_view name) {
    throw ParseFailure({.span = span,
                        .name = std::string(name),
                        .message = std::string(message),
                        .hint = std::string(hint)});
}

void refuseParse(Span span, std::string_view feature, std::string_view hint) {
    throw ParseFailure({.kind = Diagnostic::Kind::Unsupported,
                        .span = span,
                        .message = std::string(feature),
                        .hint = std::string(hint)});
}

} // namespace stagelight
