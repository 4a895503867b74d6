#pragma once

#include "engine/operations/Operation.h"

namespace stagelight::operations {

/// Writes a new folder with a part file per partition and, once all are whole, `_SUCCESS`.
void saveAsTextFile(Operation &op, const RddPtr &input, const std::string &folder, bool gzip);

} // namespace stagelight::operations
