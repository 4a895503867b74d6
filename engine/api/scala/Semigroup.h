#pragma once

#include "engine/value/Value.h"

namespace stagelight {

/// The function by which Scalding sums: numbers and strings add, collections join, and tuples, options and
/// maps sum their parts.
const Value &semigroupPlus();

} // namespace stagelight
