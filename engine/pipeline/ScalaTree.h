#pragma once

#include "engine/syntax/ParseResult.h"

namespace stagelight::pipeline {

/// Parses Scala, and gives the tree the shapes that Python's has for the same things:
/// - an operation without parentheses, as in `rdd.collect`, is a Call whose `parentheses` are empty;
/// - the statement that gives a function or a block its value is a Return;
/// - a `for` that yields nothing is a For;
/// - `${value}` in a string is just its value.
ParseResult parseScalaForBlocks(std::string_view text);

} // namespace stagelight::pipeline
