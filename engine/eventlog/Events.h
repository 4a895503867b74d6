#pragma once

#include "engine/trace/Trace.h"

/// The events of Spark's log that a trace is made from, with only the fields that it uses.
namespace stagelight::eventlog {

using Millis = std::int64_t; ///< Since 1970.

struct RddInfo {
    int id = 0;
    std::string name;    ///< Its class, unless it was given a name.
    std::string scopeId; ///< RDDs that one call made share it. PySpark's own have none.
    std::string scopeName;
    std::string callSite;
    std::vector<int> parents;
    int partitions = 0;
    bool isCached = false;
};

struct StageInfo {
    int id = 0;
    int attempt = 0;
    std::string name;
    int tasks = 0;
    std::vector<int> parents;
    std::vector<RddInfo> rdds; ///< The one that it computes, then its narrow ancestors.
};

struct LogStart {
    std::string sparkVersion;
};

struct Environment {
    std::string master;
};

struct ApplicationStart {
    std::string name;
    std::string id;
    Millis time = 0;
};

struct ApplicationEnd {
    Millis time = 0;
};

struct ExecutorAdded {
    std::string id;
    std::string host;
    int cores = 0;
    Millis time = 0;
};

struct ExecutorRemoved {
    std::string id;
    std::string reason;
    Millis time = 0;
};

struct QueryStart {
    std::string id;
    std::string description;
    std::string outline; ///< The physical plan's tree of names.
};

struct JobStart {
    int id = 0;
    Millis time = 0;
    std::string query; ///< The id of its SQL execution, if it has one.
    std::vector<StageInfo> stages;
};

struct JobEnd {
    int id = 0;
    Millis time = 0;
    bool succeeded = false;
    std::string error;
};

struct StageSubmitted {
    StageInfo stage;
};

/// A task's start or its end.
struct TaskEvent {
    int stage = 0;
    int stageAttempt = 0;
    std::int64_t id = 0;
    int index = 0; ///< Among the tasks of this attempt of the stage.
    int partition = 0;
    int attempt = 0;
    std::string executor;
    std::string host;
    Millis launched = 0;
    Millis finished = 0;
    trace::Task::State state = trace::Task::State::Running;
    bool writesShuffle = false;
    std::string error;
    std::int64_t inputRecords = 0;
    std::int64_t bytesReceived = 0;
    trace::LoggedTotals totals;
};

/// The first is any event that a trace has no use for.
using Event =
    std::variant<std::monostate, LogStart, Environment, ApplicationStart, ApplicationEnd, ExecutorAdded,
                 ExecutorRemoved, QueryStart, JobStart, JobEnd, StageSubmitted, TaskEvent>;

} // namespace stagelight::eventlog
