#include "engine/operations/Actions.h"
#include "engine/operations/PartFile.h"
#include "engine/sql/Query.h"
#include "engine/sql/analysis/Analyser.h"
#include "engine/sql/io/Formats.h"
#include "engine/sql/io/PartitionFolders.h"
#include "engine/sql/io/Tables.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/plan/Plans.h"

#include <boost/uuid/random_generator.hpp>
#include <boost/uuid/uuid_io.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <mutex>

namespace stagelight::sql {
namespace {

/// What the tasks of one write share.
struct Writing {
    Files &files;
    std::string folder;
    LineWriter lines;
    std::string lineEnd;
    Schema partitionColumns; ///< The last of each row.
    std::string nameEnd;
    bool isPacked = false;
    std::mutex mutex;
    std::vector<std::string> written;
};

/// Writes one partition, whose rows come sorted by the folder that they belong in.
class PartWriter {
public:
    PartWriter(Writing &writing, int partition)
        : writing(writing), name(fmt::format("part-{:05}-{}", partition, writing.nameEnd)) {
        // The first partition leaves a file even without rows, so that the header is there.
        if (partition == 0 && writing.partitionColumns.empty()) {
            open(writing.folder);
        }
    }

    void add(std::span<const Value> row) {
        const std::size_t width = row.size() - writing.partitionColumns.size();
        if (!part || !std::ranges::equal(row.subspan(width), keys, equals)) {
            keys.assign(row.begin() + width, row.end());
            std::string folder = writing.folder;
            for (std::size_t key = 0; key < keys.size(); ++key) {
                folder += "/" + partitionFolderName(writing.partitionColumns[key], keys[key]);
            }
            open(folder);
        }
        writing.lines.append(text, row.first(width));
        text += writing.lineEnd;
        if (text.size() > (std::size_t{64} << 10)) {
            part->write(std::exchange(text, {}), false);
        }
    }

    void close() {
        if (part) {
            part->write(text, true);
        }
    }

    Writing &writing;
    const std::string name;
    bool hasFile() const { return part.has_value(); }

private:
    void open(const std::string &folder) {
        // Null and the empty string share a folder.
        if (part && folder == openFolder) {
            return;
        }
        close();
        try {
            writing.files.makeFolder(openFolder = folder);
        } catch (const FileError &error) {
            operations::cannotWrite(error.path, error.detail);
        }
        part.emplace(writing.files, folder, name, writing.isPacked);
        text = writing.lines.header;
        const std::scoped_lock lock(writing.mutex);
        writing.written.insert(writing.written.end(), {folder + "/" + name, folder + "/." + name + ".crc"});
    }

