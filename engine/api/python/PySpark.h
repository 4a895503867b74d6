#pragma once

#include "engine/value/Value.h"

namespace stagelight {

/// A Module of pyspark or its companions by its dotted name, or Unbound.
Value pySparkModule(std::string_view name);

} // namespace stagelight
