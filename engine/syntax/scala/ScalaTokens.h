#pragma once

#include "engine/syntax/Token.h"

#include <string_view>
#include <vector>

namespace stagelight {

/// Splits any text, however broken, into tokens in order, leaving out white space. An unclosed string runs to
/// the end of its line, or of the text if triple-quoted. Characters and symbols count as strings.
std::vector<Token> tokenizeScala(std::string_view text);

bool isScalaKeyword(std::string_view word);

} // namespace stagelight
