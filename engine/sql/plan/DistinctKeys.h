#pragma once

#include "engine/sql/plan/Plan.h"

namespace stagelight::sql {

/// The columns by which a resolved Deduplicate groups, in Spark's order, which decides each row's partition.
Exprs distinctKeys(const Plan &plan);

} // namespace stagelight::sql
