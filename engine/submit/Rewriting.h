#pragma once

#include "engine/syntax/SourceLanguage.h"
#include "engine/syntax/TextEdit.h"

/// Edits to the text that goes to Spark. None moves a line, so Spark's messages point at the text on screen.
namespace stagelight::submit {

/// A string literal for Python and Scala alike.
std::string stringLiteral(std::string_view value);

/// Puts that string in place of an expression.
TextEdit replaceByString(std::string_view text, Span expression, std::string_view value);

/// Makes a notebook's cells print their values and run their SQL, through the functions `display`,
/// `stagelight_value` and `stagelight_sql`. Throws Refusal at a cell in another language.
std::vector<TextEdit> notebookEdits(std::string_view text, SourceLanguage language);

} // namespace stagelight::submit
