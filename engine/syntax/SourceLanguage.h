#pragma once

#include <cstdint>
#include <string_view>

namespace stagelight {

/// The languages that programs are written in.
enum class SourceLanguage : std::uint8_t { Python, Scala };

/// Whether a file's name ends so, in capitals or not. `extension` is in lower case.
constexpr bool hasExtension(std::string_view path, std::string_view extension) {
    if (path.size() < extension.size()) {
        return false;
    }
    path.remove_prefix(path.size() - extension.size());
    for (std::size_t at = 0; at < path.size(); ++at) {
        if (path[at] != extension[at] && (path[at] < 'A' || path[at] - 'A' + 'a' != extension[at])) {
            return false;
        }
    }
    return true;
}

/// The language that a file's name announces. Only its contents tell a Jupyter notebook's: see Notebook.h.
constexpr SourceLanguage languageOf(std::string_view path) {
    return hasExtension(path, ".scala") || hasExtension(path, ".sc") ? SourceLanguage::Scala
                                                                     : SourceLanguage::Python;
}

} // namespace stagelight
