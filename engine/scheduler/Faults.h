#pragma once

#include "engine/scheduler/JobPlan.h"

namespace stagelight {

/// The failures that a run is asked to suffer, and how they are brought about.
class Faults {
public:
    Faults() = default;
    explicit Faults(std::vector<trace::Fault> wanted) : wanted(std::move(wanted)) {}

    /// How many attempts of the partition's task are to die.
    int deaths(const trace::Stage &stage, int partition) const;
    /// Drops the cached partitions and map outputs that are lost as the stage starts, and returns the faults
    /// that found something to drop. Each strikes once.
    std::vector<trace::Fault> inflictLosses(const JobStage &stage);

private:
    std::vector<trace::Fault> wanted;
};

} // namespace stagelight
