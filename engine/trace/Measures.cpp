#include "engine/trace/Measures.h"

#include <algorithm>

namespace stagelight::trace {

Measures &Measures::operator+=(const Measures &more) {
    jobs += more.jobs;
    stages += more.stages;
    tasks += more.tasks;
    recordsRead += more.recordsRead;
    recordsShuffled += more.recordsShuffled;
    bytesShuffled += more.bytesShuffled;
    time += more.time;
    return *this;
}

Measures measure(const Trace &trace, const Stage &stage) {
    Measures sum{.stages = stage.tasks.empty() ? 0 : 1, .tasks = std::ssize(stage.tasks)};
    for (const int id : stage.tasks) {
        const Task &task = trace.tasks[id];
        sum.recordsShuffled += task.logged.recordsSent;
        sum.bytesShuffled += task.logged.bytesSent;
        for (const Traffic &traffic : task.sent) {
            sum.recordsShuffled += traffic.records;
            sum.bytesShuffled += traffic.bytes;
        }
        for (std::size_t step = 0; step < std::min(task.outputs.size(), stage.steps.size()); ++step) {
            sum.recordsRead += stage.steps[step].role == Step::Role::Read ? task.outputs[step].count : 0;
        }
    }
    return sum;
}

Measures measure(const Trace &trace) {
    Measures sum{.jobs = std::ssize(trace.jobs), .time = trace.duration};
    for (const Stage &stage : trace.stages) {
        sum += measure(trace, stage);
    }
    for (const Result &result : trace.results) {
        sum.time -= std::min(sum.time, result.spent);
    }
    return sum;
}

} // namespace stagelight::trace
