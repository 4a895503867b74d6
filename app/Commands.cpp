#include "app/Commands.h"

#include "app/FetchProcess.h"
#include "app/OnSpark.h"
#include "app/Signals.h"
#include "app/TerminalNotes.h"
#include "app/Watchdog.h"
#include "engine/api/RunProgram.h"
#include "engine/eval/RunBudget.h"
#include "engine/trace/Steps.h"
#include "engine/trace/Wire.h"
#include "ui/chart/FigureFile.h"

#include <unistd.h>

#include <condition_variable>
#include <future>
#include <iostream>
#include <mutex>
#include <utility>

namespace stagelight {
namespace {

void writeOutput(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stdout);
}

void writeError(std::string_view text) {
    std::fflush(stdout);
    std::fwrite(text.data(), 1, text.size(), stderr);
}

std::optional<std::string> readInputLine() {
    std::fflush(stdout);
    std::string line;
    if (!std::getline(std::cin, line)) {
        return std::nullopt;
    }
    return line.ends_with('\r') ? line.substr(0, line.size() - 1) : line;
}

/// A read cannot be interrupted, so the run waits for one on another thread while it listens for Ctrl+C.
std::optional<std::string> awaitTypedLine(const StopSignal &stop) {
    if (isatty(fileno(stdin)) == 0) {
        return readInputLine();
    }
    std::packaged_task<std::optional<std::string>()> read(readInputLine);
    std::future<std::optional<std::string>> line = read.get_future();
    std::thread(std::move(read)).detach();
    while (line.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
        stop.check();
    }
    return line.get();
}

trace::Ended abruptEnd(Stopped::Reason reason, std::int64_t megabytes) {
    if (reason == Stopped::Reason::OutOfMemory) {
        return {.outcome = trace::Trace::Outcome::Failed,
                .failure = trace::Failure{RunBudget(megabytes).exceeded().diagnostic}};
    }
    return {.outcome = trace::Trace::Outcome::Cancelled};
}

int runWatched(const RunRequest &request, const RunOptions &options, StopSignal &stop,
               const std::function<void(const trace::Ended &)> &reportAbruptEnd) {
    cancelOnSignals(stop);
    if (request.runner != RunRequest::Runner::Stagelight) {
        return traceSpark(request, options, stop);
    }
    Watchdog::Limits limits{.megabytes = RunBudget::megabytesIn(request.conf)};
    if (request.mode == RunRequest::Mode::Preview) {
        // For work that its budget of steps does not see.
        limits.processorTime = std::chrono::seconds(10);
    }
    const Watchdog watchdog(stop, limits, [&](Stopped::Reason reason) {
        endIfSignalled();
        reportAbruptEnd(abruptEnd(reason, limits.megabytes));
        std::fflush(stdout);
        std::_Exit(1);
    });
    return runProgram(request, options, stop);
}

void reportFailure(const trace::Failure &failure, const trace::Trace &trace) {
    writeError(failure.describe(trace.source, trace.operators));
    if (failure.diagnostic.kind == Diagnostic::Kind::Unsupported) {
        writeError("To hand it to Apache Spark itself: stagelight run --on-spark\n");
    }
}

/// Runs a program for someone at a terminal, who reads notices and the failure on standard error.
int runAndReport(const RunRequest &request, bool showsSteps) {
    trace::Trace trace{.source = SourceFile(request.path, request.text)};
    static StopSignal stop;
    RunOptions options{.console = {.readLine = [] { return awaitTypedLine(stop); }},
                       .sink =
                           [&](trace::Update update) {
                               showDownloadProgress(update);
                               trace::apply(trace, std::move(update));
                           },
                       .traces = showsSteps,
                       .connections = {.transport = fetchInChild},
                       .drawFigure = figureFile};
    if (!showsSteps) {
        options.console.output = writeOutput;
        options.console.error = writeError;
    }
    const int status = runWatched(request, options, stop, [&](const trace::Ended &ended) {
        if (ended.failure) {
            reportFailure(*ended.failure, {.source = SourceFile(request.path, request.text)});
        }
    });
    std::fflush(stdout);
    endIfSignalled();
    if (showsSteps) {
        writeOutput(describeSteps(trace));
    }
    std::ranges::move(terminalNotes(trace), std::back_inserter(trace.notices));
    for (const Diagnostic &notice : trace.notices) {
        writeError(notice.describe(trace.source));
    }
    if (trace.failure) {
        reportFailure(*trace.failure, trace);
    }
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        endIfSignalled();
        writeError("stagelight: the output could not be written\n");
        return 1;
    }
    return status;
}

void sendUpdate(const trace::Update &update) {
    writeOutput(trace::encode(update));
}

/// What the window says after its request: answers to the program's questions, and by hanging up, to stop.
class WindowInput {
public:
    explicit WindowInput(StopSignal &stop) : stop(stop) {}

    /// Returns when the window has hung up.
    void listen() {
        for (bool isOpen = true; isOpen; arrived.notify_one()) {
            std::optional<trace::Answer> next = trace::readAnswer(std::cin);
            const std::scoped_lock lock(mutex);
            answer = std::move(next);
            isOpen = answer.has_value();
            hungUp = !isOpen;
        }
        stop.raise(Stopped::Reason::Cancelled);
    }

    std::optional<std::string> askForLine() {
        sendUpdate(trace::LineWanted{});
        return awaitAnswer().line;
    }

    trace::Answer awaitAnswer() {
        std::fflush(stdout);
        std::unique_lock lock(mutex);
        arrived.wait(lock, [this] { return answer || hungUp; });
        if (const std::optional<trace::Answer> given = std::exchange(answer, std::nullopt)) {
            return *given;
        }
        throw Stopped{Stopped::Reason::Cancelled};
    }

private:
    StopSignal &stop;
    std::mutex mutex;
    std::condition_variable arrived;
    std::optional<trace::Answer> answer;
    bool hungUp = false;
};

} // namespace

int runInTerminal(const RunRequest &request) {
    return runAndReport(request, false);
}

int printSteps(RunRequest request) {
    request.mode = RunRequest::Mode::Rehearsal;
    return runAndReport(request, true);
}

int serveWindow() {
    const RunRequest request = trace::readRequest(std::cin);
    static StopSignal stop;
    static WindowInput window(stop);
    std::thread([] {
        window.listen();
        // If the window is gone, nobody else will end a run that does not stop.
        std::this_thread::sleep_for(std::chrono::seconds(5));
        std::_Exit(1);
    }).detach();
    RunOptions options{.sink = sendUpdate,
                       .traces = true,
                       .connections = {.transport = fetchInChild},
                       .drawFigure = figureFile};
    if (request.mode != RunRequest::Mode::Preview) {
        options.console.readLine = [] { return window.askForLine(); };
    }
    if (request.mode == RunRequest::Mode::Run) {
        options.connections.awaitConsent = [] { return window.awaitAnswer(); };
    }
    const int status = runWatched(request, options, stop, sendUpdate);
    std::fflush(stdout);
    std::_Exit(status); // An orderly exit would wait for the thread that reads standard input.
}

} // namespace stagelight
