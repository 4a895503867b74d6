#pragma once

#include "engine/sql/functions/Function.h"
#include "engine/value/Column.h"

#include <map>

namespace stagelight::sql {

/// Readies resolved expressions for other threads. Columns become positions, and whatever objects the
/// expressions hold move to `captured`, of which each task gets a copy.
class Binder {
public:
    Exprs bind(const Exprs &exprs, const Exprs &input);

    std::vector<Value> captured;

private:
    ExprPtr bind(const ExprPtr &expr);
    /// A function that is defined by others gives way to those. If they use an argument more than once, the
    /// call stays, with the definition as its last child; that reads the others as columns.
    ExprPtr bindDefinition(const Expr &call);
    /// Its children become the body, then the values that it uses from outside. The body reads those as
    /// columns, after the `id` parameters.
    ExprPtr bindLambda(const Expr &lambda);

    std::map<std::int64_t, std::int64_t> positions;
};

Site siteFor(const Expr &bound, const Value *captured, int partition);

/// Evaluates one bound expression over batches of rows, on one thread.
class Evaluator {
public:
    /// Positions in a batch, or null for all its rows.
    using Selection = const std::vector<std::uint32_t> *;

    Evaluator(const Expr &expr, const Value *captured, int partition);

    /// A value for each selected row, good until the next call or until `rows` changes.
    Operand evaluate(const Column &rows, Selection selection = nullptr);
    /// What evaluate() has just given, for the caller to keep.
    std::vector<Value> release(Operand latest, std::size_t count);

private:
    void evaluateArguments(const Column &rows, Selection selection);
    void evaluateDefinition(const Column &rows, Selection selection, std::size_t count);
    void callUser(std::size_t count);
    std::vector<Value> applyLambda(std::size_t row, Column parameters);
    void castEach(std::size_t count);
    /// For CASE, AND, OR and coalesce, where each child sees only the rows that those before it left open.
    void evaluateLazily(const Column &rows, Selection selection, std::size_t count);
    void settleBranch(std::size_t child, const Column &rows);
    void settleOperand(std::size_t child, const Column &rows);

    /// The rows that are still open: their places in the batch, and in `results`.
    struct OpenRows {
        std::vector<std::uint32_t> rows;
        std::vector<std::uint32_t> places;
        void add(const OpenRows &from, std::size_t index);
    };

    const Expr &expr;
    Site site;
    std::vector<Evaluator> children;
    std::vector<Operand> arguments;
    std::vector<Value> results;
    OpenRows open;
};

/// The rows that bound expressions make of these, worked out on this thread.
std::vector<Value> evaluateRows(const Exprs &bound, const Binder &binder, std::vector<Value> rows,
                                std::size_t width);
/// Of a resolved expression for which isConstant() holds.
Value evaluateConstant(const ExprPtr &expr);
/// What an aggregate gives for no rows, as a literal.
ExprPtr resultOfNoRows(const ExprPtr &aggregate);

/// Leaves rows as the evaluator reads them: a plain column for each of `width` fields. Rows without fields
/// are any values.
void splitRows(Column &rows, std::size_t width);

} // namespace stagelight::sql
