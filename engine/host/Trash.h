#pragma once

#include <filesystem>

namespace stagelight {

/// Keeps what a run replaces or deletes, in one dated folder, under the whole path that it had.
/// Whenever a run first uses it, folders older than 30 days go, and so do the oldest while the trash holds
/// more than 1 GB, though never one from the last 24 hours. Failures throw std::filesystem::filesystem_error
/// and lose nothing.
class Trash {
public:
    static std::filesystem::path folder();

    /// Each returns where the file or folder is kept.
    std::filesystem::path move(const std::filesystem::path &path);
    std::filesystem::path copy(const std::filesystem::path &path);

private:
    std::filesystem::path placeFor(const std::filesystem::path &path);

    std::filesystem::path batch;
};

/// Moves a file or folder to the trash and returns where it is now.
std::filesystem::path moveToTrash(const std::filesystem::path &path);

/// Renames, also from one disk to another.
void moveOnDisk(const std::filesystem::path &from, const std::filesystem::path &to);

/// Whether this is a folder that holds nothing but the part files, markers and checksums that Spark writes.
bool isSparkOutput(const std::filesystem::path &folder);
/// Whether Spark gives a file in an output folder such a name.
bool isSparkFileName(const std::filesystem::path &path);

/// The size of the files under a folder, as far as it can be read.
std::uintmax_t bytesUnder(const std::filesystem::path &folder);

} // namespace stagelight
