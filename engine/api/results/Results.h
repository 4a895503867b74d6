#pragma once

#include "engine/api/results/Backstage.h"
#include "engine/api/results/RecordTap.h"
#include "engine/operations/Operation.h"
#include "engine/operations/Order.h"

namespace stagelight {

/// Leaves each action's result in the trace as a table, within the run's budget. Used on the driver's thread.
class Results final : public ResultListener {
public:
    static constexpr std::int64_t rowsKept = 100'000;
    static constexpr std::int64_t rowsKeptToJudge = 250'000;

    /// What an action's records were taken from.
    struct Source {
        std::vector<std::string> columns; ///< If they are known without a record.
        std::optional<Span> sortedBy;
        /// Makes an RDD of all of it, as it was before any cut.
        std::function<RddPtr(Backstage &)> whole;
        /// The result is only the first records of `whole`, this many at most.
        std::optional<std::int64_t> cut;
        bool isGlimpse = false; ///< There are more than the records given, which were only for printing.
        RecordTap::Look look;
    };

    /// `judges` is RunRequest::judgesResults, and `wholeAction` the setting trace::wholeResultKey.
    Results(Recorder &recorder, bool judges, std::string wholeAction)
        : recorder(recorder), judges(judges), wholeAction(std::move(wholeAction)) {}
    /// Null unless the run keeps results.
    static Results *of(const Session &session) { return dynamic_cast<Results *>(session.results); }

    /// For an action that knows more than returned() can tell from its value. Call one before that.
    void add(const Operation &action, std::span<const Value> records, const Source &source);
    void addFirstInOrder(const Operation &action, std::span<const Value> records, const Order &order);
    /// For records that reach the program one partition at a time, if it asks. Only kept when judging.
    void addUnseen(const Operation &action);

    /// How to read the records of the next consume(), until this is called with nothing.
    void setLook(RecordTap::Look look) { lookOfNext = std::move(look); }

    void returned(const Operation &action, const Value &result) override;
    void consume(Operation &action, const RddPtr &rdd, Pipe pipe, std::vector<Value> captured) override;

private:
    /// Has `fill` make the result within the budget that it is given, and sends it.
    void make(const Operation &action, const std::function<void(trace::Result &, TableBudget)> &fill);
    void tabulate(trace::Result &result, std::span<const Value> records, TableBudget budget) const;

    Recorder &recorder;
    const bool judges;
    const std::string wholeAction;
    int latestAction = -1;
    RecordTap::Look lookOfNext;
    std::map<Span, int> runsOfCall;
    std::int64_t bytesLeft = std::int64_t{192} << 20;
    /// The later rounds of a loop share a small budget, so that they neither slow it nor starve what follows.
    std::int64_t bytesLeftForRepeats = std::int64_t{16} << 20;
};

} // namespace stagelight
