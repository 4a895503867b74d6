#pragma once

#include "engine/eval/Runtime.h"
#include "engine/scheduler/Block.h"
#include "engine/scheduler/RecordKeeper.h"
#include "engine/scheduler/StagePlan.h"

#include <set>

namespace stagelight {

/// What a task has added to accumulators, by their ids. It is part of the task's Runtime::state.
struct AccumulatorUpdates {
    std::map<std::int64_t, Value> byId;
};

/// What the tasks of one stage share.
struct StageRun {
    const StagePlan &plan;
    const Shuffle *shuffle; ///< The one it writes, if any.
    const RunSettings &settings;
    const RecordText &text;
    std::shared_ptr<BlockStore> store;
    int stageId = 0;
    std::uint64_t seed = 0; ///< For functions that draw random numbers without one.
    Keeping keeping;
    std::int64_t sourceCap = INT64_MAX; ///< How many records a preview reads from each source.
    /// Takes printed text that has grown too long to hold until the stage ends. Any thread may call it.
    std::function<void(std::string_view text, bool isError)> print;
    /// The lowest id of a task that has failed. Lower ones go on, so that the failure reported never
    /// depends on timing.
    std::atomic<int> firstFailure = INT32_MAX;
};

/// Computes one partition of a stage on a worker thread. The driver reads the results once it has ended;
/// none of them holds a Value.
class Task final : public TaskContext {
public:
    struct Notice {
        std::string topic;
        Span span;
        std::string message;
    };

    struct Attempt {
        int number = 0;
        bool isLast = true;    ///< If it fails, so does the job.
        bool isDoomed = false; ///< A fault ends it after its first record.
    };

    Task(StageRun &stage, int id, int partition, const Attempt &attempt);
    void run() noexcept;

    StreamPtr read(const Rdd &rdd, int partition, const Value *fusedCaptures) override;
    StreamPtr readShuffle(const Shuffle &shuffle, int partition) override;
    std::size_t batchSize(std::size_t pulls) const override;
    void checkWanted() override;
    void noteProgress(double share) override { progress.store(share, std::memory_order_relaxed); }
    void noteLine(const LinePlace &place) override { keeper.noteLine(place); }
    void noteRoute(const Origins &origins, trace::Route::Method method, const Value &key,
                   std::int64_t hash) override {
        keeper.noteRoute(origins, method, key, hash);
    }
    void notice(std::string topic, Span span, std::string message) override;
    std::string describe(const Value &record) const override { return stage.text.text(record); }

    const int id;
    const Attempt attempt;
    std::atomic<bool> isRunning = false;
    std::atomic<double> progress = 0;
    std::atomic<std::int64_t> recordsRead = 0;

    trace::Task report;
    std::vector<std::pair<int, Block>> shuffleBlocks;
    std::vector<std::string> results;
    std::string accumulatorUpdates; ///< Pairs of an id and a value.
    std::string output;
    std::string errorOutput;
    std::vector<Notice> notices;
    std::set<int> cappedSources;
    std::exception_ptr failure;
    bool isRetried = false; ///< It failed, but its partition gets another attempt.

private:
    void compute();
    void writeShuffle(Work &work, Stream &records);
    StreamPtr computeRdd(const Rdd &rdd, int partition, const Value *captures);
    StreamPtr readThroughCache(const Rdd &rdd, int partition);
    StreamPtr capped(const Rdd &source, StreamPtr records);
    StreamPtr observe(const Rdd &rdd, bool fromCache, StreamPtr records);
    void print(std::string_view text, bool isError);

    StageRun &stage;
    RecordKeeper keeper;
    std::map<const Rdd *, Value> captures;
};

} // namespace stagelight
