#pragma once

#include "engine/syntax/SyntaxTree.h"

/// Targets are parsed as expressions and checked afterwards. A wrong one throws a ParseFailure.
namespace stagelight::pysyntax {

void checkAssignable(const ast::Expression &target);
void checkDeletable(const ast::Expression &target);
/// For `+=` and annotations, which do not unpack. The action completes "cannot ... a tuple".
void checkSingleTarget(const ast::Expression &target, std::string_view action);
/// Rejects `*items` where there is no collection or call to spread into.
void checkNotStarred(const ast::Expression &value);

} // namespace stagelight::pysyntax
