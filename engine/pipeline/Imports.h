#pragma once

#include "engine/pipeline/Draft.h"

/// The steps of an edit that give a program what a new block needs: imports, a context and a session.
namespace stagelight::pipeline {

/// Spells the `F.name` and `Window` of a pattern as the program knows them at `near`, importing what it
/// lacks.
std::string withImports(Draft &draft, std::uint32_t near, std::string_view pattern);

/// Gives a program without a SparkContext one, inside its `main` if it is a Scala object.
void ensureHome(Draft &draft);
/// Returns the code for the SparkSession at the program's home.
std::string ensureSession(Draft &draft);
/// For Scala's `toDF`, `as[T]` and `map`.
void ensureImplicits(Draft &draft);
/// Adds a line at the top level, under the imports there.
void declareAtTop(Draft &draft, const std::string &code);

} // namespace stagelight::pipeline
