#include "engine/trace/Recomputation.h"

#include "engine/trace/Totals.h"

#include <utility>

namespace stagelight::trace {

StepWork workOfStep(const Stage &stage, int step) {
    const Step &taken = stage.steps[step];
    if (taken.inputs.empty()) {
        return {taken.op, taken.role, -1, taken.shuffle};
    }
    const Step &feeder = stage.steps[taken.inputs.front()];
    return {taken.op, taken.role, feeder.op, taken.role == Step::Role::Sort ? feeder.shuffle : -1};
}

std::vector<int> Recomputation::newTasks(const Trace &trace, int stage, int step) {
    const Stage &owner = trace.stages[stage];
    const Step &taken = owner.steps[step];
    std::vector<std::int64_t> &seen = counts[workOfStep(owner, step)];
    const bool alwaysNew = taken.role == Step::Role::Result || taken.role == Step::Role::ReadCache;

    std::vector<int> tasks;
    for (const int id : owner.tasks) {
        const Task &task = trace.tasks[id];
        const StepOutput *output = outputOf(task, step);
        if (output == nullptr) {
            continue;
        }
        if (std::cmp_greater_equal(task.partition, seen.size())) {
            seen.resize(task.partition + 1, -1);
        }
        if (alwaysNew || output->count > seen[task.partition]) {
            seen[task.partition] = output->count;
            tasks.push_back(id);
        }
    }
    return tasks;
}

} // namespace stagelight::trace
