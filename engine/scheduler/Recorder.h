#pragma once

#include "engine/trace/Update.h"
#include "engine/value/Value.h"

#include <chrono>
#include <mutex>
#include <set>

namespace stagelight {

/// Turns what a run does into trace updates, and keeps the trace within its budgets.
/// Any thread may call emit(), now() and notice(); the rest is the driver's.
class Recorder {
public:
    enum class Detail : std::uint8_t {
        Notices,  ///< Only notices and the ending.
        Lineage,  ///< Operators too, as a preview needs.
        Schedule, ///< And jobs, stages and tasks with their counts, as an event log needs.
        Records,  ///< Everything.
    };

    Recorder(trace::Sink sink, Detail detail) : detail(detail), sink(std::move(sink)) {}

    void emit(trace::Update update);
    template <class Item>
    void putIfScheduling(int id, const Item &item) {
        if (detail >= Detail::Schedule) {
            emit(trace::Put<Item>{id, item});
        }
    }
    trace::Microseconds now() const;
    /// Once per run for each topic.
    void notice(const std::string &topic, Span span, std::string message);

    void driverEvent(trace::DriverEvent event);
    void statementBegan(Span span);
    /// Whether the statement now running is among the runs of it that the trace keeps.
    bool showsStatement(Span span) const;
    void printed(Span span, std::string_view text);
    void inputRead(const std::string &path);

    /// Sends an operator as it now stands.
    void putOperator(int id);
    /// Whether the operator's pairs have been swapped, an odd number of times, since a shuffle last grouped
    /// them.
    bool hasSwappedPairs(int op) const;
    /// How many records each step of each task may keep in a stage of this size.
    std::size_t recordQuota(std::size_t tasks, std::size_t steps, std::int64_t inputRecords) const;
    void spendRecords(std::size_t count) { recordsLeft -= std::min(count, recordsLeft); }

    Detail detail;                       ///< It may rise before the first operator.
    std::optional<std::string> followed; ///< See RunRequest::followed.
    std::vector<trace::Operator> operators;
    /// How many of each there have been, which is the next one's id.
    int jobs = 0;
    int stages = 0;
    int tasks = 0;
    int shuffles = 0;

private:
    static constexpr int keptRunsOfStatement = 3;

    trace::Sink sink;
    std::mutex mutex;
    std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
    std::set<std::string> noticed;
    std::set<std::string> inputs;
    std::map<std::uint32_t, int> statementRuns;
    std::size_t recordsLeft = 400'000;
    std::int64_t outputLeft = std::int64_t{4} << 20;
};

} // namespace stagelight
