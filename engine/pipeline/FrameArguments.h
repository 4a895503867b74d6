#pragma once

#include "engine/pipeline/Draft.h"

namespace stagelight::pipeline {

/// What writeArgument does for a DataFrame's block. Terms that have not changed keep their text.
void writeFrameArgument(Draft &draft, Draft::Mark mark, const Parameter &parameter, const Field &before,
                        const Field &field);

} // namespace stagelight::pipeline
