#pragma once

#include "engine/host/Files.h"
#include "engine/rdd/Work.h"

namespace stagelight::sql {

/// The bytes of a file that one task reads. See readLines() in engine/rdd/TextFiles.h for its lines.
struct FilePiece {
    const FileEntry &file;
    std::uint64_t start = 0;
    std::uint64_t end = 0;
};

/// Turns pieces of files into rows. Tasks share it, so it holds no Value and never changes.
class FileFormat {
public:
    virtual ~FileFormat() = default;

    /// "text", "csv", "json"
    virtual std::string name() const = 0;
    /// False where a record may span lines. A packed file is never split.
    virtual bool isSplittable() const { return true; }
    /// How many of the last columns come from the names of folders, and their values for a file.
    virtual std::size_t folderColumns() const { return 0; }
    virtual std::vector<Value> folderValues(const FileEntry & /*file*/) const { return {}; }
    /// Rows of the `wanted` columns, which are ascending positions in the schema. Batches are quickest with
    /// one of Column::fields for each; with none wanted, any value stands for a row. The arguments outlive
    /// the stream.
    virtual StreamPtr read(const Work &work, const FilePiece &piece, std::span<const int> wanted) const = 0;
};

} // namespace stagelight::sql