    std::optional<operations::PartFile> part;
    std::string openFolder;
    std::vector<Value> keys;
    std::string text;
};

bool readsFrom(const Plan &plan, const std::string &folder, std::set<const Plan *> &seen) {
    const auto isInside = [&](const FileEntry &file) {
        return file.path == folder || file.path.starts_with(folder + "/");
    };
    return seen.insert(&plan).second && ((plan.source && std::ranges::any_of(plan.source->files, isInside)) ||
                                         std::ranges::any_of(plan.children, [&](const PlanPtr &child) {
                                             return readsFrom(*child, folder, seen);
                                         }));
}

/// False if there is nothing to do.
bool makeWay(Files &files, const std::string &folder, const std::string &mode, const Plan &plan) {
    if (!files.find(folder) || mode == "append") {
        return true;
    }
    if (mode == "ignore") {
        return false;
    }
    if (mode != "overwrite") {
        fail("AnalysisException", fmt::format("[PATH_ALREADY_EXISTS] Path file:{} already exists. Set mode "
                                              "as \"overwrite\" to overwrite the "
                                              "existing path. SQLSTATE: 42K04",
                                              files.absolute(folder)));
    }
    if (std::set<const Plan *> seen; readsFrom(plan, files.absolute(folder), seen)) {
        fail("AnalysisException",
             fmt::format(
                 "[UNSUPPORTED_OVERWRITE.PATH] Can't overwrite file:{}, which is also being read from.",
                 files.absolute(folder)),
             "Write to another folder.");
    }
    files.remove(folder);
    return true;
}

/// The plan with the partition columns last, and each partition sorted by them.
PlanPtr arrangedForFolders(const Context &context, const PlanPtr &plan,
                           const std::vector<std::string> &names) {
    std::set<std::string> seen;
    for (const ExprPtr &column : plan->output) {
        if (!seen.insert(foldName(column->name)).second) {
            fail("AnalysisException",
                 fmt::format("[COLUMN_ALREADY_EXISTS] The column `{}` already exists.", column->name),
                 "Rename or drop one of the two before writing.");
        }
    }
    if (names.empty()) {
        return plan;
    }
    Exprs keys;
    Exprs columns = plan->output;
    for (const std::string &name : names) {
        keys.push_back(columnOf(plan, name));
        std::erase_if(columns, [&](const ExprPtr &column) { return column->id == keys.back()->id; });
    }
    if (columns.empty()) {
        fail("AnalysisException",
             "[ALL_PARTITION_COLUMNS_NOT_ALLOWED] Cannot use all columns for partition columns.");
    }
    columns.insert(columns.end(), keys.begin(), keys.end());
    return analyse(context, sort(project(plan, columns), keys, false));
}

void runWrite(Context &context, const PlanPtr &plan, Writing &writing, const std::string &action) {
    const auto writePart = [&](Work &work, const operations::EachBatch &batches) {
        PartWriter part(writing, work.partition);
        batches([&](Batch &batch) {
            work.eachRow(batch, [&](std::size_t index) {
                const Value row = batch.records.row(index);
                part.add(itemsOf(row));
            });
        });
        part.close();
        return part.hasFile() ? Value::string(part.name) : Value();
    };
    const RddPtr rows = Query(context, plan).toRdd("rows", {});
    Operation op(*context.session, action, trace::Operator::Kind::Action, {rows});
    op.consume(rows, operations::summary(writePart));
    if (rows->partitionCount() == 0) {
        PartWriter(writing, 0).close();
    }
    operations::PartFile(writing.files, writing.folder, "_SUCCESS", false).write({}, true);
}

} // namespace

void writeTable(Context &context, const PlanPtr &plan, FileRequest request, const std::string &folder,
                const std::string &action) {
    const std::string format = checkedFormat(request.format);
    Options &options = request.options;
    const PlanPtr arranged = arrangedForFolders(context, plan, request.partitionBy);
    const Schema schema = arranged->schema();
    const Schema data(schema.begin(), schema.end() - std::ssize(request.partitionBy));
    const std::string packing = foldName(options.text("compression", options.text("codec", "none")));
    if (packing != "none" && packing != "uncompressed" && packing != "gzip") {
        unsupported("writing with the compression " + packing, "Use gzip.");
    }
    options.allowOnly("encoding", "UTF-8");
    options.allowOnly("charset", "UTF-8");
    Writing writing{.files = Runtime::current().settings.host.files,
                    .folder = folder,
                    .lines = format == "csv"    ? csvWriter(data, options)
                             : format == "json" ? jsonWriter(data, options)
                                                : textWriter(data),
                    .lineEnd = options.text("lineSep", "\n"),
                    .partitionColumns = {schema.begin() + std::ssize(data), schema.end()},
                    .nameEnd = fmt::format("{}{}c000.{}{}", to_string(boost::uuids::random_generator()()),
                                           request.partitionBy.empty() ? '-' : '.',
                                           format == "text" ? "txt" : format, packing == "gzip" ? ".gz" : ""),
                    .isPacked = packing == "gzip"};
    writing.lines.header += writing.lines.header.empty() ? "" : writing.lineEnd;
    options.checkRest(format);
    try {
        if (!makeWay(writing.files, folder, request.mode, *plan)) {
            return;
        }
        const bool isNew = !writing.files.find(folder);
        writing.files.makeFolder(folder);
        try {
            runWrite(context, arranged, writing, action);
        } catch (...) {
            // Half a result must not pass for a whole one.
            for (const std::string &path : isNew ? std::vector{folder} : writing.written) {
                writing.files.remove(path);
            }
            throw;
        }
    } catch (const FileError &error) {
        operations::cannotWrite(error.path, error.detail);
    }
}

} // namespace stagelight::sql
