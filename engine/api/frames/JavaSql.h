#pragma once

#include "engine/eval/Native.h"

namespace stagelight::frames {

/// Adds java.sql's Date and Timestamp, which are what Scala's Rows hold.
void addJavaSql(Module &package);

} // namespace stagelight::frames
