#pragma once

#include "engine/trace/Replay.h"

namespace stagelight::trace {

enum class Phase : std::uint8_t { Ahead, Current, Past };

/// What has happened by one position of a replay. Cheap to make and to copy; it refers to the replay.
class Instant {
public:
    Instant(const Replay &replay, Position position);

    const Replay &replay() const { return *told; }
    const Trace &trace() const { return told->trace(); }
    Position position() const { return place; }
    const Moment &moment() const { return told->moments()[place.moment]; }

    /// The driver's event, where this moment is one of that kind.
    const DriverEvent *event(DriverEvent::Kind kind) const;
    /// The step being taken, or the one that failed.
    const Step *step() const;
    /// The record that has just appeared, when stepping by record.
    std::optional<RecordId> record() const { return newest; }
    /// The code that is at work.
    std::optional<Span> span() const;
    /// Whether the run itself is here, so that its tasks' real progress is what to show.
    bool isLive() const;
    /// The failure, once the replay has reached it.
    const Failure *failure() const;

    bool exists(int op) const;
    bool isCached(int op) const { return told->isCached(op, moment().event); }
    bool hasBounds(int op) const;
    Phase jobPhase(int job) const { return phaseOf(told->jobExtent(job)); }
    Phase stagePhase(int stage) const { return phaseOf(told->stageExtent(stage)); }
    Phase stepPhase(int stage, int step) const;

    /// How many records the task's step has given. Only the first may have been kept.
    std::int64_t produced(int task, int step) const;
    /// From 0 to 1.
    double stepProgress(int task, int step) const;
    double taskProgress(int task) const;

    /// This moment, unless it is still being told record by record.
    int lastWholeMoment() const { return newest ? place.moment - 1 : place.moment; }
    /// What the driver and the tasks have printed.
    std::string output() const;

private:
    Phase phaseOf(Replay::Extent extent) const;
    /// Whether the stage is shown as the run left it, with no steps to go through.
    bool showsRealProgress(int stage) const;
    void findNewest();

    const Replay *told;
    Position place;
    std::optional<RecordId> newest;
};

} // namespace stagelight::trace
