#pragma once

#include "engine/sql/plan/Plan.h"

/// Resolves names, functions and types. A mistake raises a ProgramError named "AnalysisException", with the
/// span of the expression, whose message starts with Spark's condition: "[UNRESOLVED_COLUMN.WITH_SUGGESTION]
/// …". Errors in running queries have the same form, under names such as "SparkArithmeticException".
namespace stagelight::sql {

class Context;

/// Parts that are already resolved stay as they are, so this takes time only for what is new.
PlanPtr analyse(const Context &context, const PlanPtr &plan);

/// What `df["name"]` and `ds("name")` give: a column, or a field of one, of this resolved plan and no other.
ExprPtr columnOf(const PlanPtr &plan, std::string_view name);
/// The output columns that an expression such as `col("a.id")` or `df.id` names, for `drop`; perhaps none.
Exprs matchingColumns(const PlanPtr &plan, const ExprPtr &reference);

} // namespace stagelight::sql
