#include "engine/trace/EventLog.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <zstd.h>

#include <algorithm>
#include <set>

namespace stagelight::trace {
namespace {

using Json = nlohmann::ordered_json;

/// Other builds of Spark mark their version in this way too.
constexpr const char *ownVersionEnding = "-stagelight";

class EventLogWriter {
public:
    EventLogWriter(const Trace &trace, const Application &application)
        : trace(trace), application(application) {
        for (const DriverEvent &event : trace.driver) {
            if (event.kind == DriverEvent::Kind::Cached) {
                cached.insert(event.id);
            }
        }
    }

    std::string write() {
        add("LogStart", {{"Spark Version", application.sparkVersion + ownVersionEnding}});
        add("ExecutorAdded",
            {{"Timestamp", millis(0)},
             {"Executor ID", "driver"},
             {"Executor Info",
              {{"Host", "localhost"}, {"Total Cores", trace.cores}, {"Log Urls", Json::object()}}}});
        add("EnvironmentUpdate", {{"JVM Information", Json::object()},
                                  {"Spark Properties", application.conf},
                                  {"System Properties", Json::object()},
                                  {"Classpath Entries", Json::object()}});
        add("ApplicationStart", {{"App Name", application.conf.at("spark.app.name")},
                                 {"App ID", application.conf.at("spark.app.id")},
                                 {"Timestamp", millis(0)},
                                 {"User", "stagelight"}});
        for (std::size_t job = 0; job < trace.jobs.size(); ++job) {
            addJob(job);
        }
        add("ApplicationEnd", {{"Timestamp", millis(trace.duration)}});
        return std::move(lines);
    }

private:
    std::int64_t millis(Microseconds time) const { return application.startMillis + time / 1000; }

    static std::string textOf(const Json &json) {
        return json.dump(-1, ' ', false, Json::error_handler_t::replace);
    }

    void add(const std::string &name, const Json &fields) {
        Json event{{"Event", "SparkListener" + name}};
        event.update(fields);
        lines += textOf(event) + "\n";
    }

    void addJob(std::size_t id) {
        const Job &job = trace.jobs[id];
        Json ids = Json::array();
        Json infos = Json::array();
        std::set<int> listed;
        for (const int stage : job.stages) {
            if (listed.insert(trace.stages[stage].sparkId).second) {
                ids.push_back(trace.stages[stage].sparkId);
                infos.push_back(stageInfo(trace.stages[stage]));
            }
        }
        add("JobStart", {{"Job ID", id},
                         {"Submission Time", millis(job.start)},
                         {"Stage Infos", infos},
                         {"Stage IDs", ids},
                         {"Properties", {{"callSite.short", callSite(job.op)}}}});
        for (const int stage : job.stages) {
            if (!trace.stages[stage].tasks.empty()) {
                addStage(stage);
            }
        }
        Json result{{"Result", job.succeeded ? "JobSucceeded" : "JobFailed"}};
        if (!job.succeeded) {
            result["Exception"] = {{"Message", "Job aborted. " + firstError(job.stages)},
                                   {"Stack Trace", Json::array()}};
        }
        add("JobEnd", {{"Job ID", id}, {"Completion Time", millis(job.end)}, {"Job Result", result}});
    }

    /// Of the tasks that were not tried again.
    std::string firstError(const std::vector<int> &stages) const {
        for (const int stage : stages) {
            for (const int task : trace.stages[stage].tasks) {
                if (trace.tasks[task].state == Task::State::Failed) {
                    return trace.tasks[task].error;
                }
            }
        }
        return {};
    }

    std::string callSite(int op) const {
        return fmt::format("{} at {}:{}", trace.operators[op].name, trace.source.name(),
                           trace.source.locate(trace.operators[op].span.begin).line);
    }

    /// Each operator is one RDD with a scope of its own, so that Spark draws the lineage that Watch does.
    Json rddInfo(int id) const {
        const Operator &op = trace.operators[id];
        Json parents = Json::array();
        for (const Operator::Input &input : op.inputs) {
            parents.push_back(input.op);
        }
        const Json scope{{"id", std::to_string(id)}, {"name", op.name}};
        const bool isCached = cached.contains(id);
        return {
            {"RDD ID", id},
            {"Name", op.rddClass.empty() ? "RDD" : op.rddClass},
            {"Scope", textOf(scope)},
            {"Callsite", callSite(id)},
            {"Parent IDs", parents},
            {"Storage Level",
             {{"Use Disk", false}, {"Use Memory", isCached}, {"Deserialized", false}, {"Replication", 1}}},
            {"Number of Partitions", op.partitions},
            {"Number of Cached Partitions", 0},
            {"Memory Size", 0},
            {"Disk Size", 0}};
    }

    /// The last operator whose result the stage computes, then its narrow ancestors.
    Json rddInfos(const Stage &stage) const {
        Json infos = Json::array();
        if (stage.steps.empty()) {
            return infos;
        }
        const auto last = std::find_if(stage.steps.rbegin(), stage.steps.rend() - 1, [](const Step &step) {
            return step.yieldsOperator && step.role != Step::Role::Result;
        });
        std::set<int> seen{last->op};
        for (std::vector<int> pending{last->op}; !pending.empty();) {
            const int op = pending.back();
            pending.pop_back();
            infos.push_back(rddInfo(op));
            for (const Operator::Input &input : trace.operators[op].inputs) {
                if (!input.wide && seen.insert(input.op).second) {
                    pending.push_back(input.op);
                }
            }
        }
        return infos;
    }

