#pragma once

#include "engine/api/RunProgram.h"

namespace stagelight {

/// As runProgram, for a request whose trace comes from Apache Spark: a run through spark-submit, or an event
/// log.
int traceSpark(const RunRequest &request, const RunOptions &options, StopSignal &stop);

} // namespace stagelight
