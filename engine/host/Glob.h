#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace stagelight {

/// Whether a path has any of Hadoop's wildcards: `*`, `?`, `[a-z]` or `{a,b}`.
bool hasWildcards(std::string_view pattern);
/// Every pattern that the alternatives in braces spell out. They may nest, and may contain slashes.
std::vector<std::string> expandBraces(const std::string &pattern);
/// Matches one name against a pattern without braces. A backslash makes the next character plain.
bool matchesGlob(std::string_view pattern, std::string_view name);

} // namespace stagelight
