#pragma once

#include "engine/trace/Rows.h"

namespace stagelight::trace {

/// Numbers the rows of several lists, so that two get the same number if they are equal but for rounding:
/// fractions may differ by one part in a billion, or by 1e-12 near zero. It takes n log n time.
std::vector<std::vector<int>> identifyRows(const std::vector<const std::vector<Row> *> &lists);

} // namespace stagelight::trace
