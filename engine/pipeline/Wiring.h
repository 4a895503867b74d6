#pragma once

#include "engine/pipeline/Draft.h"

#include <array>

namespace stagelight::pipeline {

/// The step of an edit that makes `source` the second input of `reader`. A join whose keys the new table
/// lacks gets others, from the previews of its two inputs.
void connectSecondInput(Draft &draft, Draft::Mark source, Draft::Mark reader,
                        std::array<const trace::Preview *, 2> inputs);

} // namespace stagelight::pipeline
