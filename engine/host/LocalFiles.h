#pragma once

#include "engine/host/Files.h"

#include <functional>

namespace stagelight {

struct LocalFilesOptions {
    std::filesystem::path programFolder;
    std::filesystem::path workingFolder;
    /// Writes go to a throwaway overlay, which the program reads back and which goes when the Files do.
    bool overlay = false;
    /// Hears what the user should know, such as which file stood in for a path. Any thread may call it;
    /// it must not use the Files.
    std::function<void(std::string message)> notice = [](const std::string &) {};
    /// Hears of each real file or folder that is made where there was nothing before the run.
    std::function<void(std::string path)> made = [](const std::string &) {};
    /// Paths that `made` heard of in an earlier run, which the overlay starts without.
    std::vector<std::string> unmade;
    /// The last place to look for a stand-in, by the file's name alone. May be empty.
    std::filesystem::path spareFolder;
};

/// The setting of a run that names LocalFilesOptions::spareFolder.
constexpr auto spareFolderKey = "spark.stagelight.spareFolder";

/// This computer's files, within a program's reach.
std::unique_ptr<Files> openLocalFiles(const LocalFilesOptions &options);

} // namespace stagelight
