#pragma once

#include "engine/syntax/SourceLanguage.h"
#include "engine/syntax/TextEdit.h"

#include <optional>
#include <string_view>

/// Changes that a comparison makes to all its programs at once, as edits to each one's text.
/// A text that does not parse, or has nothing to change, gets none.
namespace stagelight::pipeline {

/// The code that names what the program's first source reads, without its quotes if it is a string.
std::optional<std::string> firstInput(std::string_view text, SourceLanguage language);
/// Has that source read this file instead, and any other source that names its input in the same way.
std::vector<TextEdit> setInput(std::string_view text, SourceLanguage language, std::string_view file);

/// Takes out Spark's `filter` and `where` calls, and the WHERE clauses of queries written as one string.
std::vector<TextEdit> removeFilters(std::string_view text, SourceLanguage language);

} // namespace stagelight::pipeline
