#pragma once

#include "engine/pipeline/Pipeline.h"
#include "engine/pipeline/Program.h"

/// Telling which block a call is, and what the block says.
namespace stagelight::pipeline {

/// The first type for a method of a SparkContext, or of an RDD; null if there is none.
const BlockType *operationType(std::string_view method, bool onContext);

/// Whether only an RDD would be called this way, unlike `text.count("a")` or `frame.filter("age > 3")`.
bool onlyRddsHave(const MethodCall &method);

/// Sets the type, title, fields and detail of a Spark call's block.
void describeCall(Block &block, const Program &program, const MethodCall &method, bool onContext);

/// Code on one line, with runs of white space made single.
std::string oneLine(std::string_view code);

} // namespace stagelight::pipeline
