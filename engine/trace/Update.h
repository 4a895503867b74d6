#pragma once

#include "engine/trace/Trace.h"

#include <functional>

/// A trace is built from updates, so that a window can follow a run in another process as it happens.
namespace stagelight::trace {

/// Puts `item` at `id`, replacing what was there.
template <class Item>
struct Put {
    int id = 0;
    Item item;
};

struct Started {
    int cores = 0;
};

struct InputRead {
    std::string path;
};

struct PathMade {
    std::string path;
};

/// The program waits for a line of its standard input. Wire.h has the answer.
struct LineWanted {};

struct Progress {
    int task = 0;
    double share = 0;
    std::int64_t recordsRead = 0;
};

struct Ended {
    Trace::Outcome outcome = Trace::Outcome::Finished;
    std::optional<Failure> failure;
    Microseconds duration = 0;
};

/// A Diagnostic is a notice.
using Update =
    std::variant<Luck, Started, InputRead, PathMade, Put<Download>, DriverEvent, Put<Operator>, Put<Job>,
                 Put<Stage>, Put<Task>, Put<Shuffle>, Put<SortPlan>, QueryPlan, Result, Figure, Progress,
                 Preview, LogOrigin, Put<Executor>, Diagnostic, LineWanted, Ended>;

/// Receives updates one at a time, though not always on the same thread.
using Sink = std::function<void(Update)>;

/// Leaves the trace consistent after every update: each id in it is valid, if only for a blank item.
void apply(Trace &trace, Update update);

} // namespace stagelight::trace
