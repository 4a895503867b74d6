#pragma once

#include "engine/api/plotting/Plotting.h"
#include "engine/eval/Native.h"

#include <map>

/// Each package is defined once, when a program first imports it.
namespace stagelight::plotting {

using ModulesByName = std::map<std::string_view, Value>;

ModulesByName byName(std::initializer_list<Module *> modules);

ModulesByName defineMatplotlib();
ModulesByName defineNumpy();
ModulesByName defineSeaborn();

} // namespace stagelight::plotting
