#include "engine/trace/Update.h"

#include "engine/syntax/Overloaded.h"

#include <utility>

namespace stagelight::trace {
namespace {

template <class Item>
Item &slot(std::vector<Item> &items, int id) {
    if (std::cmp_greater_equal(id, items.size())) {
        items.resize(id + 1);
    }
    return items[id];
}

void putJob(Trace &trace, Put<Job> &put) {
    for (const int stage : put.item.stages) {
        slot(trace.stages, stage).job = put.id;
    }
    slot(trace.jobs, put.id) = std::move(put.item);
}

void putStage(Trace &trace, Put<Stage> &put) {
    for (const int task : put.item.tasks) {
        slot(trace.tasks, task).stage = put.id;
    }
    for (const int task : put.item.retried) {
        slot(trace.tasks, task).stage = put.id;
    }
    slot(trace.stages, put.id) = std::move(put.item);
}

void end(Trace &trace, Ended &ended) {
    trace.outcome = ended.outcome;
    trace.failure = std::move(ended.failure);
    trace.duration = ended.duration;
    // A killed run never reports its unfinished work.
    for (Task &task : trace.tasks) {
        if (task.state == Task::State::Running) {
            task.state = Task::State::Cancelled;
            task.end = std::max(task.start, ended.duration);
        }
    }
    for (Job &job : trace.jobs) {
        if (!job.ended) {
            job.ended = true;
            job.end = std::max(job.start, ended.duration);
        }
    }
}

} // namespace

void apply(Trace &trace, Update update) {
    std::visit(Overloaded{
                   [&](Luck &luck) { trace.luck = luck; },
                   [&](Started &started) { trace.cores = started.cores; },
                   [&](InputRead &input) { trace.inputFiles.push_back(std::move(input.path)); },
                   [&](Put<Download> &put) {
                       trace.luck.downloads[put.item.url] = put.item;
                       slot(trace.downloads, put.id) = std::move(put.item);
                   },
                   [&](PathMade &made) { trace.luck.madePaths.push_back(std::move(made.path)); },
                   [&](DriverEvent &event) { trace.driver.push_back(std::move(event)); },
                   [&](Put<Operator> &put) { slot(trace.operators, put.id) = std::move(put.item); },
                   [&](Put<Job> &put) { putJob(trace, put); },
                   [&](Put<Stage> &put) { putStage(trace, put); },
                   [&](Put<Task> &put) { slot(trace.tasks, put.id) = std::move(put.item); },
                   [&](Put<Shuffle> &put) { slot(trace.shuffles, put.id) = put.item; },
                   [&](Put<SortPlan> &put) { trace.sorts[put.id] = std::move(put.item); },
                   [&](QueryPlan &query) { trace.queries.push_back(std::move(query)); },
                   [&](Result &result) { trace.results.push_back(std::move(result)); },
                   [&](Figure &figure) { trace.figures.push_back(std::move(figure)); },
                   [&](Progress &progress) {
                       Task &task = slot(trace.tasks, progress.task);
                       task.progress = progress.share;
                       task.recordsRead = progress.recordsRead;
                   },
                   [&](Preview &preview) { trace.previews.push_back(std::move(preview)); },
                   [&](LogOrigin &origin) { trace.log = std::move(origin); },
                   [&](Put<Executor> &put) { slot(trace.executors, put.id) = std::move(put.item); },
                   [&](Diagnostic &notice) { trace.notices.push_back(std::move(notice)); },
                   [](LineWanted &) {},
                   [&](Ended &ended) { end(trace, ended); },
               },
               update);
}

} // namespace stagelight::trace
