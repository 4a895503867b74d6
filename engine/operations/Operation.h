#pragma once

#include "engine/operations/Session.h"

namespace stagelight {

using Role = trace::Step::Role;

/// How a pipe joins the lineage.
struct Piping {
    std::optional<Role> role = Role::Transform; ///< Nothing for a pipe that the trace does not show.
    std::vector<Value> captured;
    bool keepsPartitioner = false;
    /// Its class in Scala, or empty where it is no RDD of its own there. In Python it is fused.
    std::string_view jvmClass = "MapPartitionsRDD";
};

/// One Spark call of the program, while it builds its RDDs and runs its jobs. In the trace it is one
/// operator.
class Operation {
public:
    /// The call is the one that the current Runtime is at.
    Operation(Session &session, std::string name, trace::Operator::Kind kind, std::vector<RddPtr> inputs);

    /// For running further jobs under an operator that has ended.
    static Operation resume(Session &session, int id) { return {session, id}; }

    bool isPython() const { return dialect.isPython; }
    trace::Operator &traced() const { return session.recorder.operators[id]; }

    RddPtr pipe(const RddPtr &parent, Pipe pipe, Piping piping = {});
    /// Adds an RDD that is the JVM's in both languages; `className` may be empty, as Piping::jvmClass.
    /// `viaPy4j` is the Java method through which PySpark makes it, if not this call's, or a whole call site.
    RddPtr add(RddPtr rdd, std::optional<Role> role, std::string_view className,
               std::string_view viaPy4j = {});
    /// One of Spark's RDDs that only changes the form of its parent's records.
    RddPtr alias(const RddPtr &parent, std::string_view className, std::string_view viaPy4j = {});
    /// This call as Spark names it: "collect at words.py:4".
    std::string site() const { return name + " at " + session.describeSite(span); }

    /// Makes this RDD the operator's result.
    RddPtr finish(RddPtr result);
    /// Makes this value the action's result.
    Value returned(Value result) const;

    /// Runs a job whose tasks send the driver what `pipe` makes of each partition, or else all their records.
    std::vector<std::vector<Value>> run(const RddPtr &rdd, Pipe pipe = {}, std::vector<Value> captured = {},
                                        std::optional<std::vector<int>> partitions = std::nullopt);
    /// The same, with the partitions' records in one list.
    std::vector<Value> runFlat(const RddPtr &rdd, Pipe pipe = {}, std::vector<Value> captured = {},
                               std::optional<std::vector<int>> partitions = std::nullopt);
    /// Runs a job whose tasks use the records up, as foreach and saving do. They are the action's result.
    void consume(const RddPtr &rdd, Pipe pipe, std::vector<Value> captured = {});
    /// The first RDD that the call was given, or null.
    RddPtr input() const { return inputs.empty() ? nullptr : inputs.front(); }

    Session &session;
    const Dialect &dialect;
    const std::string name;
    const Span span;
    const int id;
    trace::Job::Purpose purpose = trace::Job::Purpose::Action; ///< Of the jobs that it runs next.

private:
    Operation(Session &session, int id);
    void label(Rdd &rdd, std::optional<Role> role) const;
    void noteWideInputs(const Rdd &rdd, bool crossedShuffle);
    std::vector<std::vector<Value>> runJob(const RddPtr &last, std::optional<std::vector<int>> partitions);
    void takeCheckpoints(const RddPtr &rdd, bool fused);

    std::vector<RddPtr> inputs;
};

} // namespace stagelight
