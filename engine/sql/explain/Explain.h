#pragma once

#include "engine/sql/plan/Plan.h"

namespace stagelight::sql {

class Context;

/// What Spark's explain prints for a resolved plan, in the mode simple, extended, formatted or cost. It runs
/// no job.
std::string explain(Context &context, const PlanPtr &plan, std::string_view mode, bool isPython);

} // namespace stagelight::sql
