#pragma once

#include "engine/eventlog/LogLineage.h"

#include <unordered_map>

namespace stagelight::eventlog {

/// Turns one application's jobs, stages and tasks into a trace's. Throws LogError past its limits.
class LogSchedule {
public:
    static constexpr int mostTasks = 2'000'000;
    static constexpr int mostTaskSteps = 20'000'000;
    static constexpr int mostRddMentions = 5'000'000;

    LogSchedule(LogTrace &out, const SourceFile &program) : out(out), lineage(out, program) {}

    void addExecutor(const ExecutorAdded &added, trace::Microseconds time);
    void removeExecutor(const ExecutorRemoved &removed, trace::Microseconds time);
    void addQuery(const QueryStart &start) { lineage.addQuery(start); }
    void startJob(JobStart start, trace::Microseconds time);
    void endJob(const JobEnd &end, trace::Microseconds time);
    void submitStage(const StageInfo &info);
    /// Returns false if the log has not told of its stage.
    bool putTask(const TaskEvent &event, trace::Microseconds start, trace::Microseconds end);

    /// The log names no thread, so each task gets the first of its executor's cores that was free.
    void assignThreads();
    /// The most that its executors had at one time.
    int cores() const { return mostCores; }

private:
    int executorOf(const std::string &id, const std::string &host);
    int stageToRun(const StageInfo &info);
    void skipAncestors(int stage);
    void orderStages(int job);
    int addTask(int stage, int partition);
    int taskOf(const TaskEvent &event, int stage);

    LogTrace &out;
    LogLineage lineage;
    std::map<std::string, int> executors;
    std::map<int, int> activeJobs;                 ///< By Spark's id.
    std::map<int, std::vector<int>> listings;      ///< By Spark's id, the stage in each job that needs it.
    std::map<std::pair<int, int>, int> attempts;   ///< By Spark's id and attempt, the stage that ran.
    std::map<int, int> submissionOrder;            ///< By stage.
    std::unordered_map<std::int64_t, int> taskIds; ///< By Spark's id.
    std::vector<int> launchOrder;
    bool tasksChanged = false;
    std::size_t rddMentions = 0;
    std::int64_t taskSteps = 0;
    int presentCores = 0;
    int mostCores = 0;
};

} // namespace stagelight::eventlog
