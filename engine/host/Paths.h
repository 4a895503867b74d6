#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace stagelight {

/// Programs spell paths in UTF-8, whatever the system uses.
std::filesystem::path pathFromText(std::string_view text);
std::string textOfPath(const std::filesystem::path &path);

/// The non-empty parts between separators.
std::vector<std::string> splitPath(std::string_view path, std::string_view separators = "/");
std::string joinPath(std::string_view folder, std::string_view name);

/// Whether `path` is `folder` or lies under it, by their spelling alone.
bool isWithin(const std::filesystem::path &path, const std::filesystem::path &folder);
bool isHidden(const std::filesystem::path &path);

/// Where Stagelight keeps this user's trash and `dbfs:/`. It may not exist yet.
std::filesystem::path userDataFolder();
/// What `dbfs:/` and `hdfs://` name.
std::filesystem::path clusterFolder();
/// Makes a folder that only this user can enter, named `prefix` and a random ending.
std::filesystem::path makePrivateFolder(const std::filesystem::path &parent, const std::string &prefix);
/// What a folder holds, sorted; nothing if it cannot be read.
std::vector<std::filesystem::path> contentsOf(const std::filesystem::path &folder);

/// Takes the entries for `folder` and all under it out of a map keyed by path, where they lie together.
template <class Sorted>
std::vector<typename Sorted::node_type> extractWithin(Sorted &sorted, const std::filesystem::path &folder) {
    std::vector<typename Sorted::node_type> nodes;
    for (auto next = sorted.lower_bound(folder); next != sorted.end() && isWithin(next->first, folder);) {
        nodes.push_back(sorted.extract(next++));
    }
    return nodes;
}

/// Where `path` ends up when `from`, which it is or lies under, becomes `to`.
std::filesystem::path rebased(const std::filesystem::path &path, const std::filesystem::path &from,
                              const std::filesystem::path &to);

} // namespace stagelight
