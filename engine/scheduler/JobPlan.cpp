#include "engine/scheduler/JobPlan.h"

#include <set>

namespace stagelight {
namespace {

/// The nearest shuffles behind an RDD, caches or not.
void findShuffles(Rdd &rdd, std::set<const Rdd *> &seen, std::vector<const Dependency *> &found) {
    if (!seen.insert(&rdd).second || rdd.checkpoint == Rdd::Checkpoint::Done) {
        return;
    }
    for (const Dependency &dependency : rdd.dependencies) {
        if (dependency.shuffle) {
            found.push_back(&dependency);
        } else {
            findShuffles(*dependency.parent, seen, found);
        }
    }
}

} // namespace

JobPlan::JobPlan(Rdd &rdd, int job, int &nextId, int &nextSparkId)
    : job(job), nextId(nextId), nextSparkId(nextSparkId) {
    addStage(rdd, nullptr);
    markNeeded(stages.back());
}

int JobPlan::addStage(Rdd &last, Shuffle *shuffle) {
    if (const auto known = writers.find(shuffle); known != writers.end()) {
        return known->second->id;
    }
    std::set<const Rdd *> seen;
    std::vector<const Dependency *> reads;
    findShuffles(last, seen, reads);
    trace::Stage description{.job = job,
                             .shuffle = shuffle ? shuffle->id : -1,
                             .skipped = true,
                             .partitions = last.partitionCount()};
    for (const Dependency *read : reads) {
        description.parents.push_back(addStage(*read->parent, read->shuffle.get()));
    }
    description.sparkId = nextSparkId++;
    writers[shuffle] = &stages.emplace_back(JobStage{nextId++, &last, shuffle, std::move(description)});
    return stages.back().id;
}

void JobPlan::markNeeded(JobStage &stage) {
    if (!stage.description.skipped || (stage.shuffle && stage.shuffle->output)) {
        return;
    }
    stage.description.skipped = false;
    const StagePlan plan(*stage.last);
    for (const Dependency *read : plan.reads) {
        markNeeded(*writers.at(read->shuffle.get()));
    }
}

} // namespace stagelight
