#pragma once

#include "engine/sql/plan/FileFormat.h"
#include "engine/sql/types/DataType.h"

#include <map>

/// Folders such as `year=2024`, whose names hold a column for all the rows beneath them.
namespace stagelight::sql {

std::string partitionFolderName(const Field &field, const Value &value);

class PartitionFolders {
public:
    /// `folders` is the part of the file's path below the folder that the program named.
    void add(const FileEntry &file, std::string_view folders);
    bool empty() const { return columns.empty(); }
    /// Takes the folders' columns out of a schema that the program gave, and keeps their types.
    void takeDeclared(Schema &schema);
    /// Adds the folders' columns to the schema and to the rows.
    std::shared_ptr<const FileFormat> extend(std::shared_ptr<const FileFormat> format, Schema &schema) const;

private:
    class Format;

    Schema columns;
    std::map<std::string, std::vector<std::string>> texts; ///< By the file's path.
};

} // namespace stagelight::sql
