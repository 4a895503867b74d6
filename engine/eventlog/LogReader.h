#pragma once

#include "engine/eventlog/EventParser.h"
#include "engine/eventlog/LogLines.h"
#include "engine/eventlog/LogSchedule.h"

namespace stagelight::eventlog {

/// Reads Spark's event logs as they grow, and sends the updates that make a trace of them. A line that cannot
/// be read is passed over with a notice.
class LogReader {
public:
    /// A program that Stagelight handed to Spark, and when.
    struct Submitted {
        SourceFile program;
        Millis time = 0;
    };

    explicit LogReader(trace::Sink sink, std::optional<Submitted> submitted = {});

    /// Goes on to this log, as the next application of the same program. Throws LogError.
    void open(const std::filesystem::path &log);
    /// Reads all that has been written, unless told to stop. Throws LogError, after sending what it had.
    void readMore(const std::function<bool()> &shouldStop = {});
    /// Reads a last line that has no line end, now that no more will come. Throws LogError.
    void close();

    bool hasEvents() const { return events > 0; }
    bool isWhole() const { return origin.isWhole; }
    /// The latest time in the log.
    trace::Microseconds duration() const { return latest; }

private:
    void readLine(std::string_view line, bool mayBeCut);
    void add(Event &event);
    void passOver(const std::string &why);
    trace::Microseconds timeOf(Millis time);
    void send();

    trace::Sink sink;
    SourceFile program;
    std::optional<Millis> start;
    trace::Microseconds latest = 0;
    trace::LogOrigin origin;
    LogTrace out;
    EventParser parser;
    std::optional<LogLines> lines;
    std::optional<LogSchedule> schedule;
    std::int64_t events = 0;
    std::int64_t eventsSent = 0;
    std::int64_t badLines = 0;
};

/// Sends the whole trace of the log at `path`, Ended last. With `follows`, it waits for the rest of one that
/// is still growing. What lies before any damage is still shown, with a notice.
void readEventLog(const std::filesystem::path &path, const trace::Sink &sink, bool follows = false,
                  const std::function<bool()> &shouldStop = {});

} // namespace stagelight::eventlog
