#pragma once

#include <span>
#include <string>
#include <string_view>

namespace stagelight {

/// "Did you mean 'flatMap'?" if one of `known` is close to `typed`; otherwise empty.
std::string didYouMean(std::string_view typed, std::span<const std::string> known);

} // namespace stagelight
