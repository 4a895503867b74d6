#pragma once

#include "engine/pipeline/Pipeline.h"
#include "engine/pipeline/Program.h"

/// How Python writes what blocks stand for. With Layout.h and the catalogue, this is all the Python that
/// reading and editing blocks depends on. Code made here ends its lines with LF and indents by four spaces.
namespace stagelight::pipeline::python {

struct Parsed {
    std::shared_ptr<const Program> program;
    std::optional<Diagnostic> error;
};
Parsed parse(std::string text);

/// `name(arguments)` with the type's defaults. `other` is the code for its second input.
std::string newCall(const BlockType &type, std::string_view other = {});
std::string assignment(std::string_view name, std::string_view value);
/// A statement that runs an action and shows its result.
std::string showing(const BlockType &action, std::string_view call);
std::string keywordArgument(std::string_view keyword, std::string_view value);
/// The call to `print` that a statement consists of, or null.
const ast::Call *printCall(const ast::Statement &statement);

Field readField(const Program &program, Parameter::Kind kind, const ast::Expression &argument);
/// The code for a field's value. None if the value is not in its kind's form.
std::optional<std::string> spellField(Parameter::Kind kind, std::string_view value);

/// Why the code cannot stand as one argument of a call; empty if it can.
std::string argumentProblem(std::string_view code);
bool isIdentifier(std::string_view name);

/// Whether a statement only imports, documents, or starts or stops Spark.
bool isSetUp(const Program &program, const ast::Statement &statement);
/// The code for the SparkContext once a variable is set to this value; none if it leads to no context.
std::optional<std::string> contextThrough(std::string_view name, const ast::Expression &value);
/// Whether an expression is a SparkContext in any program: the shell's `sc`, or a session's context.
bool isUsualContext(const ast::Expression &expression);
/// Whether a statement leaves its body or stops Spark, so that no block can be added after it.
bool endsWork(const ast::Statement &statement);

} // namespace stagelight::pipeline::python
