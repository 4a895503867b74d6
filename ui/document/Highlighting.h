#pragma once

#include "engine/syntax/Span.h"

#include <QColor>

#include <string_view>
#include <vector>

namespace stagelight {

struct Theme;

struct ColouredSpan {
    Span span;
    QColor colour;
};

/// The parts of a Python text that differ from the plain text colour, in order. The text need not parse.
std::vector<ColouredSpan> highlightPython(std::string_view text, const Theme &theme);

} // namespace stagelight
