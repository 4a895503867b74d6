#pragma once

#include "engine/library/Regex.h"

/// Python's dialect of regular expressions and of their replacement texts.
namespace stagelight::py {

/// With Python's values, as `re.IGNORECASE` has.
enum RegexFlag : std::uint16_t {
    IgnoreCase = 2,
    Multiline = 8,
    DotAll = 16,
    UnicodeClasses = 32,
    Verbose = 64,
    AsciiClasses = 256
};

/// Raises `re.error`.
std::shared_ptr<const Regex> compilePattern(std::string_view pattern, std::int64_t flags);

/// Literal text and then a group, or npos after the last text.
struct ReplacementPart {
    std::string text;
    std::size_t group = std::string::npos;
};
std::vector<ReplacementPart> parseReplacement(std::string_view replacement, const Regex &regex);
/// Or npos.
std::size_t groupNumber(const Regex &regex, std::string_view name);

} // namespace stagelight::py
