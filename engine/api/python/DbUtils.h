#pragma once

#include "engine/value/Value.h"

namespace stagelight {

/// Databricks' `dbutils`, of which there is `fs`.
Value dbUtilsModule();

} // namespace stagelight
