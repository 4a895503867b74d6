#pragma once

#include <cstdint>
#include <string_view>

namespace stagelight {

/// The languages that programs are written in.
enum class SourceLanguage : std::uint8_t { Python, Scala };

/// The language that a file's name announces. Only its contents tell a Jupyter notebook's: see Notebook.h.
constexpr SourceLanguage languageOf(std::string_view path) {
    return path.ends_with(".scala") || path.ends_with(".sc") ? SourceLanguage::Scala : SourceLanguage::Python;
}

} // namespace stagelight
