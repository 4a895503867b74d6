#include "app/Commands.h"

#include "app/Watchdog.h"
#include "engine/api/RunProgram.h"
#include "engine/trace/Steps.h"
#include "engine/trace/Wire.h"

#include <iostream>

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

int runWatched(const RunRequest &request, const RunOptions &options, StopSignal &stop) {
    const auto setting = request.conf.find("spark.stagelight.memoryLimit");
    const std::size_t given =
        setting == request.conf.end() ? 0 : std::strtoull(setting->second.c_str(), nullptr, 10);
    const Watchdog watchdog(stop, given > 0 ? given : Watchdog::defaultMemoryLimit);
    return runProgram(request, options, stop);
}

/// Runs a program for someone at a terminal, who reads notices and the failure on standard error.
int runAndReport(const RunRequest &request, bool showsSteps) {
    trace::Trace trace{.source = SourceFile(request.path, request.text)};
    RunOptions options{.console = {.readLine = readInputLine},
                       .sink = [&](trace::Update update) { trace::apply(trace, std::move(update)); },
                       .traces = showsSteps};
    if (!showsSteps) {
        options.console.output = writeOutput;
        options.console.error = writeError;
    }
    StopSignal stop;
    const int status = runWatched(request, options, stop);
    if (showsSteps) {
        writeOutput(describeSteps(trace));
    }
    for (const Diagnostic &notice : trace.notices) {
        writeError(notice.describe(trace.source));
    }
    if (trace.failure) {
        writeError(trace.failure->describe(trace.source, trace.operators));
    }
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        writeError("stagelight: the output could not be written\n");
        return 1;
    }
    return status;
}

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
    std::thread([] {
        std::cin.ignore(std::numeric_limits<std::streamsize>::max());
        stop.raise(Stopped::Reason::Cancelled);
        // If the window is gone, nobody else will end a run that does not stop.
        std::this_thread::sleep_for(std::chrono::seconds(5));
        std::_Exit(1);
    }).detach();
    const auto send = [](const trace::Update &update) { writeOutput(trace::encode(update)); };
    const int status = runWatched(request, {.sink = send, .traces = true}, stop);
    std::fflush(stdout);
    std::_Exit(status); // An orderly exit would wait for the thread that reads standard input.
}

} // namespace stagelight
