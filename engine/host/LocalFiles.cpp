#include "engine/host/LocalFiles.h"

#include "engine/host/Changes.h"
#include "engine/host/Glob.h"
#include "engine/host/Inputs.h"
#include "engine/host/Paths.h"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <mutex>

namespace stagelight {

namespace fs = std::filesystem;

namespace {

std::vector<FileEntry> sortedByPath(std::vector<FileEntry> entries) {
    std::ranges::sort(entries, {}, &FileEntry::path);
    const auto repeats = std::ranges::unique(entries, {}, &FileEntry::path);
    entries.erase(repeats.begin(), repeats.end());
    return entries;
}

/// The system would read a path only up to a null character, and so not the path that was checked.
bool namesNothing(const std::string &path) {
    constexpr std::size_t longestPath = 4096;
    return path.empty() || path.size() > longestPath || path.find('\0') != std::string::npos;
}

class LocalFiles final : public Files {
public:
    explicit LocalFiles(const LocalFilesOptions &options)
        : working(fs::absolute(options.workingFolder / ".")),
          storage(options.overlay ? openOverlay(options.unmade) : openDisk(options.notice, options.made)),
          inputs(*storage, fs::absolute(options.programFolder / "."), options.spareFolder, options.notice),
          changes(*storage, fs::absolute(options.programFolder / "."), working) {}

    std::string workingFolder() const override { return absolute("."); }
    std::string absolute(const std::string &path) const override { return ProgramPath(path, working).name; }

    std::optional<FileEntry> find(const std::string &path) override {
        const std::scoped_lock lock(mutex);
        const ProgramPath parsed(path, working);
        return namesNothing(path) ? std::nullopt : storage->entry(parsed.location, parsed.name);
    }

    std::optional<FileEntry> findInput(const std::string &path) override {
        const std::scoped_lock lock(mutex);
        return namesNothing(path) ? std::nullopt : inputs.find(parse(path));
    }

    std::vector<FileEntry> findInputs(const std::string &pattern) override {
        const std::scoped_lock lock(mutex);
        std::vector<ProgramPath> alternatives;
        for (const std::string &alternative : expandBraces(namesNothing(pattern) ? "" : pattern)) {
            if (!alternative.empty()) {
                alternatives.push_back(parse(alternative));
            }
        }
        return sortedByPath(inputs.match(alternatives));
    }

    std::vector<FileEntry> list(const std::string &folder) override {
        const std::scoped_lock lock(mutex);
        return sortedByPath(inputs.list(parse(folder)));
    }

    std::unique_ptr<std::ostream> create(const std::string &path, bool append) override {
        auto stream = std::make_unique<std::ofstream>();
        change(path, [&] {
            const fs::path resolved = changes.readyFile(parse(path), append);
            stream->open(storage->locate(resolved),
                         std::ios::binary | (append ? std::ios::app : std::ios::trunc));
            if (!stream->is_open()) {
                throw fs::filesystem_error("cannot open", {errno, std::generic_category()});
            }
            return Changes::Touched{resolved};
        });
        return stream;
    }

    void makeFolder(const std::string &path) override {
        change(path, [&] { return changes.makeFolder(parse(path)); });
    }

    void remove(const std::string &path) override {
        change(path, [&] { return changes.remove(parse(path)); });
    }

    void rename(const std::string &from, const std::string &to) override {
        change(from, [&] { return changes.rename(parse(from), parse(to)); });
    }

private:
    ProgramPath parse(const std::string &path) const {
        if (namesNothing(path)) {
            throw FileError{.cause = FileError::Cause::NotFound, .path = path};
        }
        return {path, working};
    }

    void change(const std::string &path, const std::function<Changes::Touched()> &make) {
        const std::scoped_lock lock(mutex);
        try {
            for (const fs::path &touched : make()) {
                inputs.noteChange(touched);
            }
        } catch (const fs::filesystem_error &error) {
            throw FileError{.path = path, .detail = error.code().message()};
        }
    }

    fs::path working;
    std::mutex mutex;
    std::unique_ptr<Storage> storage;
    Inputs inputs;
    Changes changes;
};

} // namespace

std::unique_ptr<Files> openLocalFiles(const LocalFilesOptions &options) {
    return std::make_unique<LocalFiles>(options);
}

} // namespace stagelight
