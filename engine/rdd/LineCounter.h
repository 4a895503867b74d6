#pragma once

#include "engine/host/Files.h"

#include <map>
#include <mutex>

namespace stagelight {

/// Numbers the lines of files that tasks read from the middle. However many ask, each byte is counted about
/// once. Thread-safe.
class LineCounter {
public:
    /// How many lines come before the one that starts at `offset`.
    std::int64_t linesBefore(const FileEntry &file, std::uint64_t offset);

private:
    std::mutex mutex;
    std::map<std::string, std::map<std::uint64_t, std::int64_t>> counted; ///< By path and offset.
};

} // namespace stagelight
