#pragma once

#include "engine/pipeline/NameIndex.h"
#include "engine/syntax/SourceFile.h"

namespace stagelight::pipeline {

/// A text that parses, with all that blocks and their edits need to know about it. Blocks point into it.
struct Program {
    Program(std::string text, ast::Body statements, std::vector<Span> comments)
        : source({}, std::move(text)), body(std::move(statements)), comments(std::move(comments)),
          names(body) {}
    Program(const Program &) = delete;
    Program &operator=(const Program &) = delete;

    std::string text(Span span) const { return std::string(source.text(span)); }
    std::vector<Span> commentsWithin(Span span) const;

    SourceFile source;
    ast::Body body;
    std::vector<Span> comments; ///< In order.
    NameIndex names;
};

/// The call and its receiver, where an expression is `receiver.name(...)`.
struct MethodCall {
    const ast::Call *call = nullptr;
    const ast::Expression *receiver = nullptr;
    std::string_view name;
};
std::optional<MethodCall> methodCall(const ast::Expression &expression);

/// The argument at a position or with a keyword; null if it is left out.
const ast::Argument *findArgument(const ast::Call &call, std::size_t position, std::string_view keyword);

/// The variable that a statement sets to exactly this value; null if it does something else.
const ast::Expression *assignedName(const ast::Statement &statement, const ast::Expression &value);

} // namespace stagelight::pipeline
