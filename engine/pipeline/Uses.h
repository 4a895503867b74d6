#pragma once

#include "engine/pipeline/Pipeline.h"

namespace stagelight::pipeline {

/// Fills in Block::uses: the views that SQL reads, and the shared variables that functions mention.
void findUses(Pipeline &pipeline);

} // namespace stagelight::pipeline
