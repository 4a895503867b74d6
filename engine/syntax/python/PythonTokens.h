#pragma once

#include "engine/syntax/Token.h"

#include <string_view>
#include <vector>

namespace stagelight {

/// Splits any text, however broken, into tokens in order. White space, line ends and the backslashes that
/// join lines are left out. An unclosed string runs to the end of its line, or of the text if triple-quoted.
std::vector<Token> tokenizePython(std::string_view text);

bool isPythonKeyword(std::string_view word);

} // namespace stagelight
