#include "tests/fuzz/MemoryFiles.h"

#include "engine/host/Glob.h"
#include "engine/host/Paths.h"

#include <sys/mman.h>
#include <unistd.h>

#include <fstream>

namespace stagelight::fuzz {

/// The engine opens a file by its path, and Linux gives one to a piece of memory.
class MemoryFiles::Bytes {
public:
    Bytes() = default;
    Bytes(const Bytes &) = delete;
    Bytes &operator=(const Bytes &) = delete;
    ~Bytes() { close(descriptor); }

    const int descriptor = memfd_create("stagelight", 0);
    const std::filesystem::path path = "/proc/self/fd/" + std::to_string(descriptor);
};

std::string MemoryFiles::absolute(const std::string &path) const {
    const std::filesystem::path whole = (std::filesystem::path(workingFolder()) / path).lexically_normal();
    return whole.has_filename() ? whole : whole.parent_path();
}

std::optional<FileEntry> MemoryFiles::find(const std::string &path) {
    const std::scoped_lock lock(mutex);
    const auto found = contents.find(absolute(path));
    if (found == contents.end()) {
        return std::nullopt;
    }
    const auto &[name, bytes] = *found;
    return bytes ? FileEntry{name, bytes->path, false, std::filesystem::file_size(bytes->path)}
                 : FileEntry{.path = name, .isFolder = true};
}

std::vector<FileEntry> MemoryFiles::findInputs(const std::string &pattern) {
    const std::filesystem::path whole = absolute(pattern);
    const std::scoped_lock lock(mutex);
    std::vector<FileEntry> entries;
    for (auto next = contents.upper_bound(whole.parent_path()); next != contents.end(); ++next) {
        if (const std::string &name = next->first.native();
            matchesGlob(whole.native(), name) && next->first.parent_path() == whole.parent_path()) {
            entries.push_back(*find(name));
        }
    }
    return entries;
}

std::vector<FileEntry> MemoryFiles::list(const std::string &folder) {
    return findInputs(folder + "/*");
}

std::unique_ptr<std::ostream> MemoryFiles::create(const std::string &path, bool append) {
    constexpr std::size_t mostFiles = 300;
    const std::scoped_lock lock(mutex);
    const std::optional<FileEntry> before = find(path);
    if (made.size() == mostFiles || (before && before->isFolder)) {
        throw FileError{.path = path};
    }
    const auto bytes = made.emplace_back(std::make_shared<Bytes>());
    auto stream = std::make_unique<std::ofstream>(bytes->path, std::ios::binary);
    if (append && before && before->size > 0) {
        *stream << std::ifstream(before->real, std::ios::binary).rdbuf();
    }
    contents[absolute(path)] = bytes;
    return stream;
}

void MemoryFiles::makeFolder(const std::string &path) {
    const std::scoped_lock lock(mutex);
    for (std::filesystem::path folder = absolute(path); folder.has_relative_path();
         folder = folder.parent_path()) {
        contents.try_emplace(folder);
    }
}

void MemoryFiles::remove(const std::string &path) {
    const std::scoped_lock lock(mutex);
    if (extractWithin(contents, absolute(path)).empty()) {
        throw FileError{FileError::Cause::NotFound, path};
    }
}

void MemoryFiles::rename(const std::string &from, const std::string &to) {
    const std::scoped_lock lock(mutex);
    for (const auto &moved : extractWithin(contents, absolute(from))) {
        contents[absolute(rebased(moved.key(), absolute(from), absolute(to)))] = moved.mapped();
    }
}

} // namespace stagelight::fuzz
