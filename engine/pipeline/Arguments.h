#pragma once

#include "engine/pipeline/Draft.h"

namespace stagelight::pipeline {

/// The code to write for a field that has no terms; empty to leave the argument out.
std::string fieldCode(const Program &program, const Block &block, const Parameter &parameter,
                      const Field &field);

/// The step of an edit that sets, adds or leaves out one argument.
void writeArgument(Draft &draft, Draft::Mark mark, int parameter, const Field &field);

} // namespace stagelight::pipeline
