#include "engine/sql/io/TextFormat.h"

#include "engine/rdd/TextFiles.h"
#include "engine/sql/io/Formats.h"

#include <fmt/format.h>

namespace stagelight::sql {
namespace {

void requireOneString(const Schema &schema) {
    if (schema.size() != 1 || !schema.front().type.is(DataType::String)) {
        fail("AnalysisException",
             fmt::format("[UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE] The Text datasource supports only a single "
                         "column of the type \"STRING\", not \"{}\".",
                         DataType::structOf(schema).sqlName()),
             "Use csv, or join the columns with concat_ws.");
    }
}

} // namespace

StreamPtr TextFormat::strings(const Work &work, const FilePiece &piece) const {
    if (!isWhole) {
        return readLines(work, piece.file, piece.start, piece.end, isLatin1);
    }
    return makeWholeStream([work, &file = piece.file] {
        Batch batch;
        batch.records.values.push_back(work.attempt([&] { return readWholeFile(work, file); }));
        return batch;
    });
}

StreamPtr TextFormat::read(const Work &work, const FilePiece &piece, std::span<const int> wanted) const {
    return wanted.empty() ? strings(work, piece) : asRowsOfOne(strings(work, piece));
}

StreamPtr asRowsOfOne(StreamPtr strings) {
    return makeStream([strings = std::move(strings)](Batch &batch, std::size_t limit) {
        const bool hasMore = strings->next(batch, limit);
        batch.records.fields.resize(1);
        batch.records.fields[0].values.swap(batch.records.values);
        return hasMore;
    });
}

std::shared_ptr<const FileFormat> openText(const Reading &reading, std::optional<Schema> &schema) {
    schema = schema.value_or(Schema{{"value", DataType::String}});
    requireOneString(*schema);
    return std::make_shared<TextFormat>(reading.options.flag("wholetext"));
}

LineWriter textWriter(const Schema &schema) {
    requireOneString(schema);
    return {.append = [](std::string &line, std::span<const Value> row) {
        line += row[0].isNone() ? "" : row[0].asString();
    }};
}

} // namespace stagelight::sql
