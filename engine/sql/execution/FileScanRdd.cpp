#include "engine/sql/execution/FileScanRdd.h"

#include "engine/rdd/LineReader.h"
#include "engine/sql/Context.h"
#include "engine/sql/functions/InputFile.h"
#include "engine/sql/plan/FileFormat.h"

#include <algorithm>

namespace stagelight::sql {

FileScanRdd::FileScanRdd(const Context &context, const Source &source, std::vector<int> wanted)
    : FileRdd(Runtime::current().settings.host.files, source.path, 1), format(source.format),
      wanted(std::move(wanted)) {
    constexpr std::uint64_t usualLine = 32;
    const auto setting = [&](const char *key, std::int64_t otherwise) {
        return static_cast<std::uint64_t>(std::max<std::int64_t>(1, context.sizeSetting(key, otherwise)));
    };
    const std::uint64_t openCost = setting("spark.sql.files.openCostInBytes", 4 << 20);
    std::ranges::copy_if(source.files, std::back_inserter(found), &FileEntry::size);
    std::uint64_t total = 0;
    for (const FileEntry &file : found) {
        total += file.size + openCost;
        sourceSize += static_cast<std::int64_t>(file.size / usualLine);
    }
    const std::uint64_t largest = std::min(setting("spark.sql.files.maxPartitionBytes", 128 << 20),
                                           std::max(openCost, total / context.session->parallelism));
    std::vector<Piece> pieces;
    for (std::size_t file = 0; file < found.size(); ++file) {
        const std::uint64_t size = found[file].size;
        const std::uint64_t step = format->isSplittable() && !isGzip(found[file]) ? largest : size;
        checkedPartitionCount(static_cast<std::int64_t>((size + step - 1) / step));
        for (std::uint64_t start = 0; start < size; start += step) {
            pieces.push_back({file, start, std::min(step, size - start)});
        }
    }
    std::ranges::stable_sort(pieces, std::greater(), &Piece::size);
    std::uint64_t filled = 0;
    for (const Piece &piece : pieces) {
        if (layout.empty() || filled + piece.size > largest) {
            layout.emplace_back();
            filled = 0;
        }
        layout.back().push_back(piece);
        filled += piece.size + openCost;
    }
}

StreamPtr FileScanRdd::compute(Work work) const {
    struct Reading {
        Work work;
        std::span<const Piece> rest;
        std::optional<FilePiece> piece;
        StreamPtr rows;
    };
    const std::vector<Piece> &pieces = layout[work.partition];
    return makeStream([this, reading = std::make_shared<Reading>(Reading{std::move(work), pieces})](
                          Batch &batch, std::size_t limit) {
        while (!reading->rows || !reading->rows->next(batch, limit)) {
            batch.clear();
            reading->rows.reset();
            std::string &address = Runtime::current().state<InputFile>().address;
            address.clear();
            if (reading->rest.empty()) {
                return false;
            }
            const Piece &next = reading->rest.front();
            reading->rest = reading->rest.subspan(1);
            address = "file://" + found[next.file].path;
            reading->piece.emplace(FilePiece{found[next.file], next.start, next.start + next.size});
            reading->rows =
                reading->work.attempt([&] { return format->read(reading->work, *reading->piece, wanted); });
        }
        return true;
    });
}

} // namespace stagelight::sql
