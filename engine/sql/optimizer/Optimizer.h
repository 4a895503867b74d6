#pragma once

#include "engine/sql/optimizer/Rule.h"

namespace stagelight::sql {

class Context;

/// Hears of the whole plan after each rule that changed it.
using RuleObserver = std::function<void(const Rule &rule, const PlanPtr &plan)>;

/// Rewrites a resolved plan into one that the planner can run.
PlanPtr optimise(const Context &context, PlanPtr plan, const RuleObserver &observer = {});
/// The same, with the rules of Spark's that change only how the plan reads.
PlanPtr optimiseForExplain(const Context &context, PlanPtr plan);

} // namespace stagelight::sql
