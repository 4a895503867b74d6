#pragma once

#include "engine/syntax/Diagnostic.h"

namespace stagelight::submit {

/// Finds what went wrong, and on which line, in what Spark or its Scala compiler wrote before it failed.
/// `copyName` is what they call the program.
Diagnostic diagnoseFailure(std::string_view report, const SourceFile &program, const std::string &copyName,
                           int status);

} // namespace stagelight::submit
