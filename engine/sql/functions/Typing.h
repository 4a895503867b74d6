#pragma once

#include "engine/sql/functions/Function.h"

/// Gives calls, casts and CASE their types, once their children have theirs.
namespace stagelight::sql {

/// For a Call whose `function` is set: checks and casts the arguments, and adds those left to their defaults.
ExprPtr typeCall(Expr call);
ExprPtr typeCast(Expr cast);
ExprPtr typeCase(Expr choice);

/// Resolved expressions that analysis and the rules put together. They have the span of their first child.
ExprPtr applied(std::string_view function, Exprs arguments);
ExprPtr choose(Exprs branches);
/// The value itself if it has that type.
ExprPtr converted(const ExprPtr &value, const DataType &type);
/// Casts those at `positions`, or all, to one type, which it returns.
DataType unify(Expr &call, std::vector<std::size_t> positions = {});

ExprPtr conjunction(const Exprs &conditions);
/// Raises unless it is a boolean or a null.
ExprPtr asCondition(const ExprPtr &condition, std::string_view errorCondition);
[[noreturn]] void rejectArgument(const Expr &call, std::size_t argument, std::string_view expected);
/// Raises unless values like its first child can be put in order.
void needsOrder(Expr &call);
/// The value of an argument that has to be the same for every row.
Value constantArgument(const Expr &call, std::size_t argument);

} // namespace stagelight::sql
