#pragma once

#include "engine/syntax/Diagnostic.h"

namespace stagelight {

/// The headline for a place with little room: without a Java package, or Spark's error class and SQLSTATE.
std::string gistOf(Diagnostic diagnostic);

} // namespace stagelight
