#include "engine/host/Trash.h"

#include "engine/host/Paths.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <chrono>
#include <ranges>

namespace stagelight {

namespace fs = std::filesystem;

namespace {

void copyTree(const fs::path &from, const fs::path &to) {
    fs::copy(from, to,
             fs::copy_options::recursive | fs::copy_options::copy_symlinks |
                 fs::copy_options::overwrite_existing);
}

/// Another run may be pruning too, so whatever fails is left for the next time.
void pruneTrash() {
    constexpr std::uintmax_t mostBytes = 1'000'000'000;
    constexpr std::chrono::days longest{30};
    constexpr std::chrono::days shortest{1};
    const std::vector<fs::path> batches = contentsOf(Trash::folder());
    std::uintmax_t bytes = 0;
    for (const fs::path &batch : batches | std::views::reverse) {
        std::error_code error;
        const fs::file_time_type written = fs::last_write_time(batch, error);
        if (error) {
            continue;
        }
        const auto age = fs::file_time_type::clock::now() - written;
        bytes += bytesUnder(batch);
        if (age > longest || (age > shortest && bytes > mostBytes)) {
            fs::remove_all(batch, error);
        }
    }
}

} // namespace

std::uintmax_t bytesUnder(const fs::path &folder) {
    std::uintmax_t bytes = 0;
    std::error_code error;
    for (fs::recursive_directory_iterator next(folder, error), end; next != end; next.increment(error)) {
        if (fs::is_regular_file(next->symlink_status(error))) {
            const std::uintmax_t size = next->file_size(error);
            bytes += error ? 0 : size;
        }
    }
    return bytes;
}

fs::path Trash::folder() {
    return userDataFolder() / "trash";
}

fs::path Trash::placeFor(const fs::path &path) {
    const fs::path wholePath = fs::absolute(path).lexically_normal().relative_path();
    const auto isFree = [&] {
        fs::path place = batch;
        for (const fs::path &part : wholePath) {
            // Nothing goes through a link or a file that was thrown away earlier.
            const fs::file_status status = fs::symlink_status(place);
            if (fs::exists(status) && !fs::is_directory(status)) {
                return false;
            }
            place /= part;
        }
        return !fs::exists(fs::symlink_status(place));
    };
    if (batch.empty()) {
        pruneTrash();
    }
    if (batch.empty() || !isFree()) {
        batch = makePrivateFolder(folder(),
                                  fmt::format("{:%Y-%m-%d_%H.%M.%S}_", fmt::localtime(std::time(nullptr))));
    }
    fs::create_directories((batch / wholePath).parent_path());
    return batch / wholePath;
}

fs::path Trash::move(const fs::path &path) {
    fs::path place = placeFor(path);
    moveOnDisk(path, place);
    return place;
}

fs::path Trash::copy(const fs::path &path) {
    fs::path place = placeFor(path);
    copyTree(path, place);
    return place;
}

fs::path moveToTrash(const fs::path &path) {
    return Trash().move(path.has_filename() ? path : path.parent_path());
}

void moveOnDisk(const fs::path &from, const fs::path &to) {
    std::error_code error;
    fs::rename(from, to, error);
    if (error == std::errc::cross_device_link) {
        copyTree(from, to);
        fs::remove_all(from);
    } else if (error) {
        throw fs::filesystem_error("cannot move", from, to, error);
    }
}

bool isSparkFileName(const fs::path &path) {
    const std::string text = textOfPath(path.filename());
    std::string_view name = text;
    if (name.size() > 5 && name.starts_with('.') && name.ends_with(".crc")) {
        name = name.substr(1, name.size() - 5);
    }
    for (const std::string_view prefix : {"part-", "part-r-", "part-m-"}) {
        constexpr std::size_t digits = 5;
        if (name.starts_with(prefix) && name.size() >= prefix.size() + digits &&
            name.find_first_not_of("0123456789", prefix.size()) >= prefix.size() + digits) {
            return true;
        }
    }
    return name == "_SUCCESS" || name == "_metadata" || name == "_common_metadata" ||
           name.starts_with("_started_") || name.starts_with("_committed_");
}

bool isSparkOutput(const fs::path &folder) {
    std::error_code error;
    if (!fs::is_directory(fs::symlink_status(folder, error))) {
        return false;
    }
    for (fs::recursive_directory_iterator next(folder, error), end; next != end; next.increment(error)) {
        const fs::file_status status = next->symlink_status(error);
        if (fs::is_directory(status) ? isHidden(*next)
                                     : !fs::is_regular_file(status) || !isSparkFileName(*next)) {
            return false;
        }
    }
    return !error;
}

} // namespace stagelight
