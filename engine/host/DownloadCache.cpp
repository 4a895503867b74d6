#include "engine/host/DownloadCache.h"

#include "engine/host/Paths.h"
#include "engine/host/Trash.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <xxhash.h>

#include <algorithm>
#include <cerrno>

// A URL has a folder, with a folder for each copy and a label that names the current one.
namespace stagelight {

namespace fs = std::filesystem;

namespace {

constexpr const char *labelName = "current.json";

fs::file_time_type dayAgo() {
    return fs::file_time_type::clock::now() - std::chrono::days(1);
}

fs::path downloadsFolder() {
    return userDataFolder() / "downloads";
}

fs::path folderOfUrl(const std::string &url) {
    return downloadsFolder() / fmt::format("{:016x}", XXH3_64bits(url.data(), url.size()));
}

/// Programs are given this file's path, so it keeps its ending and has nothing that Spark would take for a
/// pattern or a hidden file.
std::string nameOfCopy(const std::string &url) {
    constexpr std::size_t longest = 100;
    std::string name = fileNameOfUrl(url);
    name.erase(0, name.size() - std::min(name.size(), longest));
    std::ranges::replace_if(
        name,
        [](unsigned char byte) { return byte > 127 || (!std::isalnum(byte) && byte != '.' && byte != '_'); },
        '-');
    return name.empty() || !std::isalnum(static_cast<unsigned char>(name[0])) ? "download" + name : name;
}

void checkWritten(const std::ofstream &stream) {
    if (!stream) {
        throw fs::filesystem_error("cannot write", {errno, std::generic_category()});
    }
}

/// A copy that was replaced stays for a day, since a run or its reruns may still read it.
void clearOldCopies(const fs::path &current) {
    for (const fs::path &copy : contentsOf(current.parent_path())) {
        std::error_code error;
        if (copy != current && fs::is_directory(copy, error) && fs::last_write_time(copy, error) < dayAgo()) {
            fs::remove_all(copy, error);
        }
    }
}

} // namespace

std::optional<CachedCopy> findCachedCopy(const std::string &url) {
    try {
        const nlohmann::json label = nlohmann::json::parse(std::ifstream(folderOfUrl(url) / labelName));
        const fs::path file =
            folderOfUrl(url) / pathFromText(label.at("copy").get<std::string>()).filename() / nameOfCopy(url);
        std::error_code error;
        if (label.at("url") != url || label.at("size") != fs::file_size(file, error) || error) {
            return std::nullopt;
        }
        fs::last_write_time(folderOfUrl(url), fs::file_time_type::clock::now(), error);
        return CachedCopy{file, label.at("location"), label.at("contentType"), label.at("fetchedAt")};
    } catch (const nlohmann::json::exception &) {
        return std::nullopt;
    }
}

void pruneDownloads(std::uintmax_t mostBytes) {
    std::error_code error;
    std::vector<std::pair<fs::file_time_type, fs::path>> byUse;
    for (const fs::path &folder : contentsOf(downloadsFolder())) {
        byUse.emplace_back(fs::last_write_time(folder, error), folder);
    }
    std::ranges::sort(byUse, std::greater());
    std::uintmax_t bytes = 0;
    for (const auto &[used, folder] : byUse) {
        bytes += bytesUnder(folder);
        if (bytes > mostBytes && used < dayAgo()) {
            fs::remove_all(folder, error);
        }
    }
}

NewCopy::NewCopy(std::string address)
    : url(std::move(address)), folder(makePrivateFolder(folderOfUrl(url), "copy-")),
      file(folder / nameOfCopy(url)), output(file, std::ios::binary) {}

NewCopy::~NewCopy() {
    if (!isKept) {
        output.close();
        std::error_code error;
        fs::remove_all(folder, error);
        fs::remove(folder.parent_path(), error); // only if that leaves it empty
    }
}

void NewCopy::write(std::string_view bytes) {
    output << bytes;
    checkWritten(output);
}

CachedCopy NewCopy::keep(CachedCopy about) {
    output.close();
    checkWritten(output);
    const fs::path draft = folder / ".label";
    std::ofstream label(draft);
    label << nlohmann::json{{"url", url},
                            {"copy", textOfPath(folder.filename())},
                            {"size", fs::file_size(file)},
                            {"location", about.location},
                            {"contentType", about.contentType},
                            {"fetchedAt", about.fetchedAt}};
    label.close();
    checkWritten(label);
    if (const std::optional<CachedCopy> replaced = findCachedCopy(url)) {
        fs::last_write_time(replaced->file.parent_path(), fs::file_time_type::clock::now());
    }
    fs::rename(draft, folder.parent_path() / labelName);
    isKept = true;
    clearOldCopies(folder);
    pruneDownloads();
    about.file = file;
    return about;
}

} // namespace stagelight
