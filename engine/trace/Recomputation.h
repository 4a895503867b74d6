#pragma once

#include "engine/trace/Trace.h"

#include <tuple>

namespace stagelight::trace {

/// Equal for steps of different stages that compute the same: the operator, the role, the operator that feeds
/// the step, and the shuffle that it reads or sorts.
using StepWork = std::tuple<int, Step::Role, int, int>;
StepWork workOfStep(const Stage &stage, int step);

/// Remembers which partitions of which steps have been computed, to tell new work from repeated work.
class Recomputation {
public:
    /// Notes the step, and returns those of its tasks that got further than any task before them.
    std::vector<int> newTasks(const Trace &trace, int stage, int step);

private:
    std::map<StepWork, std::vector<std::int64_t>> counts; ///< By partition; -1 where none was computed.
};

} // namespace stagelight::trace
