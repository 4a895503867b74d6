#include "engine/submit/PathPlacing.h"

#include "engine/host/Glob.h"
#include "engine/host/LocalFiles.h"
#include "engine/host/Paths.h"
#include "engine/host/ProgramPath.h"
#include "engine/operations/Settings.h"
#include "engine/submit/PathUses.h"
#include "engine/submit/Refusal.h"
#include "engine/submit/Rewriting.h"
#include "engine/submit/ScratchCopies.h"
#include "engine/value/ProgramError.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::submit {

namespace fs = std::filesystem;

namespace {

class PathPlacer {
public:
    PathPlacer(const RunRequest &request, const Surroundings &surroundings)
        : request(request), around(surroundings),
          files(openLocalFiles(
              {.programFolder = (around.workingFolder / pathFromText(request.path)).parent_path(),
               .workingFolder = around.workingFolder,
               .overlay = true,
               .notice =
                   [this](std::string message) {
                       placed.notices.push_back(
                           {.kind = Diagnostic::Kind::Notice, .span = at, .message = std::move(message)});
                   },
               .spareFolder = pathFromText(settingOr(request.conf, spareFolderKey, ""))})) {}

    PlacedPaths place() {
        std::vector<PathUse> uses = pathUses(request);
        // What is written gets no stand-in, wherever in the text it is read.
        std::ranges::stable_partition(uses, &PathUse::writes);
        for (const PathUse &use : uses) {
            at = use.span;
            if (!use.path) {
                noteWritten(use, request.text.substr(at.begin, at.size()));
            } else if (const std::string sent = use.writes ? placeOutput(use) : placeInputs(use);
                       sent != *use.path) {
                placed.edits.push_back(replaceByString(request.text, at, sent));
            }
        }
        return std::move(placed);
    }

private:
    void noteWritten(const PathUse &use, std::string description) {
        if (use.writes && std::ranges::count(placed.written, description) == 0) {
            placed.written.push_back(std::move(description));
        }
    }

    bool isElsewhere(const ProgramPath &path) const {
        return around.isOnCluster &&
               (path.place == ProgramPath::Place::Cluster || path.place == ProgramPath::Place::Remote);
    }

    std::string spelled(const fs::path &location, const PathUse &use) const {
        return (use.isSparks ? "file:" : "") + textOfPath(location.lexically_normal());
    }

    /// The path as written, if Spark takes that for the same file.
    std::string ownPlace(const ProgramPath &path, const PathUse &use) const {
        const bool isPlain = path.place == ProgramPath::Place::Local && around.scratchRoot.empty() &&
                             path.written.find(':') == std::string::npos &&
                             !(around.isOnCluster && use.isSparks);
        return isPlain ? path.written : spelled(path.location, use);
    }

    std::string placeOutput(const PathUse &use) {
        const ProgramPath path(*use.path, around.workingFolder);
        if (isElsewhere(path) || path.location.empty() || use.path->empty()) {
            if (!around.scratchRoot.empty()) {
                throw Refusal(at, fmt::format("no scratch copy can be made of '{}'", path.written));
            }
            noteWritten(use, path.written);
            return path.written;
        }
        outputs.push_back(path.location.lexically_normal());
        noteWritten(use, textOfPath(outputs.back()));
        return around.scratchRoot.empty() ? ownPlace(path, use)
                                          : spelled(scratchPath(around.scratchRoot, path.location), use);
    }

    /// Spark's readers take several paths with commas between.
    std::string placeInputs(const PathUse &use) {
        if (!use.isSparks || use.path->find('{') != std::string::npos ||
            use.path->find(',') == std::string::npos) {
            return placeInput(*use.path, use);
        }
        std::vector<std::string> paths = splitPath(*use.path, ",");
        std::ranges::transform(paths, paths.begin(),
                               [&](const std::string &path) { return placeInput(path, use); });
        return fmt::format("{}", fmt::join(paths, ","));
    }

    std::string placeInput(const std::string &written, const PathUse &use) {
        const ProgramPath path(written, around.workingFolder);
        if (isElsewhere(path)) {
            return written;
        }
        const auto holdsIt = [&](const fs::path &output) {
            return isWithin(path.location.lexically_normal(), output);
        };
        if (std::ranges::any_of(outputs, holdsIt)) {
            return around.scratchRoot.empty() ? ownPlace(path, use)
                                              : spelled(scratchPath(around.scratchRoot, path.location), use);
        }
        const std::vector<FileEntry> found = find(written, use);
        if (found.empty()) {
            return written;
        }
        if (found.front().real == files->find(found.front().path).value_or(FileEntry()).real) {
            return ownPlace(path, use);
        }
        // The stand-in for a pattern is that pattern in another folder.
        std::vector<std::string> pattern = splitPath(written);
        pattern.erase(pattern.begin(),
                      use.isSparks ? std::ranges::find_if(pattern, hasWildcards) : pattern.end());
        fs::path standIn = found.front().real;
        fs::path tail;
        for (const std::string &part : pattern) {
            standIn = standIn.parent_path();
            tail /= pathFromText(part);
        }
        return spelled(tail.empty() ? standIn : standIn / tail, use);
    }

    /// Nothing for what Stagelight cannot read, such as a file on another computer, as Spark may well.
    std::vector<FileEntry> find(const std::string &written, const PathUse &use) {
        try {
            if (use.isSparks) {
                return files->findInputs(written);
            }
            const std::optional<FileEntry> entry = files->findInput(written);
            return entry ? std::vector{*entry} : std::vector<FileEntry>();
        } catch (const ProgramError &) {
            return {};
        } catch (const FileError &) {
            return {};
        }
    }

    const RunRequest &request;
    const Surroundings &around;
    const std::unique_ptr<Files> files;
    PlacedPaths placed;
    std::vector<fs::path> outputs;
    Span at;
};

} // namespace

PlacedPaths placePaths(const RunRequest &request, const Surroundings &surroundings) {
    return PathPlacer(request, surroundings).place();
}

} // namespace stagelight::submit
