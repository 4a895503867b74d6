#include "engine/eventlog/EventParser.h"

#include "engine/eventlog/ErrorText.h"
#include "engine/trace/Phrase.h"

#include <fmt/format.h>
#include <simdjson.h>

#include <algorithm>
#include <limits>

namespace stagelight::eventlog {
namespace {

namespace dom = simdjson::dom;

/// A JSON object, or the absence of one, whose fields are then absent too.
class Fields {
public:
    explicit Fields(simdjson::simdjson_result<dom::element> value) : object(value.get_object()) {}
    explicit Fields(dom::element value) : object(value.get_object()) {}

    Fields operator[](std::string_view key) const { return Fields(object[key]); }

    std::string_view view(std::string_view key) const { return valueOr<std::string_view>(key, ""); }
    /// A name, which may be any text of the program's.
    std::string label(std::string_view key) const { return trace::shortened(view(key), 200); }
    bool flag(std::string_view key) const { return valueOr(key, false); }
    /// Bounded, so that sums over all tasks cannot overflow.
    std::int64_t amount(std::string_view key) const {
        return std::clamp<std::int64_t>(valueOr<std::int64_t>(key, 0), 0, std::int64_t{1} << 40);
    }

    std::int64_t number(std::string_view key) const {
        const auto value = valueOr<std::int64_t>(key, -1);
        if (value < 0) {
            throw BadEvent(fmt::format("\"{}\" is missing, or is not a whole number from 0 up", key));
        }
        return value;
    }

    int id(std::string_view key) const { return narrowed(number(key), key); }
    int idOr(std::string_view key, int otherwise) const {
        return valueOr<std::int64_t>(key, -1) < 0 ? otherwise : id(key);
    }

    std::vector<int> ids(std::string_view key) const {
        std::vector<int> all;
        for (const dom::element item : items(key)) {
            std::int64_t value = -1;
            all.push_back(narrowed(item.get(value) == simdjson::SUCCESS ? value : -1, key));
        }
        return all;
    }

    std::vector<dom::element> items(std::string_view key) const {
        std::vector<dom::element> all;
        if (dom::array array; object[key].get(array) == simdjson::SUCCESS) {
            for (const dom::element item : array) {
                all.push_back(item);
            }
        }
        return all;
    }

private:
    template <class Type>
    Type valueOr(std::string_view key, Type otherwise) const {
        Type value{};
        return object[key].get(value) == simdjson::SUCCESS ? value : otherwise;
    }

    static int narrowed(std::int64_t value, std::string_view key) {
        if (value < 0 || value > std::numeric_limits<int>::max()) {
            throw BadEvent(fmt::format("\"{}\" is out of range", key));
        }
        return static_cast<int>(value);
    }

