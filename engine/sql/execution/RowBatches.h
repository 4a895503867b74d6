#pragma once

#include "engine/rdd/Pipes.h"
#include "engine/sql/functions/Evaluator.h"

/// What the pipes of a query share. Their expressions are bound, and `width` is how many columns their input
/// has.
namespace stagelight::sql {

/// The task's copy of Binder::captured, or null.
inline const Value *capturesOf(const Work &work) {
    return work.rdd.captured.empty() ? nullptr : &work.captured();
}

/// Some expressions, in one task.
class Evaluators {
public:
    Evaluators(const Work &work, const Exprs &bound, std::size_t width);

    /// Leaves the batch split into columns, and cut short at a row that fails: see Work::putOff.
    Operands evaluate(Work &work, Batch &batch);
    /// The same as columns of their own.
    Column copies(Work &work, Batch &batch);
    /// The same, for a batch whose own columns are not needed afterwards.
    Column replacements(Work &work, Batch &batch);

private:
    void evaluateAll(const Column &rows, Evaluator::Selection selection);

    const Exprs &bound;
    std::size_t width;
    std::vector<Evaluator> evaluators;
    std::vector<Operand> operands;
};

/// A pipe that changes each batch in place, with the expressions at hand.
Pipe evaluating(Exprs bound, std::size_t width, std::function<void(Work &, Batch &, Evaluators &)> change);

/// Hands out, in pieces of the size asked for, batches of any size. `make` fills an empty one, or gives
/// false.
StreamPtr inPieces(std::function<bool(Batch &, std::size_t limit)> make);

std::vector<Operand> operandsOf(const Column &columns);
/// In a list of positions, a row of nulls.
constexpr std::uint32_t missingRow = UINT32_MAX;
/// Adds a copy of the given rows of `source`'s fields as further fields of `target`.
void appendFields(Column &target, const Column &source, std::span<const std::uint32_t> rows);
/// For rows without fields, makes the column as long as it should be.
void padRows(Column &rows, std::size_t count);

/// How rows look in the trace: a lone column as its value, and dates and decimals as text.
Value shownValue(const Value &value, const DataType &type);
std::function<Value(const Value &)> rowLook(const Schema &schema);

} // namespace stagelight::sql
