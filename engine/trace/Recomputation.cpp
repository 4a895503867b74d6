#include "engine/trace/Recomputation.h"

#include "engine/trace/Totals.h"

#include <utility>

namespace stagelight::trace {

std::vector<int> Recomputation::newTasks(const Trace &trace, int stage, int step) {
    const Stage &owner = trace.stages[stage];
    const Step &taken = owner.steps[step];
    const int feeder = taken.inputs.empty() ? -1 : owner.steps[taken.inputs.front()].op;
    std::vector<std::int64_t> &seen = counts[{taken.op, taken.role, feeder, taken.shuffle}];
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
