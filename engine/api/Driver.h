#pragma once

#include "engine/api/Previews.h"
#include "engine/api/SharedVariables.h"
#include "engine/trace/RunRequest.h"

#include <deque>

namespace stagelight {

constexpr std::string_view sparkVersion = "4.1.2";

/// What one run's driver knows beyond the program's own variables: its SparkContexts and shared variables.
class Driver {
public:
    /// It is the current one for as long as it lives, on the thread of the current Runtime.
    Driver(const RunRequest &request, const SourceFile &source, Recorder &recorder);
    ~Driver();
    Driver(const Driver &) = delete;
    Driver &operator=(const Driver &) = delete;
    /// Raises inside a task.
    static Driver &current();

    /// Raises if one is running. `own` is laid over the settings of the command line.
    std::shared_ptr<Session> createSession(const Conf &own);
    std::shared_ptr<Session> getOrCreateSession(const Conf &own);
    /// What `spark.conf` starts as in a SparkSession whose context has these settings.
    static Ref<ConfObject> startingConf(const Conf &conf);
    std::int64_t nextSeed();
    /// Tells the trace of a broadcast's or an accumulator's value.
    void noteShared(trace::DriverEvent::Kind kind, int id, const Value &value, const Value &name = {});
    /// Has a preview show an RDD at the current call too, which returns it unchanged.
    void previewAsItIs(const std::shared_ptr<Session> &session, const RddPtr &rdd, std::string_view call);

    const RunRequest &request;
    std::optional<Previews> previews;
    std::deque<Broadcast::Sent> broadcasts;
    std::vector<Ref<Accumulator>> accumulators;
    Ref<ConfObject> runtimeConf;
    /// Hears of each context's settings before it starts.
    std::function<void(const Conf &)> onStart;

private:
    void connect(const std::shared_ptr<Session> &session);

    const SourceFile &source;
    Recorder &recorder;
    const std::unique_ptr<ResultListener> results;
    std::shared_ptr<Session> active;
    std::set<std::int64_t> changedAccumulators;
    std::uint64_t seedsDrawn = 0;
};

} // namespace stagelight
