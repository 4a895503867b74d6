#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace stagelight {

/// What a path that a program wrote refers to, going by its spelling alone.
struct ProgramPath {
    enum class Place : std::uint8_t {
        Local,
        Cluster,    ///< `dbfs:/`, `hdfs://` and Databricks' mount `/dbfs`, which are one folder here.
        OtherDrive, ///< A Windows drive, on a system that has none.
        Remote,     ///< Any other scheme.
    };

    ProgramPath(std::string path, const std::filesystem::path &workingFolder);

    std::string written;
    Place place = Place::Local;
    /// The one spelling that all spellings of this path share. Parsing it gives the same path again.
    std::string name;
    /// Where on this computer it leads, with links and `..` still in it. Empty if it leads elsewhere.
    std::filesystem::path location;
};

} // namespace stagelight
