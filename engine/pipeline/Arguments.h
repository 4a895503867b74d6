#pragma once

#include "engine/pipeline/Draft.h"

namespace stagelight::pipeline {

/// The step of an edit that sets, adds or leaves out one argument.
void writeArgument(Draft &draft, Draft::Mark mark, int parameter, const Field &field);

} // namespace stagelight::pipeline
