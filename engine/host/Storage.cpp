#include "engine/host/Storage.h"

#include <deque>

namespace stagelight {

namespace fs = std::filesystem;

fs::file_status Storage::status(const fs::path &path) const {
    std::error_code error;
    return fs::symlink_status(locate(path), error);
}

fs::path Storage::resolve(const fs::path &path) const {
    // The standard's weakly_canonical would stop at a dangling link, and knows nothing of an overlay.
    constexpr int mostLinks = 40;
    int links = 0;
    fs::path resolved;
    std::deque<fs::path> parts(path.begin(), path.end());
    while (!parts.empty()) {
        const fs::path part = std::move(parts.front());
        parts.pop_front();
        if (part == "..") {
            resolved = resolved.parent_path();
        } else if (!part.empty() && part != ".") {
            resolved /= part;
            if (fs::is_symlink(status(resolved))) {
                std::error_code error;
                const fs::path target = fs::read_symlink(locate(resolved), error);
                if (error || ++links > mostLinks) {
                    return {};
                }
                parts.insert(parts.begin(), target.begin(), target.end());
                resolved = resolved.parent_path();
            }
        }
    }
    return resolved;
}

std::optional<FileEntry> Storage::entry(const fs::path &path, std::string name) const {
    const fs::path resolved = resolve(path);
    const fs::file_status found = status(resolved);
    if (!fs::exists(found)) {
        return std::nullopt;
    }
    FileEntry result{.path = std::move(name), .real = locate(resolved), .isFolder = fs::is_directory(found)};
    std::error_code error;
    const std::uintmax_t size = fs::file_size(result.real, error);
    result.size = error ? 0 : size;
    return result;
}

} // namespace stagelight
