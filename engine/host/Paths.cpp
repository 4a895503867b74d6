#include "engine/host/Paths.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <random>

namespace stagelight {

namespace fs = std::filesystem;

fs::path pathFromText(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

std::string textOfPath(const fs::path &path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

std::vector<std::string> splitPath(std::string_view path, std::string_view separators) {
    std::vector<std::string> parts;
    for (std::size_t begin = 0; begin < path.size();) {
        const std::size_t end = std::min(path.find_first_of(separators, begin), path.size());
        if (end > begin) {
            parts.emplace_back(path.substr(begin, end - begin));
        }
        begin = end + 1;
    }
    return parts;
}

std::string joinPath(std::string_view folder, std::string_view name) {
    return fmt::format("{}{}{}", folder, folder.ends_with('/') ? "" : "/", name);
}

bool isWithin(const fs::path &path, const fs::path &folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

bool isHidden(const fs::path &path) {
    return path.filename().native().starts_with('.');
}

fs::path userDataFolder() {
    const auto variable = [](const char *name) {
        const char *value = std::getenv(name);
        return fs::path(value ? value : "");
    };
    for (const fs::path &folder :
         {variable("XDG_DATA_HOME"), variable("LOCALAPPDATA"), variable("HOME") / ".local" / "share"}) {
        if (folder.is_absolute()) {
            return folder / "stagelight";
        }
    }
    return fs::temp_directory_path() / ".stagelight";
}

fs::path clusterFolder() {
    return userDataFolder() / "dbfs";
}

fs::path makePrivateFolder(const fs::path &parent, const std::string &prefix) {
    fs::create_directories(parent);
    std::random_device random;
    fs::path folder;
    do {
        folder = parent / fmt::format("{}{:08x}", prefix, random());
    } while (!fs::create_directory(folder));
    fs::permissions(folder, fs::perms::owner_all);
    return folder;
}

std::vector<fs::path> contentsOf(const fs::path &folder) {
    std::vector<fs::path> contents;
    std::error_code error;
    for (fs::directory_iterator next(folder, error); next != fs::directory_iterator();
         next.increment(error)) {
        contents.push_back(next->path());
    }
    std::ranges::sort(contents);
    return contents;
}

fs::path rebased(const fs::path &path, const fs::path &from, const fs::path &to) {
    return path == from ? to : to / path.lexically_relative(from);
}

} // namespace stagelight
