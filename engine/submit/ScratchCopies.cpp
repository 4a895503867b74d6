#include "engine/submit/ScratchCopies.h"

#include "engine/api/RunProgram.h"
#include "engine/host/Paths.h"
#include "engine/host/ProgramPath.h"
#include "engine/submit/PathUses.h"
#include "engine/submit/Refusal.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <set>

namespace stagelight::submit {

namespace fs = std::filesystem;

namespace {

/// Paths as the program gave them.
struct FileUses {
    std::mutex mutex;
    std::set<std::string> changed;
    std::map<std::string, std::vector<FileEntry>> read;
};

class WatchedFiles final : public Files {
public:
    WatchedFiles(std::unique_ptr<Files> files, FileUses &uses) : files(std::move(files)), uses(uses) {}

    std::string workingFolder() const override { return files->workingFolder(); }
    std::string absolute(const std::string &path) const override { return files->absolute(path); }
    std::optional<FileEntry> find(const std::string &path) override { return found(path, files->find(path)); }
    std::optional<FileEntry> findInput(const std::string &path) override {
        return found(path, files->findInput(path));
    }
    std::vector<FileEntry> findInputs(const std::string &pattern) override {
        return found(pattern, files->findInputs(pattern));
    }
    std::vector<FileEntry> list(const std::string &folder) override {
        return found(folder, files->list(folder));
    }

    std::unique_ptr<std::ostream> create(const std::string &path, bool append) override {
        return files->create(changing(path), append);
    }
    void makeFolder(const std::string &path) override { files->makeFolder(changing(path)); }
    void remove(const std::string &path) override { files->remove(changing(path)); }
    void rename(const std::string &from, const std::string &to) override {
        files->rename(changing(from), changing(to));
    }

private:
    std::vector<FileEntry> found(const std::string &path, std::vector<FileEntry> entries) {
        const std::scoped_lock lock(uses.mutex);
        uses.read.emplace(path, entries);
        return entries;
    }

    std::optional<FileEntry> found(const std::string &path, std::optional<FileEntry> entry) {
        if (entry) {
            found(path, std::vector{*entry});
        }
        return entry;
    }

    std::string changing(std::string path) {
        const std::scoped_lock lock(uses.mutex);
        uses.changed.insert(path);
        return path;
    }

    std::unique_ptr<Files> files;
    FileUses &uses;
};

/// Whether it leads to the same place in the mirror. `..` stops at the top of the disk, but not at the
/// mirror's.
bool staysInMirror(const ProgramPath &path) {
    const fs::path fromTop = path.location.relative_path().lexically_normal();
    return path.place == ProgramPath::Place::Local && path.written.find(':') == std::string::npos &&
           pathFromText(path.written).is_relative() && !isWithin(fromTop, "..");
}

void copyToScratch(const fs::path &real, const fs::path &copy) {
    if (fs::exists(real)) {
        fs::create_directories(copy.parent_path());
        fs::copy(real, copy, fs::copy_options::recursive | fs::copy_options::skip_existing);
    }
}

/// Unless the rehearsal gets as far as Spark will, nobody knows what the program goes on to write.
void rehearse(RunRequest request, const fs::path &workingFolder, FileUses &uses, const StopSignal &stop) {
    std::optional<trace::Failure> failure;
    RunOptions options{.workingFolder = workingFolder};
    options.sink = [&](trace::Update update) {
        if (auto *ended = std::get_if<trace::Ended>(&update)) {
            failure = std::move(ended->failure);
        }
    };
    options.wrapFiles = [&](std::unique_ptr<Files> files) {
        return std::make_unique<WatchedFiles>(std::move(files), uses);
    };
    request.mode = RunRequest::Mode::Rehearsal;
    request.conf.erase("spark.eventLog.enabled"); // That log is for Spark to write.
    runProgram(request, options, stop);
    if (failure &&
        (failure->diagnostic.kind == Diagnostic::Kind::Unsupported || failure->diagnostic.name.empty())) {
        throw Refusal(failure->diagnostic.span,
                      "Stagelight stops here, so it cannot tell what the rest would write",
                      "Use Run on Spark, which writes real files.");
    }
}

} // namespace

fs::path scratchPath(const fs::path &root, const fs::path &location) {
    return root / location.lexically_normal().relative_path();
}

void makeScratchCopies(const RunRequest &request, const fs::path &workingFolder, const fs::path &root,
                       const StopSignal &stop) {
    FileUses uses;
    rehearse(request, workingFolder, uses, stop);
    fs::create_directories(scratchPath(root, workingFolder));

    std::set<std::string> rewritten;
    std::vector<fs::path> mirrored;
    const auto mirror = [&](const ProgramPath &path) {
        const fs::path copy = scratchPath(root, path.location);
        mirrored.push_back(path.location.lexically_normal());
        if (fs::exists(mirrored.back().parent_path())) {
            fs::create_directories(copy.parent_path());
        }
        copyToScratch(path.location, copy);
    };
    const auto isMirrored = [&](const ProgramPath &path) {
        return std::ranges::any_of(mirrored, [&](const fs::path &folder) {
            return isWithin(path.location.lexically_normal(), folder);
        });
    };
    std::optional<Span> computedOutput;
    for (const PathUse &use : pathUses(request)) {
        if (!use.path) {
            computedOutput = use.writes ? use.span : computedOutput;
        } else if (const ProgramPath path(*use.path, workingFolder); use.writes && !path.location.empty()) {
            mirror(path);
        }
        rewritten.insert(use.path.value_or(""));
    }
    for (const std::string &written : uses.changed) {
        if (const ProgramPath path(written, workingFolder); staysInMirror(path) && !isMirrored(path)) {
            mirror(path);
        }
    }
    for (const std::string &written : uses.changed) {
        const ProgramPath path(written, workingFolder);
        // A computed whole path is sent as it is, even if it leads to a place that has been mirrored.
        if (!staysInMirror(path) && (computedOutput || !isMirrored(path))) {
            throw Refusal(
                computedOutput.value_or(Span()),
                fmt::format(
                    "the program works out the path '{}' as it runs, so Spark would write there for real",
                    written),
                "Write the path as one string, or make it relative to the program's folder.");
        }
    }
    for (const auto &[written, entries] : uses.read) {
        if (const ProgramPath path(written, workingFolder);
            staysInMirror(path) && !rewritten.contains(written) && !isMirrored(path)) {
            for (const FileEntry &entry : entries) {
                // A folder's files are copied as they are listed.
                const fs::path copy = scratchPath(root, pathFromText(entry.path));
                if (entry.isFolder) {
                    fs::create_directories(copy);
                } else {
                    copyToScratch(entry.real, copy);
                }
            }
        }
    }
}

} // namespace stagelight::submit
