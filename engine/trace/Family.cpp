#include "engine/trace/Family.h"

#include "engine/trace/Recomputation.h"
#include "engine/trace/Totals.h"

#include <algorithm>
#include <set>
#include <utility>

namespace stagelight::trace {
namespace {

/// A record's parents come before it in this order.
template <class Visit>
void forEachKeptRecord(const Trace &trace, Visit visit) {
    for (int task = 0; task < std::ssize(trace.tasks); ++task) {
        const std::vector<StepOutput> &outputs = trace.tasks[task].outputs;
        for (int step = 0; step < std::ssize(outputs); ++step) {
            for (int index = 0; index < std::ssize(outputs[step].records); ++index) {
                visit(RecordId{task, step, index}, outputs[step].records[index]);
            }
        }
    }
}

} // namespace

Family::Family(const Trace &trace, RecordId record) : trace(&trace), first(record) {
    gather({&record, 1});
}

Family::Family(const Trace &trace, const std::string &subject) : trace(&trace) {
    std::vector<RecordId> seeds;
    forEachKeptRecord(trace, [&](RecordId id, const Record &record) {
        if (record.subject == subject) {
            seeds.push_back(id);
        }
    });
    // One that has just crossed a shuffle has most to say about where its key goes.
    const auto arrival = std::ranges::find_if(
        seeds, [&](RecordId id) { return stepOf(trace, id).role == Step::Role::Receive; });
    if (!seeds.empty()) {
        first = arrival == seeds.end() ? seeds.front() : *arrival;
    }
    gather(seeds);
}

void Family::numberComputations() {
    std::map<std::pair<StepWork, int>, int> numbers;
    for (const Task &task : trace->tasks) {
        std::vector<int> &own = computations.emplace_back();
        for (int step = 0; step < std::ssize(task.outputs); ++step) {
            const StepWork work = workOfStep(trace->stages[task.stage], step);
            own.push_back(numbers.try_emplace({work, task.partition}, numbers.size()).first->second);
        }
    }
    ancestors.resize(numbers.size());
    descendants.resize(numbers.size());
}

bool Family::isMarked(const Marks &marks, RecordId id) const {
    const std::vector<const std::string *> &texts = marks[computations[id.task][id.step]];
    return id.index < std::ssize(texts) && texts[id.index] != nullptr &&
           *texts[id.index] == trace->record(id).text;
}

/// Returns whether it was not marked before.
bool Family::mark(Marks &marks, RecordId id) const {
    std::vector<const std::string *> &texts = marks[computations[id.task][id.step]];
    texts.resize(std::max<std::size_t>(texts.size(), id.index + 1));
    return std::exchange(texts[id.index], &trace->record(id).text) == nullptr;
}

void Family::gather(std::span<const RecordId> seeds) {
    numberComputations();
    std::vector<RecordId> waiting(seeds.begin(), seeds.end());
    while (!waiting.empty()) {
        const RecordId id = waiting.back();
        waiting.pop_back();
        isRooted |= stepOf(*trace, id).role == Step::Role::Read;
        if (mark(ancestors, id)) {
            const std::vector<RecordId> &parents = trace->record(id).parents;
            waiting.insert(waiting.end(), parents.begin(), parents.end());
        }
    }
    for (const RecordId seed : seeds) {
        mark(descendants, seed);
    }
    std::map<std::pair<int, int>, std::vector<RecordId>> byStep;
    std::set<std::pair<int, int>> listed;
    forEachKeptRecord(*trace, [&](RecordId id, const Record &record) {
        if (std::ranges::any_of(record.parents,
                                [&](RecordId parent) { return isMarked(descendants, parent); })) {
            mark(descendants, id);
        }
        const Task &task = trace->tasks[id.task];
        if (has(id) && task.state == Task::State::Done &&
            listed.emplace(computations[id.task][id.step], id.index).second) {
            byStep[{task.stage, id.step}].push_back(id);
        }
    });
    for (auto &[place, records] : byStep) {
        steps.push_back({place.first, place.second, std::move(records)});
    }
}

bool Family::has(RecordId id) const {
    // A live trace has grown since.
    return id.task < std::ssize(computations) && id.step < std::ssize(computations[id.task]) &&
           (isMarked(ancestors, id) || isMarked(descendants, id));
}

bool keptAllRecords(const Trace &trace) {
    return std::ranges::all_of(trace.tasks, [](const Task &task) {
        return std::ranges::all_of(task.outputs, [](const StepOutput &output) {
            return output.count == std::ssize(output.records);
        });
    });
}

std::optional<RecordId> sameRecord(const Trace &trace, RecordId id, const Trace &other) {
    const Step &step = stepOf(trace, id);
    const std::string &text = trace.record(id).text;
    std::optional<RecordId> found;
    forEachKeptRecord(other, [&](RecordId candidate, const Record &record) {
        const Step &maker = stepOf(other, candidate);
        if ((!found || candidate == id) && maker.op == step.op && maker.role == step.role &&
            record.text == text) {
            found = candidate;
        }
    });
    return found;
}

} // namespace stagelight::trace
