#pragma once

#include "engine/scheduler/Faults.h"
#include "engine/scheduler/Recorder.h"
#include "engine/scheduler/Task.h"
#include "engine/scheduler/WorkerPool.h"

#include <deque>

namespace stagelight {

struct SchedulerSettings {
    int cores = 1;
    std::optional<int> attempts; ///< The F of local[N,F].
    std::int64_t blockMemory = 0;
    std::int64_t sourceCap = INT64_MAX;
    /// PySpark's workers print to standard error, whichever stream the program names.
    bool tasksPrintToError = false;
    const Type *shownAsList = nullptr;
};

/// Cuts a job into stages, skips those whose output is there, and runs the others' tasks on threads.
/// Used on the driver's thread.
class Scheduler {
public:
    Scheduler(const SchedulerSettings &settings, Recorder &recorder);

    /// The records of the chosen partitions, in order. Throws the error of the first task that fails.
    std::vector<std::vector<Value>> runJob(Rdd &rdd, std::span<const int> partitions, trace::Job job,
                                           Span span);
    /// Whether Spark would know where a partition's data is, which changes how coalesce groups it.
    bool hasLocation(const Rdd &rdd, int partition) const;

    const RecordText text;
    /// Takes each successful task's update of an accumulator, in partition order.
    std::function<void(std::int64_t id, const Value &update)> accumulate;
    /// Called after each job that succeeds.
    std::function<void()> jobEnded;
    Faults faults;
    /// The source operators of which a preview has read only part.
    std::set<int> cappedSources;

private:
    void announce(const JobPlan &plan, int id, trace::Job &job);
    JobStage *nextStage(JobPlan &plan, int id, trace::Job &job);
    std::vector<std::vector<Value>> runStage(JobStage &stage, std::span<const int> partitions);
    std::vector<Task *> runAttempts(JobStage &stage, StageRun &shared, std::span<const int> partitions,
                                    std::deque<Task> &attempts);
    void runTasks(std::span<Task *const> tasks);
    void absorb(Task &task);
    void print(std::string_view printed, bool isError);

    SchedulerSettings settings;
    Recorder &recorder;
    const RunSettings &run;
    std::shared_ptr<BlockStore> store;
    WorkerPool pool;
    std::mutex reporting; ///< Orders what workers and the driver say about tasks.
    int nextSparkStage = 0;
    int latestStage = -1;
    bool hasLostData = false;
};

} // namespace stagelight
