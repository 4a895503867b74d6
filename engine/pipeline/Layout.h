#pragma once

#include "engine/pipeline/Pipeline.h"
#include "engine/pipeline/Program.h"
#include "engine/syntax/TextEdit.h"

/// Adds and removes statements and links of a chain, in the manner of the lines around them.
/// A link is one `.name(arguments)`. Whatever is removed leaves its comments behind.
namespace stagelight::pipeline {

using Edits = std::vector<TextEdit>;

/// Gives newly made code the file's line ends, and the indentation of the line at `offset`.
std::string fitted(const Program &program, std::uint32_t offset, std::string_view code);
/// Gives typed code the file's line ends.
std::string withLineEnds(const Program &program, std::string_view code);

Edits insertAfter(const Program &program, const ast::Statement &statement, const std::string &code);
Edits insertBefore(const Program &program, const ast::Statement &statement, const std::string &code);
/// Adds whole lines at the end of a program.
Edits appendLines(const Program &program, const std::string &lines);
Edits removeStatements(const Program &program, Place first, int count = 1);
/// Moves a statement, with its comments, above an earlier one. No edits if either shares its line.
Edits moveAbove(const Program &program, const ast::Statement &moved, const ast::Statement &anchor);

/// Writes a Scala call with a dot and parentheses, where it is infix or has braces or nothing in their place.
/// `list` is one of its argument lists. No edits if it is written so already.
Edits withParentheses(const Program &program, const MethodCall &link, const ast::Call &list);

/// Whether the link that follows an expression stands on a line of its own.
bool continuesOnNextLine(const Program &program, const ast::Expression &expression);
Edits appendLink(const Program &program, const ast::Expression &receiver, const std::string &call);
/// Removes the links after `receiver`, up to and with `link`.
Edits removeLink(const Program &program, const ast::Statement &statement, const ast::Expression &receiver,
                 const ast::Expression &link);
/// Puts each link of an assigned chain on its own line, unless its author has chosen another layout.
Edits spreadChain(const Program &program, const ast::Expression &chain);
/// Puts a link on a line of its own, if the link before it has one and no backslash leads there.
Edits breakBefore(const Program &program, const MethodCall &link);
/// Assigns the start of a chain to `name` in a statement of its own, and uses the name in its place.
Edits splitOff(const Program &program, const ast::Statement &statement, const ast::Expression &part,
               const std::string &name);

/// The comment that has only closing brackets between it and the end of a link on its own line.
std::optional<Span> commentOnLink(const Program &program, const ast::Expression &link);
/// Puts a comment at the end of a link's line, or above the statement if that is taken.
Edits addComment(const Program &program, const ast::Statement &statement, const ast::Expression &link,
                 const std::string &comment);

Edits addArgument(const ast::Call &call, const std::string &code);
Edits removeArgument(const Program &program, const ast::Statement &statement, const ast::Call &call,
                     const ast::Argument &argument);

} // namespace stagelight::pipeline
