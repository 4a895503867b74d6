#pragma once

#include "engine/trace/Phrase.h"

/// Sizes and times in words, to three digits.
namespace stagelight::trace {

/// "3.2 MB".
Phrase byteCount(std::int64_t bytes);
/// "12.5 ms".
Phrase timeSpan(std::int64_t microseconds);

} // namespace stagelight::trace
