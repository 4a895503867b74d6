#pragma once

#include "engine/syntax/SyntaxTree.h"

#include <functional>

/// Walks over the syntax tree. Each function goes in source order and skips absent parts.
namespace stagelight {

using ExpressionVisitor = std::function<void(const ast::Expression &)>;

/// Visits the expressions directly inside an expression, a lambda's defaults and body included. Those of a
/// Block are the expressions of all its statements, however nested.
void forEachChild(const ast::Expression &expression, const ExpressionVisitor &visit);

/// Visits a statement's own expressions, not those of the statements in its bodies.
void forEachExpression(const ast::Statement &statement, const ExpressionVisitor &visit);

/// Visits the bodies directly inside a statement.
void forEachBody(const ast::Statement &statement, const std::function<void(const ast::Body &)> &visit);

/// Visits every statement and every expression of a program, however deep.
void walkProgram(const ast::Body &body, const std::function<void(const ast::Statement &)> &onStatement,
                 const ExpressionVisitor &onExpression);

} // namespace stagelight
