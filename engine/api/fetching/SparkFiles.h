#pragma once

#include "engine/api/SparkCall.h"

/// Files that the driver hands to every task by name.
namespace stagelight {

/// `sc.addFile`, for a path or a URL.
Value addSparkFile(SparkCall &c);
/// `SparkFiles`, in either language.
const Type &sparkFilesType();

} // namespace stagelight
