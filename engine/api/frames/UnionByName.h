#pragma once

#include "engine/sql/plan/Plan.h"

namespace stagelight::frames {

/// The rows of two resolved plans, with columns and the fields of structs matched by name.
sql::PlanPtr unionByName(const sql::PlanPtr &left, const sql::PlanPtr &right, bool allowsMissing);

} // namespace stagelight::frames
