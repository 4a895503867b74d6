#pragma once

#include "engine/value/Overseer.h"
#include "engine/value/ProgramError.h"
#include "engine/value/StopSignal.h"

#include <map>

namespace stagelight {

/// Holds this thread's work on values to a run's memory, and to the current Runtime's steps and stop signal,
/// for as long as it lives. It refuses what is too large at once; whoever owns the process measures the sum.
class RunBudget final : public Overseer {
public:
    static constexpr auto memoryKey = "spark.stagelight.memoryLimit";
    /// What a run's settings allow. The default stands in for a setting that is no positive number.
    static std::int64_t megabytesIn(const std::map<std::string, std::string> &conf);

    explicit RunBudget(std::int64_t megabytes) : megabytes(megabytes), outer(std::exchange(active, this)) {}
    ~RunBudget() { active = outer; }
    RunBudget(const RunBudget &) = delete;
    RunBudget &operator=(const RunBudget &) = delete;
    static const RunBudget &current() { return static_cast<const RunBudget &>(*active); }

    void noteStretch() override;
    void admit(double wanted) override;
    std::int64_t bytes() const { return megabytes << 20; }
    /// What running out of memory is reported as. It names the call, if one is given.
    ProgramError exceeded(Span span = {}, std::string_view call = {}) const;

    const std::int64_t megabytes;

private:
    Overseer *outer;
};

/// Why a run has been told to stop, or None.
Stopped::Reason reasonToStop(const StopSignal &stop);

} // namespace stagelight
