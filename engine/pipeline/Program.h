#pragma once

#include "engine/pipeline/NameIndex.h"
#include "engine/pipeline/Spelling.h"
#include "engine/syntax/SourceFile.h"
#include "engine/syntax/Walk.h"

namespace stagelight::pipeline {

/// A text that parses, with all that blocks and their edits need to know about it. Blocks point into it.
struct Program {
    Program(std::string text, ast::Body statements, const Spelling &spelling);
    Program(const Program &) = delete;
    Program &operator=(const Program &) = delete;

    std::string text(Span span) const { return std::string(source.text(span)); }
    std::vector<Span> commentsWithin(Span span) const;

    const Spelling &spelling;
    SourceFile source;
    ast::Body body;
    std::vector<Span> comments; ///< In order.
    NameIndex names;
};

/// The call and its receiver, where an expression is `receiver.name(...)`.
struct MethodCall {
    const ast::Call *call = nullptr;
    const ast::Call *secondList = nullptr; ///< As in Scala's `fold(0)(_ + _)`.
    const ast::Expression *receiver = nullptr;
    std::string_view name;
    Span span; ///< As for a Block.

    bool isInfix() const { return call->form == ast::Call::Form::Infix; }
};
std::optional<MethodCall> methodCall(const ast::Expression &expression);

/// Visits every expression, however deep, each after those inside it.
void visitWithin(const ast::Body &body, const ExpressionVisitor &visit);

/// The argument at a position or with a keyword; null if it is left out.
const ast::Argument *findArgument(const ast::Call &call, std::size_t position, std::string_view keyword);
/// The argument for one of a type's parameters; null if it is left out.
const ast::Argument *findArgument(const MethodCall &method, const BlockType &type, int parameter);
/// Where a parameter stands in its argument list.
int positionOf(const BlockType &type, int parameter);

/// Whether more statements can go into a compound statement's body, which in Scala takes braces.
bool opensBody(const Program &program, const ast::Statement &statement);

/// The variable that a statement sets to exactly this value; null if it does something else.
const ast::Expression *assignedName(const ast::Statement &statement, const ast::Expression &value);

} // namespace stagelight::pipeline
