#pragma once

#include "engine/sql/plan/Expr.h"

/// Makes expressions. Each takes the span of what the current Runtime is evaluating; see at() for SQL text.
namespace stagelight::sql {

/// The same expression, at another place in the program.
ExprPtr at(Span span, const ExprPtr &expr);

ExprPtr literal(Value value, DataType type);
ExprPtr nullLiteral(DataType type = {});
ExprPtr booleanLiteral(bool value);
/// An INT if it fits, otherwise a BIGINT.
ExprPtr integerLiteral(std::int64_t value);
ExprPtr stringLiteral(std::string_view text);
/// From digits with a point, such as "2.50", with the precision and scale that they show.
ExprPtr decimalLiteral(std::string_view digits);

/// {"s", "address", "town"}
ExprPtr columnName(std::vector<std::string> path);
/// As `col` reads it: "s.address.town", "`unit price`", "*" or "s.*".
ExprPtr parseColumnName(std::string_view text);
ExprPtr star(std::vector<std::string> path = {});
ExprPtr ordinal(std::int64_t position);
/// `value[key]`, `value.key`, getItem and getField.
ExprPtr item(ExprPtr value, ExprPtr key);

/// A function by its name in SQL, in any case; `count(*)` has a star as its argument. The operators are
///
///     + - * / % div   = <=> < <= > >=   and or not   & | ^ ~   -x negative positive
///     isnull isnotnull   in (x, choices…)   between (x, low, high)   like ilike rlike
///     contains startswith endswith   concat (for ||)
///
/// `a != b` is `not(=(a, b))`. first and last take ignoreNulls as a second argument.
ExprPtr call(std::string name, Exprs arguments, bool distinct = false);
ExprPtr userCall(std::shared_ptr<const UserFunction> function, Exprs arguments);
/// An aggregate that merges values two at a time, as reduceGroups does. The function's row has two of them.
ExprPtr userReduce(std::shared_ptr<const UserFunction> function, ExprPtr argument);
/// In its body, names mean the parameters first.
ExprPtr lambda(std::vector<std::string> parameters, ExprPtr body);
ExprPtr cast(ExprPtr value, DataType type, bool isTry = false);
/// Condition, result, condition, result…, and perhaps a last result for when none holds.
ExprPtr caseWhen(Exprs branches);

ExprPtr alias(ExprPtr value, std::string name);
/// For a generator of several columns: `posexplode(xs) AS (place, x)`.
ExprPtr aliases(ExprPtr generator, std::vector<std::string> names);
/// Nulls come first when ascending and last when descending, unless said otherwise.
ExprPtr sortOrder(ExprPtr key, bool ascending = true, std::optional<bool> nullsFirst = std::nullopt);
/// Keys that are not sort orders become ascending ones.
Exprs sortOrders(const Exprs &keys);
ExprPtr over(ExprPtr function, const Exprs &partitionBy, const Exprs &orderBy,
             std::optional<WindowFrame> frame = std::nullopt);

ExprPtr scalarSubquery(PlanPtr query);
ExprPtr exists(PlanPtr query);
ExprPtr inSubquery(Exprs values, PlanPtr query);

/// The name that a column gets from this expression, resolved or not: "(qty + 1)", "sum(score)".
std::string columnText(const Expr &expr);
/// As plans show it: like columnText(), with strings quoted, aliases spelt out and every cast.
std::string planText(const Expr &expr);
std::string planText(const Exprs &exprs);
/// From the texts of a CASE's children.
std::string caseText(const std::vector<std::string> &parts);
/// " ASC NULLS FIRST"
std::string orderSuffix(const Expr &order);

} // namespace stagelight::sql
