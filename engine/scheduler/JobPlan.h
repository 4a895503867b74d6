#pragma once

#include "engine/scheduler/StagePlan.h"

#include <deque>

namespace stagelight {

struct JobStage {
    int id = 0;
    Rdd *last = nullptr;
    Shuffle *shuffle = nullptr; ///< The one it writes; null for the result stage.
    trace::Stage description;
};

/// The stages of one job, as Spark's DAGScheduler lists them: one for every shuffle behind the RDD, parents
/// first, each under a fresh id, whether or not it has to run.
class JobPlan {
public:
    JobPlan(Rdd &rdd, int job, int &nextId, int &nextSparkId);

    std::deque<JobStage> stages;

private:
    int addStage(Rdd &last, Shuffle *shuffle);
    void markNeeded(JobStage &stage);

    int job;
    int &nextId;
    int &nextSparkId;
    std::map<const Shuffle *, JobStage *> writers;
};

} // namespace stagelight
