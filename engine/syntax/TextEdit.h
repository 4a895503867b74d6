#pragma once

#include "engine/syntax/Span.h"

#include <string>
#include <vector>

namespace stagelight {

/// Replaces a span of a program's text.
struct TextEdit {
    Span span;
    std::string replacement;
    bool operator==(const TextEdit &) const = default;
};

/// Applies edits whose spans refer to the text as it is now and do not overlap; insertions at one place
/// keep their order. Returns the edits that undo them.
std::vector<TextEdit> applyEdits(std::string &text, std::vector<TextEdit> edits);

} // namespace stagelight
