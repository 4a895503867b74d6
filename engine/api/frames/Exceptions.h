#pragma once

#include "engine/eval/Native.h"
#include "engine/value/ProgramError.h"

namespace stagelight::frames {

/// Adds the classes of pyspark.errors.
void addPySparkExceptions(Module &module);
/// Gives an error from a DataFrame's method the exception that the language has for it. False where it is
/// as for an RDD's.
bool translateError(ProgramError &error, bool isPython);

} // namespace stagelight::frames
