#pragma once

#include "engine/pipeline/Program.h"

/// Knows the lines around a pipeline: those that start and stop Spark, and those that print.
namespace stagelight::pipeline {

/// The call to `print` or `println` that a statement consists of, or null.
const ast::Call *printCall(const ast::Statement &statement);
/// Whether a statement prints, once or for each item of something, and does nothing else.
bool onlyPrints(const ast::Statement &statement);
/// Whether a Scala expression is known to be there for its effect alone.
bool givesNothing(const ast::Expression &expression);

/// Whether a statement only imports, documents, or starts or stops Spark.
bool isSetUp(const Program &program, const ast::Statement &statement);
/// Whether a statement leaves its body or stops Spark, so that no block can be added after it.
bool endsWork(const ast::Statement &statement);

/// The code for the SparkContext once a variable is set to this value; none if it leads to no context.
std::optional<std::string> contextThrough(std::string_view name, const ast::Expression &value);
/// Whether a value is a SparkSession, or an SQLContext, which serves as one.
bool givesSession(const ast::Expression &value);
/// What makes the sources of a call in any program: the shell's `sc` and `spark`, a session's context, or
/// Scalding's `TypedPipe`. Nothing for other receivers.
Holder usualMaker(const MethodCall &method);

/// The `name` of `name`, `a.name` or `new name`, with or without arguments; otherwise empty.
std::string_view lastName(const ast::Expression &expression);
/// Whether a chain of attributes and calls has one of these names in it, as `spark.read.csv(path)` has
/// `read`.
bool passesThrough(const ast::Expression &expression, std::string_view names);

} // namespace stagelight::pipeline
