#pragma once

#include "engine/pipeline/Pipeline.h"
#include "engine/pipeline/Program.h"

/// Telling which block a call is, and what the block says.
namespace stagelight::pipeline {

/// The type of a call that is made on such a receiver; null if there is none.
const BlockType *typeOfCall(const Program &program, const MethodCall &method, Holder receiver);

/// Whether only an RDD would be called this way, unlike `text.count("a")` or `frame.filter("age > 3")`.
bool onlyRddsHave(const Program &program, const MethodCall &method);

/// Sets the title, fields and detail of a Spark call's block, which has its type.
void describeCall(Block &block, const Program &program, const MethodCall &method);

/// A few words on one argument, which is null if it is left out; empty where the block shows it in another
/// way.
std::string argumentSummary(const Program &program, const BlockType &type, const Parameter &parameter,
                            const Field &field, const ast::Expression *argument);

/// Code on one line, with runs of white space made single.
std::string oneLine(std::string_view code);

} // namespace stagelight::pipeline
