#pragma once

#include "engine/sql/analysis/Scope.h"

namespace stagelight::sql {

class Context;

/// The resolving of one query or sub-query.
class Analysis {
public:
    explicit Analysis(const Context &context) : context(context) {}

    PlanPtr resolve(const PlanPtr &plan) const;

private:
    // Analyser.cpp
    PlanPtr resolveNode(Plan plan) const;
    PlanPtr resolveTable(const Plan &plan) const;
    PlanPtr resolveValues(const Plan &plan) const;
    /// Filters, sorts and the like: steps that use columns and pass their rows on as they are.
    PlanPtr resolveReaching(Plan plan) const;

    // ResolveExpressions.cpp
    /// An alias at the top stays.
    ExprPtr resolve(const ExprPtr &expr, const Scope &scope) const;
    ExprPtr resolveValue(const ExprPtr &expr, const Scope &scope) const;
    Exprs resolveValues(const Exprs &exprs, const Scope &scope) const;
    /// Expands stars. Later items may use the aliases of earlier ones.
    Exprs resolveList(const Exprs &exprs, Scope scope) const;
    ExprPtr resolveName(const ExprPtr &name, const Scope &scope) const;
    ExprPtr resolveCall(Expr call, const Scope &scope, bool isWindowed) const;
    ExprPtr resolveFiltered(const Expr &call, const Scope &scope, bool isWindowed) const;
    ExprPtr resolveLambda(Expr lambda, const Expr &call, const Exprs &earlier, const Scope &scope) const;
    ExprPtr resolveWindow(Expr window, const Scope &scope) const;
    ExprPtr resolveSubquery(Expr subquery, const Scope &scope) const;

    // ResolveSelections.cpp
    /// For a Project or an Aggregate, with the HAVING above it if there is one.
    PlanPtr resolveSelection(const Plan &plan, const PlanPtr &having) const;
    Plan withTimeWindow(Plan plan, const ExprPtr &call) const;
    PlanPtr resolvePivot(const Plan &plan) const;

    // ResolveJoins.cpp
    PlanPtr resolveJoin(Plan plan) const;

    const Context &context;
    const Scope *outer = nullptr;
    Exprs variables; ///< Of the lambdas around the expression, the outermost first.
    std::map<std::string, PlanPtr> definitions; ///< Those of WITH.
};

/// A projection of resolved expressions, with steps beneath it for its generators and window functions.
PlanPtr selection(PlanPtr child, const Exprs &items, Span span);
PlanPtr generated(const PlanPtr &child, const ExprPtr &generator, const std::vector<std::string> &names,
                  const std::string &qualifier, bool isOuter);
PlanPtr resolveSetOperation(Plan plan);
/// Drops the columns that reach() has added since `model`.
PlanPtr narrowedTo(const PlanPtr &plan, const Plan &model);
bool isGroupingCall(const Expr &expr);
/// An aggregate that sees nulls in place of the rows that fail the condition.
ExprPtr restrictedTo(const ExprPtr &call, const ExprPtr &condition);
/// Raises if an expression has a window function, an aggregate or a generator, which `place` cannot hold.
void checkPlain(const Exprs &exprs, std::string_view place);
ExprPtr outputAt(const Exprs &outputs, const Expr &ordinal, std::string_view condition);

} // namespace stagelight::sql
