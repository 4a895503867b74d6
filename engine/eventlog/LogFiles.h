#pragma once

#include <filesystem>
#include <vector>

/// How Spark lays an event log out on disk: one file, or a rolling folder of numbered ones.
namespace stagelight::eventlog {

/// Whether this is meant as an event log rather than a program, even one that cannot be read.
bool isEventLog(const std::filesystem::path &path);

/// The rolling folder if `path` is one of its files, else `path`.
std::filesystem::path wholeLog(const std::filesystem::path &path);

struct LogPart {
    std::filesystem::path path;
    int number = 0;
};

/// The files that hold the events, in order. A compacted file stands for all before it.
std::vector<LogPart> partsOf(const std::filesystem::path &log);

/// Whether the file is packed with zstd. Throws LogError for any other codec.
bool isPacked(const std::filesystem::path &file);

/// Spark has not closed the log, and has written to it within the last ten minutes.
bool isGrowing(const std::filesystem::path &log);

} // namespace stagelight::eventlog
