#pragma once

#include "engine/operations/Session.h"
#include "engine/sql/types/DataType.h"

namespace stagelight {

/// Gathers what each call of a program would give, for the blocks to show while it is edited.
/// A call in a loop is shown by its first round.
class Previews {
public:
    static constexpr std::int64_t sourceCap = 1000;
    /// Loop rounds and calls, for the driver and for each task.
    static constexpr std::int64_t stepBudget = 1'000'000;

    explicit Previews(Recorder &recorder) : recorder(recorder) {}

    void addRdd(int op, std::shared_ptr<Session> session, RddPtr rdd);
    void addResult(int op, const Session &session, const Value &result);
    /// Fixes the variables that the functions of a PySpark chain see, as Spark has just done. Otherwise a
    /// loop's first round would be previewed with its last round's.
    void freeze(Rdd &chain);
    /// For the current call, a lazy one of a DataFrame's. Once the program has ended, `plan` makes the RDD
    /// of its rows, under an operator of this name.
    void addQuery(std::shared_ptr<Session> session, std::string name, sql::Schema schema,
                  std::function<RddPtr(const std::string &name)> plan);
    /// Whether any job so far has read only part of a source.
    bool isSampled() const;
    /// Computes the RDDs, now that the program has ended, and sends every preview. `failure` is the
    /// program's.
    void finish(const std::optional<trace::Failure> &failure);

private:
    struct Pending {
        trace::Preview preview;
        std::shared_ptr<Session> session; ///< With `rdd`, null for an action.
        RddPtr rdd;
        sql::Schema schema; ///< Where the preview is a table.
    };

    struct LazyCall {
        std::shared_ptr<Session> session;
        std::string name;
        sql::Schema schema;
        std::function<RddPtr(const std::string &name)> plan;
    };

    bool isFirstAtItsPlace(int op);
    void compute(Pending &pending);
    void planQueries();
    void passOverIfSlow(const Stopped &stopped, Span span);

    Recorder &recorder;
    std::vector<Pending> pending;
    std::map<Span, LazyCall> queries;
    std::set<Span> places;
    std::map<const Rdd *, std::string> frozen; ///< For each pending RDD; empty until it is sent.
    std::set<Span> placesOfResults;
};

/// An error as the trace keeps it.
trace::Failure failureOf(const ProgramError &error);

} // namespace stagelight
