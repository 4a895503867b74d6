#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

namespace stagelight {

struct FileEntry {
    std::string path; ///< As the program knows it: absolute, with forward slashes, without a scheme.
    std::filesystem::path real; ///< Where its bytes are, to be opened for reading only.
    bool isFolder = false;
    std::uint64_t size = 0;
};

/// Why an operation on files failed. Each language raises it under its own name.
struct FileError {
    enum class Cause : std::uint8_t { NotFound, AlreadyExists, IsFolder, NotFolder, NotEmpty, Failed };
    Cause cause = Cause::Failed;
    std::string path;
    std::string detail; ///< The system's own words, for Failed.
};

/// The files that a program can reach. Paths are as programs write them: relative to the working folder,
/// absolute, or with a scheme such as `file:` or `dbfs:`. Tasks use it too, so it is thread-safe.
/// Failures throw FileError; what a program may not do throws an uncatchable ProgramError.
class Files {
public:
    virtual ~Files() = default;

    virtual std::string workingFolder() const = 0;
    virtual std::string absolute(const std::string &path) const = 0;
    /// What is at exactly this path.
    virtual std::optional<FileEntry> find(const std::string &path) = 0;
    /// What a program that reads this path gets: what is there, or else its stand-in beside the program.
    virtual std::optional<FileEntry> findInput(const std::string &path) = 0;
    /// The same for a pattern with Hadoop's `*`, `?`, `[a-z]` and `{a,b}`, sorted by path.
    virtual std::vector<FileEntry> findInputs(const std::string &pattern) = 0;
    /// Sorted by path.
    virtual std::vector<FileEntry> list(const std::string &folder) = 0;

    /// Opens a file for binary writing, in a folder that exists.
    virtual std::unique_ptr<std::ostream> create(const std::string &path, bool append) = 0;
    /// Makes any missing parents too.
    virtual void makeFolder(const std::string &path) = 0;
    /// A folder goes with its contents.
    virtual void remove(const std::string &path) = 0;
    virtual void rename(const std::string &from, const std::string &to) = 0;
};

} // namespace stagelight
