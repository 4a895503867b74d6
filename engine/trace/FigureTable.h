#pragma once

#include "engine/trace/Figure.h"
#include "engine/trace/Table.h"

/// What a figure says, without the drawing.
namespace stagelight::trace {

/// Its own, or else that of its first axes that have one.
std::string titleOf(const Figure &figure);

/// A row for each mark: its position and value, after the name of its series where there are several.
Table tableOf(const Figure &figure);

} // namespace stagelight::trace
