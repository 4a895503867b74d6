#pragma once

#include "engine/operations/Dialect.h"
#include "engine/scheduler/Scheduler.h"

namespace stagelight {

using Conf = std::map<std::string, std::string>;

class Operation;

/// Hears what each action gives.
class ResultListener {
public:
    virtual ~ResultListener() = default;
    virtual void returned(const Operation &action, const Value &result) = 0;
    /// Runs the job of Operation::consume, and sees the records on their way.
    virtual void consume(Operation &action, const RddPtr &rdd, Pipe pipe, std::vector<Value> captured) = 0;
};

/// One SparkContext: its settings, its scheduler and its numbering of RDDs.
class Session {
public:
    /// `sourceCap` is how many records a preview reads from each source.
    Session(const Dialect &dialect, Conf conf, Recorder &recorder, std::int64_t sourceCap);

    std::string setting(const std::string &key, std::string otherwise = {}) const;
    bool hasSetParallelism() const { return conf.contains("spark.default.parallelism"); }
    int defaultMinPartitions() const { return std::min(parallelism, 2); }

    /// Gives a PySpark function chain its RDD, and sends its functions as they are now.
    void seal(Rdd &rdd, const std::string &site = "RDD at PythonRDD.scala:58");
    void name(Rdd &rdd, std::string_view className, std::string site);

    const Dialect &dialect;
    const Conf conf;
    const int cores;
    const int parallelism;
    Recorder &recorder;
    Scheduler scheduler;
    int nextRddId = 0;
    bool isStopped = false;
    std::optional<std::string> checkpointFolder;
    /// The program's file and the line of a span in it, for Spark's call sites.
    std::function<std::string(Span)> describeSite;
    /// Hear of each operator's RDD and of each action's result.
    std::function<void(int op, const RddPtr &)> onMade;
    std::function<void(int op, const Value &)> onReturned;
    ResultListener *results = nullptr;
    /// Hears of each PySpark function chain as it is sent.
    std::function<void(Rdd &)> onSealed;
};

} // namespace stagelight
