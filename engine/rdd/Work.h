#pragma once

#include "engine/eval/Runtime.h"
#include "engine/rdd/TaskContext.h"

namespace stagelight {

/// One RDD's work on one partition, inside a task. It keeps errors in Spark's order: a failure in the
/// middle of a batch cuts the batch short, and is raised only when the next record is asked for.
class Work {
public:
    Work(const Rdd &rdd, int partition, TaskContext &task, const Value *captured)
        : rdd(rdd), partition(partition), task(task), runtime(Runtime::current()), captures(captured) {}

    /// The task's copy of Rdd::captured.
    const Value &captured(std::size_t index = 0) const { return captures[index]; }
    /// The same partition of the only parent.
    StreamPtr input() const;
    /// Pulls from `stream`, after raising any failure that was put off.
    bool pull(Stream &stream, Batch &batch, std::size_t limit);
    /// Hands every batch of `stream` to `consume`, at the pace that the task sets.
    void drain(Stream &stream, const std::function<void(Batch &)> &consume);
    Batch gather(Stream &stream);

    /// The function's result for each argument; `arguments` has a row for each record of `batch`.
    Column callOnEach(const Value &function, const Column &arguments, Batch &batch);
    /// Calls `visit(row)` for each record.
    template <class Visit>
    void eachRow(Batch &batch, Visit visit) {
        std::size_t row = 0;
        runtime.at = rdd.span;
        try {
            for (const std::size_t rows = batch.size(); row < rows; ++row) {
                visit(row);
            }
        } catch (ProgramError &error) {
            putOff(error, batch, row);
        }
    }
    /// Leaves the records as a column of keys and one of values. PySpark reads some pairs by position,
    /// so that a longer record passes; pass its subscript as `item` for that.
    void splitPairs(Batch &batch, Value (*item)(const Value &, const Value &) = nullptr);

    /// Call while handling `error`, which the record at `row` caused.
    void putOff(ProgramError &error, Batch &batch, std::size_t row);
    void putOff(ProgramError &error, const Value &record = {});
    void raisePutOff();
    /// Marks an error as this RDD's, unless one before it has.
    void blame(ProgramError &error, const Value &record = {}) const;
    /// Runs something that belongs to no one record.
    template <class Action>
    auto attempt(Action action) const {
        runtime.at = rdd.span;
        try {
            return action();
        } catch (ProgramError &error) {
            blame(error);
            throw;
        }
    }

    const Rdd &rdd;
    const int partition;
    TaskContext &task;
    Runtime &runtime;

private:
    const Value *captures;
    std::exception_ptr pending;
};

} // namespace stagelight
