#pragma once

#include "engine/scheduler/StagePlan.h"

#include <deque>

namespace stagelight {

struct JobStage {
    int id = 0;
    Rdd *last = nullptr;
    Shuffle *shuffle = nullptr; ///< The one it writes; null for the result stage.
    trace::Stage description;
    bool hasRun = false;
};

/// The stages of one job, as Spark's DAGScheduler lists them: one for every shuffle behind the RDD, parents
/// first, each under a fresh id, whether or not it has to run.
class JobPlan {
public:
    /// It counts with the two ids for as long as it lives.
    JobPlan(int job, int &nextId, int &nextSparkId) : job(job), nextId(nextId), nextSparkId(nextSparkId) {}

    /// If this throws, as it does for a missing file, no id has been used.
    void addStagesOf(Rdd &rdd);
    /// Null once all have run.
    JobStage *nextToRun() const;
    /// After a loss, puts before the stage those that must write their missing output for it to run.
    void recover(JobStage &reader);

    std::vector<JobStage *> order; ///< In which they run. The result stage is last.

private:
    int addStage(Rdd &last, Shuffle *shuffle);
    void markNeeded(JobStage &stage);

    std::deque<JobStage> stages;
    int job;
    int &nextId;
    int &nextSparkId;
    std::map<const Shuffle *, JobStage *> writers;
};

} // namespace stagelight
