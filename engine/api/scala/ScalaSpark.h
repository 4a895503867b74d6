#pragma once

#include "engine/value/Value.h"

namespace stagelight {

/// A Module of org.apache.spark or its companions by its dotted name, or Unbound.
Value sparkPackage(std::string_view name);

} // namespace stagelight
