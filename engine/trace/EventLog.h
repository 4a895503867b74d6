#pragma once

#include "engine/trace/Trace.h"

/// A run's schedule in the form of Spark's event log.
namespace stagelight::trace {

struct Application {
    std::map<std::string, std::string> conf; ///< With `spark.app.id` and `spark.app.name`.
    std::string sparkVersion;
    std::int64_t startMillis = 0; ///< Since 1970.
};

/// One JSON object per line.
std::string eventLog(const Trace &trace, const Application &application);
/// With zstd, as Spark does by default.
std::string packEventLog(std::string_view lines);

/// Whether Stagelight wrote the log, of a run in its own engine.
bool isOwnLog(const LogOrigin &log);

} // namespace stagelight::trace
