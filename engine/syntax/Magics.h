#pragma once

#include "engine/syntax/LineScanner.h"
#include "engine/syntax/Notebook.h"

#include <span>

namespace stagelight {

/// What starts the comment that a magic or shell command becomes.
inline constexpr std::string_view setAsideLabel = "set aside: ";

/// The name of the `%name` or `%%name` that the text starts with, in lower case, or nothing.
std::string magicName(std::string_view text);
/// Whether a line magic does work that the program depends on or shows.
bool isForeignLineMagic(std::string_view name);

std::string languageName(SourceLanguage language);
/// The language of a cell, which a magic on its first line may choose.
std::string cellLanguage(std::span<const TextLine> lines, SourceLanguage notebook);
NotebookCell::Kind cellKind(std::string_view language, SourceLanguage notebook);

/// A code cell with its magics and shell commands as comments, line for line.
std::string withoutMagics(std::span<const TextLine> lines, SourceLanguage language);

} // namespace stagelight
