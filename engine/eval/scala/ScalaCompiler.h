#pragma once

#include "engine/eval/Code.h"
#include "engine/eval/scala/ScalaSemantics.h"

namespace stagelight {

/// Compiles a parsed Scala file. Running the module runs its statements or, if it has only definitions, its
/// `main` or its App. A mistake found while compiling is raised before anything runs.
std::unique_ptr<ModuleCode> compileScala(const ast::Body &program, const ScalaSemantics &scala);

} // namespace stagelight
