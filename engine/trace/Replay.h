#pragma once

#include "engine/trace/Trace.h"

#include <limits>

namespace stagelight::trace {

/// How far one step of a replay goes. Each grain also stops wherever a coarser one does.
enum class Grain : std::uint8_t { Record, Operator, Stage, Job };

/// One thing that a replay shows happening.
struct Moment {
    enum class Kind : std::uint8_t {
        Start,
        Driver, ///< The driver event `event`. Consecutive prints are one moment, which names the last.
        Plan,   ///< Query `query` has become its tree `tree`.
        JobStart,
        StageSkipped,
        Loss, ///< Cached partitions or shuffle output are gone, as `stage` is about to start.
        StageStart,
        Retry,     ///< Tasks of `stage` fail and are started again.
        Step,      ///< Every task of `stage` takes `step`.
        JobFailed, ///< A failure that the program caught.
        End,       ///< Names the stage, and the step, where a failure or Cancel stopped a job.
    };

    Kind kind = Kind::Start;
    Grain grain = Grain::Operator; ///< The coarsest that stops here.
    int event = -1;                ///< The latest driver event.
    int op = -1;
    int job = -1;
    int stage = -1;
    int step = -1;
    int records = 0;      ///< How many of a step's records were kept, over all its tasks.
    bool repeats = false; ///< An earlier stage computed all of this step's records too.
    int query = -1;
    int tree = -1;
};

/// A place in a replay. It stays valid while the trace grows.
struct Position {
    static constexpr int whole = std::numeric_limits<int>::max();

    int moment = 0;
    /// Within a step, the record that has just appeared. Partitions take turns, as parallel tasks would.
    int record = whole;
    auto operator<=>(const Position &) const = default;
};

/// The order in which a trace is told: by driver event, job, stage, step and record, never by the clock.
/// It refers to the trace. What is added to that later counts as not reached.
class Replay {
public:
    /// The first and last moment of a job or a stage; -1 for one that the run has not reached.
    struct Extent {
        int first = -1;
        int last = -1;
    };

    explicit Replay(const Trace &trace);

    const Trace &trace() const { return *source; }
    const std::vector<Moment> &moments() const { return all; }
    Position end() const { return {.moment = static_cast<int>(all.size()) - 1}; }

    /// The nearest stop of that grain, or the end that lies that way.
    Position next(Position from, Grain grain) const;
    Position previous(Position from, Grain grain) const;

    Extent jobExtent(int job) const;
    Extent stageExtent(int stage) const;
    Extent planExtent(int query) const;
    /// Where the step is told; the end of its stage if it is not.
    Position positionOf(int stage, int step) const;
    /// The moment that adds the operator to the lineage, or -1.
    int creation(int op) const;
    /// The jobs that the operator's call started.
    const std::vector<int> &jobsOf(int op) const;
    /// What the driver prints at that moment, or a stage's tasks at its last.
    std::string printedAt(int moment) const;
    /// Whether the operator was marked to be cached once `event` had happened.
    bool isCached(int op, int event) const;

    /// The latest word of each broadcast and accumulator once `event` had happened, broadcasts first.
    std::vector<const DriverEvent *> sharedVariables(int event) const;

private:
    class Builder;

    const Trace *source;
    std::vector<Moment> all;
    std::vector<Extent> jobExtents;
    std::vector<Extent> stageExtents;
    std::vector<Extent> planExtents;
    std::vector<int> creations;
    std::vector<std::vector<int>> startedJobs;
    std::map<int, std::vector<int>> cacheEvents;                                ///< By operator.
    std::map<std::pair<DriverEvent::Kind, int>, std::vector<int>> sharedEvents; ///< By kind and id.
};

} // namespace stagelight::trace
