#include "engine/scheduler/JobPlan.h"

#include "engine/scheduler/ShuffleOutput.h"

#include <algorithm>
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

bool isAhead(const JobStage *stage) {
    return !stage->description.skipped && !stage->hasRun;
}

} // namespace

void JobPlan::addStagesOf(Rdd &rdd) {
    addStage(rdd, nullptr);
    markNeeded(stages.back());
    nextId += static_cast<int>(stages.size());
    nextSparkId += static_cast<int>(stages.size());
}

JobStage *JobPlan::nextToRun() const {
    const auto found = std::ranges::find_if(order, isAhead);
    return found == order.end() ? nullptr : *found;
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
    const int index = static_cast<int>(stages.size());
    description.sparkId = nextSparkId + index;
    writers[shuffle] = &stages.emplace_back(JobStage{nextId + index, &last, shuffle, std::move(description)});
    order.push_back(&stages.back());
    return stages.back().id;
}

void JobPlan::recover(JobStage &reader) {
    const auto placeOf = [this](const JobStage *stage) { return std::ranges::find(order, stage); };
    for (const Dependency *read : StagePlan(*reader.last).reads) {
        JobStage *&writer = writers.at(read->shuffle.get());
        const int formerId = writer->id;
        if (isAvailable(*read->shuffle) || isAhead(writer)) {
            continue;
        }
        if (writer->description.skipped) {
            order.erase(placeOf(writer));
        } else {
            const trace::Stage &first = writer->description;
            writer = &stages.emplace_back(JobStage{nextId++,
                                                   writer->last,
                                                   writer->shuffle,
                                                   {.job = job,
                                                    .sparkId = first.sparkId,
                                                    .parents = first.parents,
                                                    .shuffle = first.shuffle,
                                                    .partitions = first.partitions,
                                                    .attempt = first.attempt + 1}});
            std::ranges::replace(reader.description.parents, formerId, writer->id);
        }
        writer->description.skipped = false;
        order.insert(placeOf(&reader), writer);
        recover(*writer);
    }
}

void JobPlan::markNeeded(JobStage &stage) {
    if (!stage.description.skipped || (stage.shuffle && isAvailable(*stage.shuffle))) {
        return;
    }
    stage.description.skipped = false;
    const StagePlan plan(*stage.last);
    for (const Dependency *read : plan.reads) {
        markNeeded(*writers.at(read->shuffle.get()));
    }
}

} // namespace stagelight
