#pragma once

#include "engine/rdd/TextFiles.h"
#include "engine/sql/plan/Plan.h"

namespace stagelight::sql {

class Context;

/// The rows of a table's files, which are cut and packed into partitions as Spark SQL does.
class FileScanRdd final : public FileRdd {
public:
    FileScanRdd(const Context &context, const Source &source, std::vector<int> wanted);
    StreamPtr compute(Work work) const override;

private:
    struct Piece {
        std::size_t file = 0;
        std::uint64_t start = 0;
        std::uint64_t size = 0;
    };
    std::int64_t countPartitions() override { return std::ssize(layout); }

    std::shared_ptr<const FileFormat> format;
    std::vector<int> wanted;
    std::vector<std::vector<Piece>> layout;
};

} // namespace stagelight::sql
