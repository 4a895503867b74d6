#include "engine/eval/scala/NativeClosure.h"
#include "engine/operations/Operation.h"
#include "engine/rdd/DerivedRdds.h"
#include "engine/sql/Context.h"
#include "engine/sql/Query.h"
#include "engine/sql/analysis/Analyser.h"
#include "engine/sql/execution/RowPipes.h"
#include "engine/sql/io/Formats.h"
#include "engine/sql/io/PartitionFolders.h"
#include "engine/sql/io/Tables.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/plan/Plans.h"

#include <fmt/format.h>

namespace stagelight::sql {
namespace {

class TableListing {
public:
    explicit TableListing(bool isRecursive) : isRecursive(isRecursive) {}

    void addPath(const std::string &path) {
        if (path.empty()) {
            fail("IllegalArgumentException", "Can not create a Path from an empty string",
                 "Choose a file to read.");
        }
        const std::vector<FileEntry> matches = disk.findInputs(path);
        if (matches.empty()) {
            fail("AnalysisException",
                 fmt::format("[PATH_NOT_FOUND] Path does not exist: file:{}. SQLSTATE: 42K03",
                             disk.absolute(path)),
                 "Check the name, or put the file beside the program or in its data folder.");
        }
        for (const FileEntry &match : matches) {
            add(match, match.path.size());
        }
    }

    std::vector<FileEntry> files;
    PartitionFolders folders;

private:
    void add(const FileEntry &entry, std::size_t baseSize) {
        const NestingGuard guard;
        const std::size_t nameStart = entry.path.rfind('/') + 1;
        const std::string_view name = std::string_view(entry.path).substr(nameStart);
        const bool isBase = entry.path.size() == baseSize;
        const bool namesColumn = name.find('=') != std::string_view::npos;
        if ((!isBase || !entry.isFolder) &&
            (name.starts_with('.') || (name.starts_with('_') && !namesColumn))) {
            return;
        }
        if (!entry.isFolder) {
            files.push_back(entry);
            folders.add(entry,
                        isBase || isRecursive ? "" : entry.path.substr(baseSize, nameStart - baseSize));
        } else if (isBase || isRecursive || namesColumn) {
            for (const FileEntry &inner : disk.list(entry.path)) {
                add(inner, baseSize);
            }
        }
    }

    Files &disk = Runtime::current().settings.host.files;
    bool isRecursive;
};

} // namespace

PlanPtr readLinesAsTable(Context &context, FileRequest request, const PlanPtr &lines) {
    const bool isCsv = checkedFormat(request.format) == "csv";
    const ExprPtr &line = lines->output.front();
    const PlanPtr filled = analyse(
        context, filter(lines, call(">", {call("length", {call("trim", {line})}), integerLiteral(0)})));
    const Reading reading{context, request.format, "these lines", {}, request.options, filled};
    std::optional<Schema> &schema = request.schema;
    if (schema) {
        schema = allNullable(DataType::structOf(*schema)).fields();
    }
    const Pipe parse = (isCsv ? parseCsvLines : parseJsonLines)(reading, schema);
    request.options.checkRest(request.format);
    const RddPtr rows = Query(context, filled).toRdd("lines", {});
    const Pipe asStrings = pipes::eachBatch([](Work &, Batch &batch) {
        batch.records = Column{.values = std::move(batch.records.fields.front().values)};
    });
    Operation op(*context.session, request.format, trace::Operator::Kind::Transformation, {rows});
    const RddPtr parsed =
        op.add(std::make_shared<PipedRdd>(Dependency{rows}, rowPipes::chain(asStrings, parse)),
               Role::Transform, "MapPartitionsRDD");
    parsed->shownAs = rowLook(*schema);
    const auto asItIs = [](std::span<const Value>, Arguments row) { return row.positional[0]; };
    return rddRelation(*schema, op.finish(parsed), makeClosure(asItIs, {}));
}

PlanPtr readTable(Context &context, FileRequest request, const std::vector<std::string> &paths) {
    const std::string format = checkedFormat(request.format);
    TableListing listing(request.options.flag("recursiveFileLookup"));
    const std::optional<std::string> optionalPath = request.options.find("path");
    const std::vector<std::string> all = paths.empty() && optionalPath ? std::vector{*optionalPath} : paths;
    for (const std::string &path : all) {
        listing.addPath(path);
    }
    std::optional<Schema> &schema = request.schema;
    if (schema) {
        schema = allNullable(DataType::structOf(*schema)).fields();
        listing.folders.takeDeclared(*schema);
    } else if (listing.files.empty() && format != "text") {
        fail("AnalysisException",
             fmt::format(
                 "[UNABLE_TO_INFER_SCHEMA] Unable to infer schema for {}. It must be specified manually.",
                 format),
             "There is no file to read there. Spark passes over inner folders, and names that start with _ "
             "or a dot.");
    }
    request.options.allowOnly("lineSep", "\n");
    const Reading reading{context, format, fmt::format("{}", fmt::join(all, ",")), std::move(listing.files),
                          request.options};
    std::shared_ptr<const FileFormat> reader = (format == "csv"    ? openCsv
                                                : format == "json" ? openJson
                                                                   : openText)(reading, schema);
    request.options.checkRest(format);
    reader = listing.folders.extend(std::move(reader), *schema);
    return fileRelation(*schema, std::move(reader), reading.files, reading.path);
}

} // namespace stagelight::sql
