#pragma once

#include "engine/host/Files.h"

#include <map>
#include <mutex>

namespace stagelight::fuzz {

/// Files that are on no disk. A copy starts with the same ones, and changes only its own.
class MemoryFiles final : public Files {
public:
    MemoryFiles() = default;
    MemoryFiles(const MemoryFiles &other) : contents(other.contents) {}

    std::string workingFolder() const override { return "/work"; }
    std::string absolute(const std::string &path) const override;
    std::optional<FileEntry> find(const std::string &path) override;
    std::optional<FileEntry> findInput(const std::string &path) override { return find(path); }
    std::vector<FileEntry> findInputs(const std::string &pattern) override;
    std::vector<FileEntry> list(const std::string &folder) override;

    std::unique_ptr<std::ostream> create(const std::string &path, bool append) override;
    void makeFolder(const std::string &path) override;
    void remove(const std::string &path) override;
    void rename(const std::string &from, const std::string &to) override;

private:
    class Bytes;

    std::recursive_mutex mutex;
    std::map<std::filesystem::path, std::shared_ptr<Bytes>> contents; ///< Null for a folder.
    std::vector<std::shared_ptr<Bytes>> made; ///< A reader may still open a file that has been removed.
};

} // namespace stagelight::fuzz
