#include "engine/scheduler/RecordKeeper.h"

#include <algorithm>
#include <utility>

namespace stagelight {
namespace {

constexpr std::size_t mostFollowedPerStep = 500;

/// A candidate's name has its step below -1, and its serial for an index.
constexpr int candidateStep(int step) {
    return -2 - step;
}

bool isKeptRecord(trace::RecordId id) {
    return id.step >= 0;
}

/// Whether a later step takes this one's records one by one, so that a candidate is still at hand then.
bool feedsStream(const std::vector<trace::Step> &steps, int step) {
    using Role = trace::Step::Role;
    return std::ranges::any_of(steps, [&](const trace::Step &later) {
        return (later.role == Role::Transform || later.role == Role::Prepare || later.role == Role::Finish) &&
               std::ranges::count(later.inputs, step) > 0;
    });
}

} // namespace

RecordKeeper::RecordKeeper(const Keeping &keeping, const StagePlan &plan, const RecordText &text, int task,
                           trace::Task &report)
    : keeping(keeping), plan(plan), text(text), task(task), report(report),
      candidates(keeping.followed ? plan.steps.size() : 0) {}

bool RecordKeeper::isWatching(int step) const {
    return report.outputs[step].records.size() < keeping.quota + (keeping.followed ? mostFollowedPerStep : 0);
}

void RecordKeeper::keep(const Rdd &rdd, int step, Batch &batch) {
    // The source that has just read a line is the first to come here.
    const LinePlace line = std::exchange(latestLine, {});
    std::vector<Origins> origins = std::exchange(batch.origins, {});
    for (std::size_t row = 0; row < batch.size() && isWatching(step); ++row) {
        const Value record = batch.records.row(row);
        Value shown = rdd.shownAs ? rdd.shownAs(record) : record;
        Origins parents = row < origins.size() ? std::move(origins[row]) : Origins();
        batch.setOrigins(row, keeping.followed ? follow(step, std::move(shown), std::move(parents), line)
                                               : Origins{add(step, shown, std::move(parents), line)});
    }
}

Origins RecordKeeper::follow(int step, Value shown, Origins parents, const LinePlace &line) {
    const bool isHeir = std::erase(parents, followedMark) > 0;
    if (isHeir || text.subject(shown, keeping.hasSwappedPairs[step]) == *keeping.followed) {
        return {add(step, shown, adopt(parents), line), followedMark};
    }
    if (report.outputs[step].records.size() < keeping.quota) {
        std::erase_if(parents, std::not_fn(isKeptRecord));
        return {add(step, shown, std::move(parents), line)};
    }
    if (!feedsStream(plan.steps, step)) {
        return {};
    }
    Candidate &candidate = candidates[step];
    candidate = {std::move(shown), std::move(parents), line, (candidate.serial + 1) % INT32_MAX};
    return {{task, candidateStep(step), candidate.serial}};
}

Origins RecordKeeper::adopt(const Origins &parents) {
    Origins adopted;
    for (const trace::RecordId parent : parents) {
        const int step = candidateStep(parent.step);
        if (isKeptRecord(parent)) {
            adopted.push_back(parent);
        } else if (parent.task == task && candidates[step].serial == parent.index) {
            Candidate &candidate = candidates[step];
            if (!candidate.kept) {
                candidate.kept = add(step, candidate.shown, adopt(candidate.parents), candidate.line);
            }
            adopted.push_back(*candidate.kept);
        }
    }
    return adopted;
}

trace::RecordId RecordKeeper::add(int step, const Value &shown, Origins parents, const LinePlace &line) {
    trace::StepOutput &output = report.outputs[step];
    output.records.push_back(text.record(shown, keeping.hasSwappedPairs[step]));
    output.records.back().parents = std::move(parents);
    if (line.file != nullptr && plan.steps[step].role == trace::Step::Role::Read) {
        output.lines.push_back(
            {line.file->path, line.number + keeping.lines->linesBefore(*line.file, line.start)});
    }
    return {task, step, static_cast<int>(output.records.size()) - 1};
}

bool RecordKeeper::namesOwnRecord(const Origins &origins) const {
    return !origins.empty() && isKeptRecord(origins.front()) && origins.front().task == task;
}

void RecordKeeper::noteRoute(const Origins &origins, trace::Route::Method method, const Value &key,
                             std::int64_t hash) {
    if (namesOwnRecord(origins)) {
        const std::size_t index = origins.front().index;
        report.routes.resize(std::max(report.routes.size(), index + 1));
        report.routes[index] = {method, text.text(key), hash};
    }
}

void RecordKeeper::noteDestinations(const Batch &batch) {
    for (std::size_t row = 0; row < batch.origins.size(); ++row) {
        const Origins &origins = batch.origins[row];
        if (namesOwnRecord(origins)) {
            const std::size_t index = origins.front().index;
            report.destinations.resize(std::max(report.destinations.size(), index + 1), -1);
            report.destinations[index] = batch.destinations[row];
        }
    }
}

} // namespace stagelight
