#include "engine/eventlog/LogReader.h"

#include "engine/eventlog/LogError.h"
#include "engine/syntax/LineScanner.h"
#include "engine/syntax/Overloaded.h"
#include "engine/trace/Phrase.h"

#include <fmt/format.h>

#include <algorithm>
#include <thread>
#include <utility>

namespace stagelight::eventlog {
namespace {

constexpr int mostLinesNamed = 5;

Diagnostic logNotice(std::string message) {
    return {.kind = Diagnostic::Kind::Notice, .message = std::move(message)};
}

} // namespace

LogReader::LogReader(trace::Sink sink, std::optional<Submitted> submitted) : sink(std::move(sink)) {
    if (submitted) {
        program = std::move(submitted->program);
        start = submitted->time;
        origin.ranFromHere = true;
    }
}

void LogReader::open(const std::filesystem::path &log) {
    lines = LogLines(wholeLog(log));
    schedule.emplace(out, program);
    origin.isWhole = false;
}

void LogReader::readMore(const std::function<bool()> &shouldStop) {
    try {
        while (lines && !(shouldStop && shouldStop())) {
            const std::optional<std::string_view> line = lines->next();
            if (!line) {
                break;
            }
            readLine(*line, false);
        }
    } catch (const LogError &) {
        send();
        lines.reset();
        throw;
    }
    send();
}

void LogReader::close() {
    if (lines) {
        readLine(lines->rest(), true);
        send();
        lines.reset();
    }
    if (const std::int64_t unnamed = std::exchange(badLines, 0) - mostLinesNamed; unnamed > 0) {
        sink(logNotice(
            trace::plural(unnamed, "{0} more line was passed over.", "{0} more lines were passed over.")
                .text()));
    }
}

void LogReader::readLine(std::string_view line, bool mayBeCut) {
    line = withoutByteOrderMark(line);
    if (line.find_first_not_of(" \t\r") == line.npos) {
        return;
    }
    try {
        Event event = parser.parse(line);
        ++events;
        add(event);
    } catch (const BadEvent &bad) {
        if (!hasEvents()) {
            throw LogError(fmt::format("{}: this is not the start of a Spark event log: {}.",
                                       lines->position(), bad.what()));
        }
        if (!mayBeCut) {
            passOver(bad.what());
        }
    }
}

void LogReader::passOver(const std::string &why) {
    if (++badLines <= mostLinesNamed) {
        sink(logNotice(fmt::format("{}: this line was passed over: {}.", lines->position(), why)));
    }
}

void LogReader::add(Event &event) {
    std::visit(
        Overloaded{
            [](std::monostate) {},
            [&](LogStart &log) { origin.sparkVersion = log.sparkVersion; },
            [&](Environment &environment) { origin.master = environment.master; },
            [&](ApplicationStart &application) {
                origin.name = application.name;
                origin.id = application.id;
                timeOf(application.time);
            },
            [&](ApplicationEnd &application) {
                origin.isWhole = true;
                timeOf(application.time);
            },
            // The first executor is announced before the application, whose start is earlier.
            [&](ExecutorAdded &added) { schedule->addExecutor(added, start ? timeOf(added.time) : 0); },
            [&](ExecutorRemoved &removed) { schedule->removeExecutor(removed, timeOf(removed.time)); },
            [&](QueryStart &query) { schedule->addQuery(query); },
            [&](JobStart &job) {
                const trace::Microseconds time = timeOf(job.time);
                schedule->startJob(std::move(job), time);
            },
            [&](JobEnd &job) { schedule->endJob(job, timeOf(job.time)); },
            [&](StageSubmitted &submitted) { schedule->submitStage(submitted.stage); },
            [&](TaskEvent &task) {
                const trace::Microseconds launched = timeOf(task.launched);
                if (!schedule->putTask(task, launched, timeOf(task.finished))) {
                    passOver("its task is in no stage that the log has told of");
                }
            },
        },
        event);
}

trace::Microseconds LogReader::timeOf(Millis time) {
    constexpr Millis tenYears = Millis{3653} * 24 * 3600 * 1000;
    if (!start) {
        start = time;
    }
    const trace::Microseconds since = std::clamp<Millis>(time - *start, 0, tenYears) * 1000;
    latest = std::max(latest, since);
    return since;
}

void LogReader::send() {
    if (std::exchange(eventsSent, events) != events) {
        schedule->assignThreads();
        sink(origin);
        sink(trace::Started{schedule->cores()});
        out.send(sink);
    }
}

void readEventLog(const std::filesystem::path &path, const trace::Sink &sink, bool follows,
                  const std::function<bool()> &shouldStop) {
    const auto isStopped = [&] { return shouldStop && shouldStop(); };
    const std::filesystem::path log = wholeLog(path);
    sink(trace::LogOrigin{});
    LogReader reader(sink);
    std::string problem;
    try {
        reader.open(log);
        for (bool grows = true; grows;) {
            grows = follows && isGrowing(log);
            reader.readMore(shouldStop);
            grows = grows && !reader.isWhole() && !isStopped();
            std::this_thread::sleep_for(std::chrono::milliseconds(grows ? 250 : 0));
        }
        if (!isStopped()) {
            reader.close();
        }
    } catch (const LogError &error) {
        problem = error.what();
    }
    trace::Ended ended{.duration = reader.duration()};
    if (isStopped()) {
        ended.outcome = trace::Trace::Outcome::Cancelled;
    } else if (!reader.hasEvents()) {
        ended.outcome = trace::Trace::Outcome::Failed;
        ended.failure = {
            {.name = "Unreadable log", .message = problem.empty() ? "It has no events." : problem}};
    } else if (!problem.empty()) {
        sink(logNotice(problem + " Only what comes before that is shown."));
    } else if (!reader.isWhole()) {
        sink(logNotice(
            "The log stops before its application's end: it was cut short, or is still being written."));
    }
    sink(std::move(ended));
}

} // namespace stagelight::eventlog