    Json stageInfo(const Stage &stage) const {
        const int op = stage.shuffle >= 0 ? trace.shuffles[stage.shuffle].op : trace.jobs[stage.job].op;
        Json parents = Json::array();
        for (const int parent : stage.parents) {
            parents.push_back(trace.stages[parent].sparkId);
        }
        return {{"Stage ID", stage.sparkId},
                {"Stage Attempt ID", stage.attempt},
                {"Stage Name", callSite(op)},
                {"Number of Tasks",
                 stage.tasks.empty() ? stage.partitions : static_cast<int>(stage.tasks.size())},
                {"RDD Info", rddInfos(stage)},
                {"Parent IDs", parents},
                {"Details", ""}};
    }

    void addStage(int id) {
        const Stage &stage = trace.stages[id];
        std::map<int, int> indexOfPartition;
        for (const int task : stage.tasks) {
            indexOfPartition.emplace(trace.tasks[task].partition, indexOfPartition.size());
        }
        std::vector<int> tasks = stage.retried;
        std::ranges::copy_if(stage.tasks, std::back_inserter(tasks),
                             [&](int task) { return trace.tasks[task].state != Task::State::Waiting; });
        std::ranges::stable_sort(tasks, {}, [&](int task) { return trace.tasks[task].start; });

        Json info = stageInfo(stage);
        Microseconds end = tasks.empty() ? trace.jobs[stage.job].start : trace.tasks[tasks.front()].start;
        info["Submission Time"] = millis(end);
        add("StageSubmitted", {{"Stage Info", info}});
        for (const int task : tasks) {
            addTask(stage, task, indexOfPartition[trace.tasks[task].partition]);
            end = std::max(end, trace.tasks[task].end);
        }
        info["Completion Time"] = millis(end);
        if (std::ranges::any_of(stage.tasks,
                                [&](int task) { return trace.tasks[task].state != Task::State::Done; })) {
            info["Failure Reason"] = "Stage aborted. " + firstError({id});
        }
        add("StageCompleted", {{"Stage Info", info}});
    }

    static Json endReason(const Task &task) {
        if (task.state != Task::State::Failed) {
            return {{"Reason", task.state == Task::State::Done ? "Success" : "TaskKilled"}};
        }
        const std::size_t colon = task.error.find(": ");
        return {{"Reason", "ExceptionFailure"},
                {"Class Name", colon == std::string::npos ? "SparkException" : task.error.substr(0, colon)},
                {"Description", task.error.substr(colon == std::string::npos ? 0 : colon + 2)},
                {"Stack Trace", Json::array()},
                {"Accumulator Updates", Json::array()}};
    }

    void addTask(const Stage &stage, int id, int index) {
        const Task &task = trace.tasks[id];
        Json event{{"Stage ID", stage.sparkId},
                   {"Stage Attempt ID", stage.attempt},
                   {"Task Info",
                    {{"Task ID", id},
                     {"Index", index},
                     {"Attempt", task.attempt},
                     {"Partition ID", task.partition},
                     {"Launch Time", millis(task.start)},
                     {"Executor ID", "driver"},
                     {"Host", "localhost"},
                     {"Locality", "PROCESS_LOCAL"},
                     {"Speculative", false},
                     {"Getting Result Time", 0},
                     {"Finish Time", 0},
                     {"Failed", false},
                     {"Killed", false}}}};
        add("TaskStart", event);
        event["Task Info"].update({{"Finish Time", millis(task.end)},
                                   {"Failed", task.state == Task::State::Failed},
                                   {"Killed", task.state == Task::State::Cancelled}});
        event["Task Type"] = stage.shuffle >= 0 ? "ShuffleMapTask" : "ResultTask";
        event["Task End Reason"] = endReason(task);
        event["Task Metrics"] = metrics(stage, task);
        add("TaskEnd", event);
    }

    static Json metrics(const Stage &stage, const Task &task) {
        std::int64_t received = 0;
        for (std::size_t step = 0; step < task.outputs.size(); ++step) {
            received += stage.steps[step].role == Step::Role::Receive ? task.outputs[step].count : 0;
        }
        Traffic sent;
        for (const Traffic &traffic : task.sent) {
            sent.records += traffic.records;
            sent.bytes += traffic.bytes;
        }
        return {{"Executor Deserialize Time", 0},
                {"Executor Run Time", (task.end - task.start) / 1000},
                {"Result Size", 0},
                {"JVM GC Time", 0},
                {"Result Serialization Time", 0},
                {"Memory Bytes Spilled", 0},
                {"Disk Bytes Spilled", 0},
                {"Shuffle Read Metrics",
                 {{"Remote Blocks Fetched", 0},
                  {"Local Blocks Fetched", 0},
                  {"Fetch Wait Time", 0},
                  {"Remote Bytes Read", 0},
                  {"Local Bytes Read", task.bytesReceived},
                  {"Total Records Read", task.bytesReceived > 0 ? received : 0}}},
                {"Shuffle Write Metrics",
                 {{"Shuffle Bytes Written", sent.bytes},
                  {"Shuffle Write Time", 0},
                  {"Shuffle Records Written", sent.records}}},
                {"Input Metrics", {{"Bytes Read", 0}, {"Records Read", task.recordsRead - received}}}};
    }

    const Trace &trace;
    const Application &application;
    std::set<int> cached;
    std::string lines;
};

} // namespace

std::string eventLog(const Trace &trace, const Application &application) {
    return EventLogWriter(trace, application).write();
}

std::string packEventLog(std::string_view lines) {
    std::string packed(ZSTD_compressBound(lines.size()), '\0');
    packed.resize(ZSTD_compress(packed.data(), packed.size(), lines.data(), lines.size(), 1));
    return packed;
}

bool isOwnLog(const LogOrigin &log) {
    return log.sparkVersion.ends_with(ownVersionEnding);
}

} // namespace stagelight::trace
