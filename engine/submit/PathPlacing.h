#pragma once

#include "engine/syntax/Diagnostic.h"
#include "engine/syntax/TextEdit.h"
#include "engine/trace/RunRequest.h"

#include <filesystem>

namespace stagelight::submit {

/// What makes Spark read and write the files that Stagelight would.
struct PlacedPaths {
    std::vector<TextEdit> edits;
    std::vector<Diagnostic> notices; ///< Which file stands in for which.
    /// Where the program writes, each once: a whole path, or the code that works one out.
    std::vector<std::string> written;
};

struct Surroundings {
    std::filesystem::path workingFolder;
    /// On a cluster, executors need whole paths, and `hdfs://` and the like are the cluster's own.
    bool isOnCluster = false;
    /// If set, whatever the program writes goes to its copy under this folder.
    std::filesystem::path scratchRoot;
};

/// Throws Refusal.
PlacedPaths placePaths(const RunRequest &request, const Surroundings &surroundings);

} // namespace stagelight::submit
