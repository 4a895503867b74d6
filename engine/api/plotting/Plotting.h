#pragma once

#include "engine/api/SparkMethods.h"

/// What the rest of the engine sees of pandas, NumPy, matplotlib and seaborn.
namespace stagelight::plotting {

/// A module by its dotted name, or Unbound.
Value plottingModule(std::string_view name);

/// A Spark DataFrame's `toPandas` and `display`.
const MethodTable &sparkFrameMethods();
/// Databricks' `display` for Python, which also shows figures and charts pandas' tables.
Value displayFunction();

struct LocalRows {
    Value rows;
    std::vector<std::string> names;
};
/// A pandas DataFrame as tuples and column names. Any other value is left as it is.
LocalRows localRowsOf(const Value &data);

} // namespace stagelight::plotting