    simdjson::simdjson_result<dom::object> object;
};

RddInfo rddInfoOf(const Fields &rdd, dom::parser &scopes) {
    const Fields level = rdd["Storage Level"];
    // The scope is JSON inside a string.
    const Fields scope(scopes.parse(std::string(rdd.view("Scope"))));
    return {.id = rdd.id("RDD ID"),
            .name = rdd.label("Name"),
            .scopeId = scope.label("id"),
            .scopeName = scope.label("name"),
            .callSite = std::string(rdd.view("Callsite").substr(0, 4096)),
            .parents = rdd.ids("Parent IDs"),
            .partitions = rdd.idOr("Number of Partitions", 0),
            .isCached = level.flag("Use Memory") || level.flag("Use Disk")};
}

StageInfo stageHeadOf(const Fields &stage) {
    return {.id = stage.id("Stage ID"),
            .attempt = stage.idOr("Stage Attempt ID", 0),
            .name = std::string(stage.view("Stage Name").substr(0, 4096)),
            .tasks = stage.id("Number of Tasks"),
            .parents = stage.ids("Parent IDs")};
}

JobStart jobStartOf(const Fields &event, dom::parser &scopes) {
    JobStart job{.id = event.id("Job ID"),
                 .time = event.number("Submission Time"),
                 .query = event["Properties"].label("spark.sql.execution.id")};
    for (const dom::element item : event.items("Stage Infos")) {
        const Fields stage(item);
        job.stages.push_back(stageHeadOf(stage));
        for (const dom::element rdd : stage.items("RDD Info")) {
            job.stages.back().rdds.push_back(rddInfoOf(Fields(rdd), scopes));
        }
    }
    return job;
}

TaskEvent taskStartOf(const Fields &event) {
    const Fields info = event["Task Info"];
    const int index = info.id("Index");
    return {.stage = event.id("Stage ID"),
            .stageAttempt = event.idOr("Stage Attempt ID", 0),
            .id = info.number("Task ID"),
            .index = index,
            .partition = info.idOr("Partition ID", index),
            .attempt = info.idOr("Attempt", 0),
            .executor = info.label("Executor ID"),
            .host = info.label("Host"),
            .launched = info.number("Launch Time")};
}

std::string whyTaskEnded(const Fields &end) {
    const std::string_view reason = end.view("Reason");
    if (reason == "ExceptionFailure") {
        return gistOfError(fmt::format("{}: {}", end.view("Class Name"), end.view("Description")));
    }
    if (reason == "Resubmitted") {
        return "Resubmitted: its output was lost with its executor";
    }
    for (const std::string_view key : {"Message", "Loss Reason", "Kill Reason"}) {
        if (!end.view(key).empty()) {
            return fmt::format("{}: {}", end.label("Reason"), gistOfError(end.view(key)));
        }
    }
    return end.label("Reason");
}

TaskEvent taskEndOf(const Fields &event) {
    using State = trace::Task::State;
    TaskEvent task = taskStartOf(event);
    const Fields end = event["Task End Reason"];
    const std::string_view reason = end.view("Reason");
    task.finished = event["Task Info"].number("Finish Time");
    task.state = reason == "Success"                                      ? State::Done
                 : reason == "TaskKilled" || reason == "TaskCommitDenied" ? State::Cancelled
                                                                          : State::Failed;
    task.error = task.state == State::Done ? "" : whyTaskEnded(end);
    task.writesShuffle = event.view("Task Type") == "ShuffleMapTask";
    const Fields metrics = event["Task Metrics"];
    const Fields read = metrics["Shuffle Read Metrics"];
    const Fields written = metrics["Shuffle Write Metrics"];
    task.inputRecords = metrics["Input Metrics"].amount("Records Read");
    task.totals = {.recordsReceived = read.amount("Total Records Read"),
                   .remoteBytes = read.amount("Remote Bytes Read"),
                   .recordsSent = written.amount("Shuffle Records Written"),
                   .bytesSent = written.amount("Shuffle Bytes Written"),
                   .bytesSpilled = metrics.amount("Disk Bytes Spilled")};
    task.bytesReceived = task.totals.remoteBytes + read.amount("Local Bytes Read");
    return task;
}

Event eventOf(const Fields &event, dom::parser &scopes) {
    const std::string_view name = event.view("Event");
    if (name == "SparkListenerTaskStart") {
        return taskStartOf(event);
    }
    if (name == "SparkListenerTaskEnd") {
        return taskEndOf(event);
    }
    if (name == "SparkListenerStageSubmitted") {
        return StageSubmitted{stageHeadOf(event["Stage Info"])};
    }
    if (name == "SparkListenerJobStart") {
        return jobStartOf(event, scopes);
    }
    if (name == "SparkListenerJobEnd") {
        const Fields result = event["Job Result"];
        return JobEnd{event.id("Job ID"), event.number("Completion Time"),
                      result.view("Result") == "JobSucceeded",
                      gistOfError(result["Exception"].view("Message"))};
    }
    if (name == "org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionStart") {
        const std::string_view plan = event.view("physicalPlanDescription");
        return QueryStart{std::to_string(event.number("executionId")), event.label("description"),
                          std::string(plan.substr(0, plan.find("\n\n")))};
    }
    if (name == "SparkListenerExecutorAdded") {
        const Fields info = event["Executor Info"];
        return ExecutorAdded{event.label("Executor ID"), info.label("Host"), info.idOr("Total Cores", 0),
                             event.number("Timestamp")};
    }
    if (name == "SparkListenerExecutorRemoved") {
        return ExecutorRemoved{event.label("Executor ID"), event.label("Removed Reason"),
                               event.number("Timestamp")};
    }
    if (name == "SparkListenerLogStart") {
        return LogStart{event.label("Spark Version")};
    }
    if (name == "SparkListenerEnvironmentUpdate") {
        return Environment{event["Spark Properties"].label("spark.master")};
    }
    if (name == "SparkListenerApplicationStart") {
        return ApplicationStart{event.label("App Name"), event.label("App ID"), event.number("Timestamp")};
    }
    if (name == "SparkListenerApplicationEnd") {
        return ApplicationEnd{event.number("Timestamp")};
    }
    if (name.empty()) {
        throw BadEvent("it names no \"Event\"");
    }
    return {};
}

} // namespace

struct EventParser::Buffers {
    dom::parser events;
    dom::parser scopes;
};

EventParser::EventParser() : buffers(std::make_unique<Buffers>()) {}
EventParser::~EventParser() = default;

Event EventParser::parse(std::string_view line) {
    const simdjson::simdjson_result<dom::element> parsed = buffers->events.parse(line.data(), line.size());
    if (parsed.error() != simdjson::SUCCESS) {
        throw BadEvent(parsed.error() == simdjson::UTF8_ERROR    ? "it is not UTF-8"
                       : parsed.error() == simdjson::DEPTH_ERROR ? "it is nested too deeply"
                                                                 : "it is not JSON");
    }
    return eventOf(Fields(parsed), buffers->scopes);
}

} // namespace stagelight::eventlog
