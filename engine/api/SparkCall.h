#pragma once

#include "engine/api/SparkObjects.h"
#include "engine/operations/Operation.h"
#include "engine/operations/Order.h"

namespace stagelight {

/// One call of a Spark method. Arguments are read by name, since their places differ between languages.
class SparkCall {
public:
    SparkCall(Call &call, const Binding &binding) : call(call), binding(binding), dialect(binding.dialect) {}

    bool isPython() const { return dialect.isPython; }
    template <class T>
    T &self() const {
        return call.self<T>();
    }
    /// Of the RDD, context or session that the method is called on; for a static one, the running one.
    std::shared_ptr<Session> session() const;
    const RddPtr &rdd() const { return self<RddObject>().rdd; }

    /// Unbound if the language has no such parameter, or it was left out.
    Value raw(std::string_view name) const;
    /// Whether it was passed and is not None.
    bool has(std::string_view name) const;
    /// These raise a TypeError for a value of the wrong kind. Optional ones give Unbound or `otherwise`.
    Value function(std::string_view name) const;
    std::int64_t integer(std::string_view name, std::int64_t otherwise = 0) const;
    int partitions(std::string_view name, int otherwise = 0) const;
    double number(std::string_view name) const { return call.number(indexOf(name)); }
    std::string text(std::string_view name) const { return std::string(call.text(indexOf(name))); }
    bool flag(std::string_view name, bool otherwise = false) const;
    RddPtr rdd(std::string_view name) const;
    std::vector<Value> items(std::string_view name) const;
    /// From `numPartitions` and `partitionFunc`. Its count is 0 where Spark is to choose.
    Partitioner placement() const { return placement(raw("numPartitions")); }
    Partitioner placement(const Value &countOrPartitioner) const;
    /// From Python's key function, and Scala's `ord`.
    Order order(std::string_view keyName, bool descending) const;
    /// The argument `seed`, or else a fresh one.
    std::int64_t seed() const;

    /// Starts the call's operator. Its inputs are its own RDD and any among its arguments, unless given.
    Operation &source() { return begin(trace::Operator::Kind::Source, {}); }
    Operation &transformation() { return begin(trace::Operator::Kind::Transformation, inputs()); }
    Operation &transformation(std::vector<RddPtr> given) {
        return begin(trace::Operator::Kind::Transformation, std::move(given));
    }
    Operation &action() { return begin(trace::Operator::Kind::Action, inputs()); }
    std::vector<RddPtr> inputs() const;

    /// End the operator that was started.
    RddPtr finish(RddPtr result) { return operation->finish(std::move(result)); }
    Value made(RddPtr result);
    Value returned(Value result) const { return operation->returned(std::move(result)); }
    /// A transformation that is one pipe.
    Value piped(Pipe pipe, Piping piping = {});

    Value array(std::vector<Value> items) const { return makeList(std::move(items), dialect.arrayType); }
    /// None or ().
    Value nothing() const { return isPython() ? Value::none() : Value::unit(); }

    Call &call;
    const Binding &binding;
    const Dialect &dialect;

private:
    std::size_t indexOf(std::string_view name) const;
    Operation &begin(trace::Operator::Kind kind, std::vector<RddPtr> given);

    std::optional<Operation> operation;
};

} // namespace stagelight
