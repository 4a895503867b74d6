#pragma once

#include "engine/api/SparkMethods.h"

/// Scalding's typed API, on the RDD engine. As in Scalding's local mode, one reducer takes all the keys and
/// gives them in ascending order.
namespace stagelight {

const MethodTable &pipeSources();
const MethodTable &pipeMethods();
/// A Grouped is a pipe of pairs on which these work per key.
const MethodTable &groupedMethods();
const MethodTable &valuePipeMethods();
/// `TextLine(path)`, a source for TypedPipe.from.
const Value &textLineFunction();

/// Gives what a captured `{ case ... }` function makes of the records that it has a case for.
Pipe applyWhereDefined();

} // namespace stagelight
