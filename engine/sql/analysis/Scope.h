#pragma once

#include "engine/sql/plan/PlanTrees.h"

namespace stagelight::sql {

/// The columns that an expression's names may mean.
class Scope {
public:
    Scope() = default;
    explicit Scope(const Plans &inputs);
    /// For a filter or a sort, which may also use what the steps beneath it have dropped or aggregated.
    static Scope reaching(const PlanPtr &input);
    /// The same for the arguments of an aggregate function, which mean the ungrouped rows first.
    Scope insideAggregate() const;

    /// Names that no column has may mean these. The list must outlive the scope.
    void addAliases(const Exprs &aliases) { fallback = &aliases; }

    /// A column or a field of one; null if there is none. Raises if there are several.
    ExprPtr find(const Expr &name) const;
    /// The columns of the first input that it may mean, without fields.
    Exprs matches(const Expr &name) const;
    /// A column that was taken from a DataFrame earlier, as it is here.
    ExprPtr refresh(const Expr &column) const;
    Exprs expand(const Expr &star) const;
    [[noreturn]] void rejectName(const Expr &name) const;

private:
    void checkSelfJoin(const Expr &column) const;

    Plans inputs;
    Exprs columns;
    Exprs hidden;
    Plans beneath;
    const Exprs *fallback = nullptr;
    /// Where refresh() last found a column. A select list mostly names them in their order.
    mutable std::size_t latest = 0;
};

/// `value[key]`, for a resolved struct, array or map.
ExprPtr extractItem(const ExprPtr &value, const ExprPtr &key, Span span);

/// The plan with whatever more columns `wanted` needs from beneath it, and `wanted` in terms of them.
PlanPtr reach(const PlanPtr &plan, Exprs &wanted);

} // namespace stagelight::sql
