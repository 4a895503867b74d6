#include "engine/host/Changes.h"

#include "engine/host/Paths.h"
#include "engine/host/Trash.h"
#include "engine/value/ProgramError.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight {

namespace fs = std::filesystem;

namespace {

[[noreturn]] void failOn(const ProgramPath &path, FileError::Cause cause, std::errc code = {}) {
    throw FileError{.cause = cause,
                    .path = path.written,
                    .detail = code == std::errc() ? "" : std::make_error_code(code).message()};
}

void requireWritePermission(const ProgramPath &path, const fs::file_status &status) {
    if ((status.permissions() & fs::perms::owner_write) == fs::perms::none) {
        failOn(path, FileError::Cause::Failed, std::errc::permission_denied);
    }
}

bool isHiddenUnder(fs::path path, const fs::path &folder) {
    if (path != folder && isSparkFileName(path)) {
        path = path.parent_path();
    }
    for (; path != folder; path = path.parent_path()) {
        if (isHidden(path)) {
            return true;
        }
    }
    return false;
}

} // namespace

Changes::Changes(Storage &storage, fs::path programFolder, fs::path workingFolder)
    : storage(storage), programFolder(std::move(programFolder)), workingFolder(std::move(workingFolder)) {}

std::vector<fs::path> Changes::writableFolders() const {
    std::error_code error;
    std::vector<fs::path> folders;
    for (const fs::path &folder :
         {programFolder, workingFolder, fs::temp_directory_path(error), clusterFolder()}) {
        // A desktop may start the application in `/`, which must not open the whole disk.
        if (fs::path resolved = storage.resolve(folder); resolved.has_relative_path()) {
            folders.push_back(std::move(resolved));
        }
    }
    return folders;
}

fs::path Changes::permit(const ProgramPath &path, bool throughLink) const {
    constexpr const char *hint =
        "A program may change files only under its own folder, the working folder, the "
        "temporary folder and dbfs:/. Use a relative path, such as 'output'.";
    if (path.location.empty()) {
        unsupported(fmt::format("changing '{}', which is on another computer", path.written), hint);
    }
    const fs::path name = path.location.filename();
    const bool keepsName = !throughLink && !name.empty() && name != "." && name != "..";
    fs::path resolved = storage.resolve(keepsName ? path.location.parent_path() : path.location);
    if (resolved.empty()) {
        failOn(path, FileError::Cause::Failed, std::errc::too_many_symbolic_link_levels);
    }
    if (keepsName) {
        resolved /= name;
    }

    std::vector<fs::path> folders = writableFolders();
    std::erase_if(folders, [&](const fs::path &folder) { return !isWithin(resolved, folder); });
    const bool isStagelights = isWithin(resolved, storage.resolve(userDataFolder())) &&
                               !isWithin(resolved, storage.resolve(clusterFolder()));
    const std::string described = textOfPath(resolved) == path.written
                                      ? fmt::format("'{}'", path.written)
                                      : fmt::format("'{}' ({})", path.written, textOfPath(resolved));
    if (folders.empty() || isStagelights) {
        unsupported(fmt::format("changing {}, which is outside the program's folders", described), hint);
    }
    if (std::ranges::all_of(folders,
                            [&](const fs::path &folder) { return isHiddenUnder(resolved, folder); })) {
        unsupported(fmt::format("changing {}, which is hidden", described),
                    "Hidden files and folders hold other programs' settings. Use names that do not start "
                    "with a dot.");
    }
    return resolved;
}

bool Changes::permitRemoval(const ProgramPath &path, const fs::path &resolved) const {
    if (!fs::exists(storage.status(resolved))) {
        failOn(path, FileError::Cause::NotFound);
    }
    std::vector<fs::path> needed = writableFolders();
    needed.push_back(storage.resolve(userDataFolder()));
    if (std::ranges::any_of(needed, [&](const fs::path &folder) { return isWithin(folder, resolved); })) {
        unsupported(fmt::format("removing '{}', which the program runs in", path.written),
                    "Write the output to a folder of its own, and remove that.");
    }
    requireWritePermission(path, storage.status(resolved.parent_path()));

    bool precious = false;
    for (std::vector<fs::path> pending{resolved}; !pending.empty();) {
        const fs::path next = std::move(pending.back());
        pending.pop_back();
        const fs::file_status status = storage.status(next);
        const auto known = made.find(next);
        const bool isFolder = fs::is_directory(status);
        const bool isSparks =
            isFolder ? !isHidden(next) : fs::is_regular_file(status) && isSparkFileName(next);
        if (next != resolved && known == made.end() && !isSparks) {
            unsupported(fmt::format("removing the folder '{}', which holds '{}'", path.written,
                                    textOfPath(next.lexically_relative(resolved))),
                        "A program may remove a folder only if it holds nothing but Spark's output and the "
                        "program's own files. Use another folder, or empty this one yourself.");
        }
        precious = precious || known == made.end() || !known->second;
        if (isFolder) {
            std::ranges::move(storage.contents(next), std::back_inserter(pending));
        }
    }
    return precious;
}

