#pragma once

#include "engine/host/Downloads.h"

#include <fstream>

/// This user's copies of URLs. They lie in the data folder, which no program can change and no system clears.
namespace stagelight {

struct CachedCopy {
    std::filesystem::path file;
    std::string location;
    std::string contentType;
    std::int64_t fetchedAt = 0; ///< Seconds since 1970.
};

/// Finding a copy counts as using it.
std::optional<CachedCopy> findCachedCopy(const std::string &url);

/// Removes the copies that were used longest ago until the rest fit, but none that was used within a day.
void pruneDownloads(std::uintmax_t mostBytes = 2'000'000'000);

/// A copy that is being written. Until it is kept, the cache gives what it gave before, to any process.
/// Failures throw std::filesystem::filesystem_error.
class NewCopy {
public:
    explicit NewCopy(std::string url);
    ~NewCopy();
    NewCopy(const NewCopy &) = delete;
    NewCopy &operator=(const NewCopy &) = delete;

    void write(std::string_view bytes);
    /// Makes it the URL's copy, and returns `about` with its file.
    CachedCopy keep(CachedCopy about);

private:
    std::string url;
    std::filesystem::path folder;
    std::filesystem::path file;
    std::ofstream output;
    bool isKept = false;
};

} // namespace stagelight
