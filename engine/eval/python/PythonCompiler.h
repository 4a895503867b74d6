#pragma once

#include "engine/eval/Code.h"

namespace stagelight {

/// Compiles a parsed Python file. `spanOffset` is added to every position, which is how the spans of an
/// imported file are told from the main program's.
std::unique_ptr<ModuleCode> compilePython(const ast::Body &program, const PythonSemantics &python,
                                          std::uint32_t spanOffset = 0);

} // namespace stagelight
