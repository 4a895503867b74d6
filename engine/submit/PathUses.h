#pragma once

#include "engine/syntax/Span.h"
#include "engine/trace/RunRequest.h"

namespace stagelight::submit {

/// A place where a program names a file to read or to write.
struct PathUse {
    Span span;                       ///< Of the expression that gives the path.
    std::optional<std::string> path; ///< If the text alone tells.
    bool writes = false;             ///< Or removes.
    bool isSparks = false;           ///< Spark opens it, so it may be a pattern or have a scheme.
};

SourceLanguage languageOf(const RunRequest &request);

/// Those in calls to the usual readers and writers, in the order of the text. Nothing is run, so this works
/// for a program that Stagelight cannot run, as long as it parses.
std::vector<PathUse> pathUses(const RunRequest &request);

} // namespace stagelight::submit
