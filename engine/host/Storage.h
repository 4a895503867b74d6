#pragma once

#include "engine/host/Files.h"

#include <functional>

namespace stagelight {

using Notify = std::function<void(std::string message)>;

/// Where changes to files land: on the disk, or in an overlay of it. It does as it is told; the rules are
/// its caller's. Unless said otherwise, paths are resolved ones. Changes throw filesystem_error on failure.
class Storage {
public:
    virtual ~Storage() = default;

    /// Where on the disk the thing at this path would be. Empty if it is known to be gone.
    virtual std::filesystem::path locate(const std::filesystem::path &path) const = 0;
    /// What a folder holds, sorted.
    virtual std::vector<std::filesystem::path> contents(const std::filesystem::path &folder) const = 0;

    /// Readies a file that was there before the run, or no file, for writing at locate(path).
    virtual void takeOver(const std::filesystem::path &path, bool keepBytes) = 0;
    virtual void makeFolder(const std::filesystem::path &path) = 0;
    /// `precious` says that it is or holds something that this run did not make.
    virtual void remove(const std::filesystem::path &path, bool precious) = 0;
    /// Nothing is at `to`.
    virtual void rename(const std::filesystem::path &from, const std::filesystem::path &to,
                        bool precious) = 0;

    /// Of a link itself, not of its target.
    std::filesystem::file_status status(const std::filesystem::path &path) const;
    /// Any absolute path without its links and `..`. What it leads to need not exist. Empty for a loop.
    std::filesystem::path resolve(const std::filesystem::path &path) const;
    /// What any absolute path leads to, under the name that the program has for it.
    std::optional<FileEntry> entry(const std::filesystem::path &path, std::string name) const;
};

/// The real files, with the trash behind every change. `made` hears of each path that is new.
std::unique_ptr<Storage> openDisk(Notify notice, Notify made);
/// The real files as they would be after the changes. Nothing is made on the disk before the first one.
/// What is at the `absent` paths is taken to be gone.
std::unique_ptr<Storage> openOverlay(const std::vector<std::string> &absent);

} // namespace stagelight
