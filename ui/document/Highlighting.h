#pragma once

#include "engine/syntax/SourceLanguage.h"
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

/// The parts of a text that differ from the plain text colour, in order. The text need not parse.
std::vector<ColouredSpan> highlight(std::string_view text, SourceLanguage language, const Theme &theme);

} // namespace stagelight
