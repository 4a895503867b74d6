#pragma once

#include "engine/trace/RunRequest.h"
#include "engine/value/StopSignal.h"

#include <filesystem>

/// Lets Spark run a program without changing a real file. A scratch root mirrors this computer's folders, and
/// the program works in the mirror of its working folder.
namespace stagelight::submit {

/// Where the mirror has this path.
std::filesystem::path scratchPath(const std::filesystem::path &root, const std::filesystem::path &location);

/// Rehearses the program in Stagelight to learn which files it uses, and copies in those that Spark will seek
/// in the mirror. Throws Refusal unless everything that it writes will land there.
void makeScratchCopies(const RunRequest &request, const std::filesystem::path &workingFolder,
                       const std::filesystem::path &root, const StopSignal &stop);

} // namespace stagelight::submit
