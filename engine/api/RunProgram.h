#pragma once

#include "engine/api/fetching/Connections.h"
#include "engine/api/plotting/Easel.h"
#include "engine/host/Host.h"
#include "engine/trace/RunRequest.h"
#include "engine/trace/Update.h"

namespace stagelight {

struct RunOptions {
    Console console;
    /// Gets at least the notices, the operator that failed if any did, and Ended.
    trace::Sink sink;
    /// Whether it gets the whole trace too.
    bool traces = false;
    /// Where relative paths start; the process's own working folder if empty.
    std::filesystem::path workingFolder;
    Connections connections;
    plotting::DrawFigure drawFigure; ///< For `savefig`.
    /// How many loop rounds and calls the driver or one task may make; a preview has a budget of its own.
    /// Under any budget, sleeping takes no time.
    std::optional<std::int64_t> stepBudget;
    /// Lets the caller see which files the program uses.
    std::function<std::unique_ptr<Files>(std::unique_ptr<Files>)> wrapFiles = [](auto files) {
        return files;
    };
};

/// Runs a program to its end, on threads of its own, and returns its exit status.
int runProgram(const RunRequest &request, const RunOptions &options, const StopSignal &stop);

/// Runs a program and returns its whole trace. What it prints goes only there.
trace::Trace traceProgram(const RunRequest &request, const std::filesystem::path &workingFolder = {});

} // namespace stagelight
