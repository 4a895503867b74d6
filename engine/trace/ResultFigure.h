#pragma once

#include "engine/trace/ChartPlan.h"
#include "engine/trace/Figure.h"

namespace stagelight::trace {

/// The result as the plan has it. Whatever that leaves out or adds up, the figure's note says.
Figure figureOf(const Result &result, const ChartPlan &plan);

} // namespace stagelight::trace
