#pragma once

#include "engine/operations/Operation.h"
#include "engine/sql/functions/Evaluator.h"
#include "engine/sql/planner/PhysicalPlan.h"

namespace stagelight::sql {

class Context;

/// Turns the steps of one query into RDDs and operators, running the jobs that have to come first.
/// Steps that do the same share an RDD, so their shuffles and broadcasts are reused.
class Assembler {
public:
    explicit Assembler(Context &context) : context(context) {}

    RddPtr build(const PhysicalPtr &plan);
    /// Runs a built plan's jobs under `op`.
    std::vector<Value> collect(const PhysicalPtr &plan, Operation &op);
    /// The operator that does a step's work, or -1.
    int operatorOf(const PhysicalPlan &plan) const;
    /// The same for steps that do the same.
    int identityOf(const PhysicalPlan &plan);

    Context &context;

private:
    friend class Assembly;

    /// Builds the steps beneath this one that have operators of their own.
    void addInputs(const PhysicalPlan &plan, bool isWide, std::vector<RddPtr> &inputs,
                   std::vector<bool> &wide);
    RddPtr buildUnder(Operation &op, const PhysicalPtr &plan);
    void runSubqueries(const PhysicalPlan &plan);

    std::map<std::string, int> identities;
    std::map<const PhysicalPlan *, int> knownIdentities;
    std::map<int, RddPtr> built;
    std::map<int, Value> subqueryValues;
    std::map<int, std::shared_ptr<const std::string>> broadcasts;
};

/// What one step's `build` works with.
class Assembly {
public:
    Assembly(Assembler &assembler, Operation &op, const PhysicalPlan &step, std::vector<RddPtr> inputs)
        : context(assembler.context), op(op), step(step), inputs(std::move(inputs)), assembler(assembler) {}

    /// Over the first child's columns, unless others are given. Sub-queries become their values.
    Exprs bind(const Exprs &exprs) { return bind(exprs, step.child()->output); }
    Exprs bind(const Exprs &exprs, const Exprs &columns);
    std::size_t width() const { return step.child()->output.size(); }

    /// Adds an RDD of the step's rows, which captures what has been bound.
    RddPtr add(RddPtr rdd, std::optional<Role> role = Role::Transform);
    /// The same for a pipe over the first input.
    RddPtr pipe(Pipe pipe, std::optional<Role> role = Role::Transform);
    /// An input's rows as bytes, collected by a job of its own.
    std::shared_ptr<const std::string> broadcast(std::size_t input);

    Context &context;
    Operation &op;
    const PhysicalPlan &step;
    std::vector<RddPtr> inputs;
    Binder binder;

private:
    Assembler &assembler;
};

} // namespace stagelight::sql
