#include "engine/operations/Saving.h"

#include "engine/operations/Actions.h"
#include "engine/operations/PartFile.h"

#include <fmt/format.h>

namespace stagelight::operations {
namespace {

void writeParts(Operation &op, const RddPtr &input, Files &files, const std::string &folder, bool gzip) {
    const auto writePart = [&files, folder, gzip](Work &work, const EachBatch &each) {
        const std::string name = fmt::format("part-{:05}{}", work.partition, gzip ? ".gz" : "");
        PartFile part(files, folder, name, gzip);
        std::string lines;
        each([&](Batch &batch) {
            work.eachRow(batch, [&](std::size_t row) {
                const Value record = batch.records.row(row);
                lines += record.isString() ? record.asString()
                                           : std::string_view(work.runtime.language.toText(record));
                lines += '\n';
            });
            if (lines.size() > (std::size_t{64} << 10)) {
                part.write(std::exchange(lines, {}), false);
            }
        });
        part.write(lines, true);
        return Value::string(name);
    };
    op.consume(input, summary(writePart));
    op.session.nextRddId += op.isPython() ? 2 : 1; // Spark turns records into Hadoop's in RDDs of their own.
    PartFile(files, folder, "_SUCCESS", false).write({}, true);
}

} // namespace

void saveAsTextFile(Operation &op, const RddPtr &input, const std::string &folder, bool gzip) {
    Files &files = Runtime::current().settings.host.files;
    try {
        if (files.find(folder)) {
            fail("FileAlreadyExistsException",
                 "Output directory file:" + files.absolute(folder) + " already exists",
                 "Spark never overwrites. Delete the folder, or save under another name.");
        }
        input->partitionCount();
        files.makeFolder(folder);
        try {
            writeParts(op, input, files, folder, gzip);
        } catch (...) {
            // Half a result must not pass for a whole one.
            files.remove(folder);
            throw;
        }
    } catch (const FileError &error) {
        cannotWrite(error.path, error.detail);
    }
}

} // namespace stagelight::operations
