#pragma once

#include "engine/sql/functions/Function.h"

namespace stagelight::sql {

/// An aggregate of a run of rows whose two ends only move forwards.
class SlidingAggregate {
public:
    SlidingAggregate(const ExprPtr &call, Site site);

    /// Goes on to other rows.
    void restart();
    /// Of the rows from `start` up to `end`, neither of which is less than it last was.
    Value over(Operands arguments, std::int64_t start, std::int64_t end);

private:
    void clear(Value *state) const;
    void addRows(Value *state, Operands arguments, std::int64_t start, std::int64_t end);
    void addState(Value *state, const Value *other);
    void moveStart(Operands arguments, std::int64_t start, std::int64_t end);
    Value *suffixFrom(std::int64_t row) { return &suffixes[(middle - 1 - row) * tail.size()]; }

    const Aggregation &how;
    Site site;
    /// Whether states of parts of the run may be merged. Otherwise each new start adds up all its rows again.
    bool isDivisible;
    /// The run is `first` to `last`. From each row before `middle`, there is a state of the rows up to that.
    std::int64_t first = 0;
    std::int64_t middle = 0;
    std::int64_t last = 0;
    std::vector<Value> suffixes;
    std::vector<Value> tail; ///< The state of the rows from `middle` on.
    std::vector<Value> merged;
    Value latest;
    std::vector<Value *> targets;
    std::vector<Operand> inputs;
};

} // namespace stagelight::sql
