#pragma once

#include "engine/value/Type.h"

namespace stagelight::frames {

/// As much of Python's Decimal as it takes to fill a decimal column, and to use what one gives.
const Type &pythonDecimalType();

} // namespace stagelight::frames
