#pragma once

#include "engine/host/ProgramPath.h"
#include "engine/host/Storage.h"

#include <map>

namespace stagelight {

/// Makes a program's changes to files, or refuses them. The rules are the same whatever the storage, so a
/// preview fails where a run would. Each change returns the resolved paths that it touched.
class Changes {
public:
    using Touched = std::vector<std::filesystem::path>;

    Changes(Storage &storage, std::filesystem::path programFolder, std::filesystem::path workingFolder);

    /// Leaves a file that may be opened for writing at the storage's locate().
    std::filesystem::path readyFile(const ProgramPath &path, bool append);
    Touched makeFolder(const ProgramPath &path);
    Touched remove(const ProgramPath &path);
    Touched rename(const ProgramPath &from, const ProgramPath &to);

private:
    std::vector<std::filesystem::path> writableFolders() const;
    /// Removing or renaming a link acts on the link, whereas writing goes through it.
    std::filesystem::path permit(const ProgramPath &path, bool throughLink) const;
    /// Returns whether anything there was not made by this run.
    bool permitRemoval(const ProgramPath &path, const std::filesystem::path &resolved) const;
    void requireParent(const ProgramPath &path, const std::filesystem::path &resolved);
    void makeFolders(const ProgramPath &path, const std::filesystem::path &folder);

    Storage &storage;
    std::filesystem::path programFolder;
    std::filesystem::path workingFolder;
    /// What this run has put somewhere, and whether it made it too, as opposed to moving it there.
    std::map<std::filesystem::path, bool> made;
};

} // namespace stagelight
