#include "engine/trace/EventLog.h"

#include <nlohmann/json.hpp>
#include <zstd.h>

namespace stagelight::trace {
namespace {

using Json = nlohmann::ordered_json;

class EventLogWriter {
public:
    EventLogWriter(const Trace &trace, const Application &application)
        : trace(trace), application(application) {}

    std::string write() {
        add("LogStart", {{"Spark Version", application.sparkVersion}});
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

    void add(const std::string &name, const Json &fields) {
        Json event{{"Event", "SparkListener" + name}};
        event.update(fields);
        lines += event.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
    }

    void addJob(std::size_t id) {
        const Job &job = trace.jobs[id];
        Json ids = Json::array();
        Json infos = Json::array();
        for (const int stage : job.stages) {
            ids.push_back(trace.stages[stage].sparkId);
            infos.push_back(stageInfo(trace.stages[stage]));
        }
        add("JobStart", {{"Job ID", id},
                         {"Submission Time", millis(job.start)},
                         {"Stage Infos", infos},
                         {"Stage IDs", ids},
                         {"Properties", Json::object()}});
        for (const int stage : job.stages) {
            if (!trace.stages[stage].tasks.empty()) {
                addStage(trace.stages[stage]);
            }
        }
        Json result{{"Result", job.succeeded ? "JobSucceeded" : "JobFailed"}};
        if (!job.succeeded) {
            result["Exception"] = {{"Message", "Job aborted"}, {"Stack Trace", Json::array()}};
        }
        add("JobEnd", {{"Job ID", id}, {"Completion Time", millis(job.end)}, {"Job Result", result}});
    }

    Json stageInfo(const Stage &stage) const {
        const int op = stage.shuffle >= 0 ? trace.shuffles[stage.shuffle].op : trace.jobs[stage.job].op;
        Json parents = Json::array();
        for (const int parent : stage.parents) {
            parents.push_back(trace.stages[parent].sparkId);
        }
        return {{"Stage ID", stage.sparkId},
                {"Stage Attempt ID", 0},
                {"Stage Name", trace.operators[op].name},
                {"Number of Tasks",
                 stage.tasks.empty() ? stage.partitions : static_cast<int>(stage.tasks.size())},
                {"RDD Info", Json::array()},
                {"Parent IDs", parents}};
    }

    void addStage(const Stage &stage) {
        Json info = stageInfo(stage);
        info["Submission Time"] = millis(trace.tasks[stage.tasks.front()].start);
        add("StageSubmitted", {{"Stage Info", info}});
        Microseconds end = 0;
        for (const int id : stage.tasks) {
            addTask(stage, id);
            end = std::max(end, trace.tasks[id].end);
        }
        info["Completion Time"] = millis(end);
        add("StageCompleted", {{"Stage Info", info}});
    }

    void addTask(const Stage &stage, int id) {
        const Task &task = trace.tasks[id];
        Json event{{"Stage ID", stage.sparkId},
                   {"Stage Attempt ID", 0},
                   {"Task Info",
                    {{"Task ID", id},
                     {"Index", id - stage.tasks.front()},
                     {"Attempt", 0},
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
        event["Task End Reason"] = {{"Reason", task.state == Task::State::Done     ? "Success"
                                               : task.state == Task::State::Failed ? "UnknownReason"
                                                                                   : "TaskKilled"}};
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
                  {"Total Records Read", received}}},
                {"Shuffle Write Metrics",
                 {{"Shuffle Bytes Written", sent.bytes},
                  {"Shuffle Write Time", 0},
                  {"Shuffle Records Written", sent.records}}},
                {"Input Metrics", {{"Bytes Read", 0}, {"Records Read", task.recordsRead - received}}}};
    }

    const Trace &trace;
    const Application &application;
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

} // namespace stagelight::trace
