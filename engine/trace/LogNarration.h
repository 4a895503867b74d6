#pragma once

#include "engine/trace/Instant.h"
#include "engine/trace/Phrase.h"

/// The narration of a trace that was read from Spark's event log. It says only what such a log holds.
namespace stagelight::trace {

Phrase narrateLog(const Instant &instant);

/// What ran the application: "Spark 4.1.2", or "Stagelight". Empty if the log does not say.
Phrase runnerName(const LogOrigin &log);
/// "Executor 2", or "Driver" in local mode.
Phrase executorName(const Executor &executor);

} // namespace stagelight::trace
