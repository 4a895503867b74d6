#pragma once

#include "engine/trace/RunRequest.h"

#include <string>
#include <vector>

/// What the command line calls to compare programs.
namespace stagelight {

struct CompareOptions {
    std::string out; ///< A file to write as well, if not empty.
    std::string input;
    int partitions = 0;
    bool withoutFilters = false;
};

/// Prints the comparison, without a display. Returns the exit status: 0 whether or not the results agree,
/// 1 when a program fails and 2 for a wrong call.
int runCompare(std::vector<RunRequest> requests, const CompareOptions &options);

} // namespace stagelight
