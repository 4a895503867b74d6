#include "engine/eventlog/LogReader.h"
#include "engine/host/Paths.h"
#include "engine/trace/Measures.h"
#include "engine/trace/Narration.h"
#include "tests/fuzz/Targets.h"

#include <fstream>

namespace stagelight::fuzz {

void fuzzEventLog(std::string_view bytes) {
    static const std::filesystem::path folder =
        makePrivateFolder(std::filesystem::temp_directory_path(), "stagelight-log-");
    constexpr std::string_view zstdStart = "\x28\xB5\x2F\xFD";
    const std::filesystem::path log = folder / (bytes.starts_with(zstdStart) ? "log.zstd" : "log");
    std::ofstream(log, std::ios::binary) << bytes;

    trace::Trace trace;
    eventlog::readEventLog(log, [&](trace::Update update) { trace::apply(trace, std::move(update)); });
    std::filesystem::remove(log);
    require(trace.outcome != trace::Trace::Outcome::Running, "a trace has an end");
    // Whatever the log held, the window goes on to replay it.
    trace::measure(trace);
    const trace::Replay replay(trace);
    for (int moment = 0; moment <= replay.end().moment; ++moment) {
        const trace::Instant instant(replay, {.moment = moment});
        trace::narrate(instant).text();
        trace::jobNote(instant).text();
    }
}

} // namespace stagelight::fuzz
