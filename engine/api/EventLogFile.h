#pragma once

#include "engine/host/Files.h"
#include "engine/operations/Session.h"
#include "engine/trace/RunRequest.h"

namespace stagelight {

/// Gathers a run's schedule and writes it as Spark's event log, where the `spark.eventLog` settings say.
class EventLogFile {
public:
    /// Nothing unless the settings ask for a log. `programFiles` is used unless the folder is the one given
    /// on the command line, which a program's reach does not limit.
    static std::unique_ptr<EventLogFile> open(const Conf &conf, const RunRequest &request,
                                              Files &programFiles);

    void add(const trace::Update &update) { trace::apply(trace, update); }
    void write();

private:
    Conf conf;
    trace::Trace trace;
    std::int64_t startMillis = 0;
    std::string folder;
    Files *files = nullptr;
    std::unique_ptr<Files> ownFiles;
};

} // namespace stagelight
