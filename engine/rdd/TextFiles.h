#pragma once

#include "engine/host/Files.h"
#include "engine/rdd/Work.h"

/// Sources that read text files, as Hadoop does for Spark.
namespace stagelight {

/// The files that a path means: it may be a list with commas, a pattern or a folder.
/// Names that start with `_` or `.` are left out.
std::vector<FileEntry> listInputFiles(Files &files, const std::string &paths);

/// The lines that start after byte `start`, up to and with byte `end`; from the first line if `start` is 0.
StreamPtr readLines(const Work &work, const FileEntry &file, std::uint64_t start, std::uint64_t end,
                    bool isLatin1 = false);
/// All of a file, as one string.
Value readWholeFile(const Work &work, const FileEntry &file);

/// Reads files, which it lists when its partitions are first needed.
class FileRdd : public Rdd {
public:
    FileRdd(Files &files, std::string paths, int minPartitions)
        : Rdd({}), files(files), paths(std::move(paths)), minPartitions(minPartitions) {}
    const std::vector<FileEntry> &inputs() const { return found; }

protected:
    /// Lists the files, and returns their total size.
    std::uint64_t list();

    Files &files;
    std::string paths;
    int minPartitions;
    std::vector<FileEntry> found;
};

/// One record per line.
class TextFileRdd final : public FileRdd {
public:
    using FileRdd::FileRdd;
    StreamPtr compute(Work work) const override;

private:
    struct Split {
        std::size_t file = 0;
        std::uint64_t start = 0;
        std::uint64_t end = 0;
    };
    std::int64_t countPartitions() override;
    std::vector<Split> splits;
};

/// One (path, contents) per file.
class WholeTextFilesRdd final : public FileRdd {
public:
    using FileRdd::FileRdd;
    StreamPtr compute(Work work) const override;

private:
    std::int64_t countPartitions() override;
    std::vector<std::size_t> firstFiles; ///< Of each partition, and one past the last.
};

} // namespace stagelight
