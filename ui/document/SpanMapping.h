#pragma once

#include "engine/syntax/TextEdit.h"

#include <optional>
#include <string_view>

/// Following a place in the text while the text changes.
namespace stagelight {

/// Where `span` is after the edits, which are in order. It stretches over edits inside it, and is lost to one
/// that removes its start or runs past its end.
std::optional<Span> spanAfterEdits(Span span, const std::vector<TextEdit> &edits);

/// The one edit that turns `before` into `after`.
TextEdit editBetween(std::string_view before, std::string_view after);

} // namespace stagelight
