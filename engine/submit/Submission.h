#pragma once

#include "engine/syntax/Diagnostic.h"
#include "engine/trace/RunRequest.h"

#include <filesystem>

namespace stagelight {
class StopSignal;
}

namespace stagelight::submit {

/// A setting that makes `spark.master` replace the master that the program names, even if both are local.
constexpr const char *overridesMaster = "spark.stagelight.overridesMaster";

/// How to have Spark run a program. Arguments are passed one by one, never through a shell.
struct Submission {
    std::vector<std::string> compilerArguments; ///< For `spark-class`; none for Python.
    std::vector<std::string> submitArguments;
    std::filesystem::path workingFolder;
    std::filesystem::path errorFile; ///< Gets the standard error of a Python program.
    std::vector<Diagnostic> notices;
    std::string copyName; ///< What Spark's messages call the program.
};

bool isLocalMaster(std::string_view url);

/// Where the program will run. Its own master wins over the request's, as with spark-submit, unless that is a
/// cluster or `overridesMaster` is set. Empty if it is left to Spark's own settings.
std::string masterOf(const RunRequest &request);

/// Where the program will write, as far as its text tells.
std::vector<std::string> writtenBy(const RunRequest &request, const std::filesystem::path &workingFolder);

/// Writes what Spark is to be given into `scratch`, an empty folder. Throws Refusal.
Submission prepareSubmission(const RunRequest &request, const std::filesystem::path &workingFolder,
                             const std::filesystem::path &scratch, const StopSignal &stop);

} // namespace stagelight::submit