void Changes::makeFolders(const ProgramPath &path, const fs::path &folder) {
    std::vector<fs::path> missing;
    fs::path present = folder;
    for (; present.has_relative_path() && !fs::exists(storage.status(present));
         present = present.parent_path()) {
        missing.push_back(present);
    }
    if (!fs::is_directory(storage.status(present))) {
        failOn(path, FileError::Cause::NotFolder);
    }
    if (!missing.empty()) {
        requireWritePermission(path, storage.status(present));
    }
    for (; !missing.empty(); missing.pop_back()) {
        storage.makeFolder(missing.back());
        made[missing.back()] = true;
    }
}

void Changes::requireParent(const ProgramPath &path, const fs::path &resolved) {
    const fs::path parent = resolved.parent_path();
    // A cluster's file system makes folders as they are needed.
    if (path.place == ProgramPath::Place::Cluster) {
        makeFolders(path, isWithin(parent, storage.resolve(clusterFolder())) ? parent : resolved);
    }
    const fs::file_status status = storage.status(parent);
    if (!fs::is_directory(status)) {
        failOn(path, fs::exists(status) ? FileError::Cause::NotFolder : FileError::Cause::NotFound);
    }
    requireWritePermission(path, status);
}

fs::path Changes::readyFile(const ProgramPath &path, bool append) {
    fs::path resolved = permit(path, true);
    requireParent(path, resolved);
    if (const fs::file_status status = storage.status(resolved); fs::is_directory(status)) {
        failOn(path, FileError::Cause::IsFolder);
    } else if (fs::is_regular_file(status)) {
        requireWritePermission(path, status);
    } else if (fs::exists(status)) {
        failOn(path, FileError::Cause::Failed, std::errc::operation_not_supported);
    }
    if (const auto known = made.find(resolved); known == made.end() || !known->second) {
        storage.takeOver(resolved, append);
        made[resolved] = true;
    }
    return resolved;
}

Changes::Touched Changes::makeFolder(const ProgramPath &path) {
    // Asking for a folder that is there changes nothing, wherever it is.
    if (fs::is_directory(storage.status(storage.resolve(path.location)))) {
        return {};
    }
    const fs::path resolved = permit(path, true);
    if (fs::exists(storage.status(resolved))) {
        failOn(path, FileError::Cause::AlreadyExists);
    }
    makeFolders(path, resolved);
    return {resolved};
}

Changes::Touched Changes::remove(const ProgramPath &path) {
    const fs::path resolved = permit(path, false);
    storage.remove(resolved, permitRemoval(path, resolved));
    extractWithin(made, resolved);
    return {resolved};
}

Changes::Touched Changes::rename(const ProgramPath &from, const ProgramPath &to) {
    const fs::path source = permit(from, false);
    const fs::path target = permit(to, false);
    const bool precious = permitRemoval(from, source);
    if (source == target) {
        return {};
    }
    if (isWithin(target, source)) {
        failOn(to, FileError::Cause::Failed, std::errc::invalid_argument);
    }
    requireParent(to, target);
    if (const fs::file_status replaced = storage.status(target); fs::exists(replaced)) {
        const bool movesFolder = fs::is_directory(storage.status(source));
        if (movesFolder != fs::is_directory(replaced)) {
            failOn(to, movesFolder ? FileError::Cause::NotFolder : FileError::Cause::IsFolder);
        }
        if (movesFolder && !storage.contents(target).empty()) {
            failOn(to, FileError::Cause::NotEmpty);
        }
        remove(to);
    }
    storage.rename(source, target, precious);
    made[target] = false;
    for (const auto &moved : extractWithin(made, source)) {
        made[rebased(moved.key(), source, target)] = moved.mapped();
    }
    return {source, target};
}

} // namespace stagelight
