#include "engine/operations/Saving.h"

#include "engine/operations/Actions.h"

#include <boost/endian/conversion.hpp>
#include <fmt/format.h>

#define ZLIB_CONST
#include <zlib.h>

namespace stagelight::operations {
namespace {

[[noreturn]] void cannotWrite(const std::string &path, const std::string &detail) {
    fail("IOException", fmt::format("{} could not be written{}{}", path, detail.empty() ? "" : ": ", detail),
         "Check that the folder can be written to, and that the disk is not full.");
}

/// A file with the hidden file of checksums that Hadoop writes beside it.
class PartFile {
public:
    PartFile(Files &files, const std::string &folder, const std::string &name, bool gzip)
        : path(folder + "/" + name), isPacked(gzip) {
        try {
            data = files.create(path, false);
            checksums = files.create(fmt::format("{}/.{}.crc", folder, name), false);
        } catch (const FileError &error) {
            cannotWrite(error.path, error.detail);
        }
        checksums->write("crc", 4);
        writeNumber(checkedRun);
        constexpr int gzipWindow = 15 + 16;
        if (isPacked && deflateInit2(&packer, Z_DEFAULT_COMPRESSION, Z_DEFLATED, gzipWindow, 8,
                                     Z_DEFAULT_STRATEGY) != Z_OK) {
            throw std::bad_alloc();
        }
    }
    ~PartFile() { deflateEnd(&packer); }
    PartFile(const PartFile &) = delete;
    PartFile &operator=(const PartFile &) = delete;

    void write(std::string_view text, bool isLast) {
        if (isPacked) {
            pack(text, isLast);
        } else {
            pending += text;
        }
        std::string_view rest = pending;
        while (rest.size() >= checkedRun || (isLast && !rest.empty())) {
            const std::string_view run = rest.substr(0, checkedRun);
            writeNumber(crc32_z(0, reinterpret_cast<const Bytef *>(run.data()), run.size()));
            rest.remove_prefix(run.size());
        }
        data->write(pending.data(), std::ssize(pending) - std::ssize(rest));
        pending.erase(0, pending.size() - rest.size());
        if (!*data || (isLast && (!data->flush() || !checksums->flush()))) {
            cannotWrite(path, "");
        }
    }

private:
    static constexpr std::uint32_t checkedRun = 512;

    void writeNumber(std::uint32_t number) {
        boost::endian::native_to_big_inplace(number);
        checksums->write(reinterpret_cast<const char *>(&number), sizeof number);
    }

    void pack(std::string_view text, bool isLast) {
        packer.next_in = reinterpret_cast<const Bytef *>(text.data());
        packer.avail_in = static_cast<uInt>(text.size());
        std::array<char, 16384> packed{};
        do {
            packer.next_out = reinterpret_cast<Bytef *>(packed.data());
            packer.avail_out = packed.size();
            deflate(&packer, isLast ? Z_FINISH : Z_NO_FLUSH);
            pending.append(packed.data(), packed.size() - packer.avail_out);
        } while (packer.avail_out == 0);
    }

    std::string path;
    bool isPacked;
    std::unique_ptr<std::ostream> data;
    std::unique_ptr<std::ostream> checksums;
    z_stream packer{};
    std::string pending;
};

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
    op.run(input, summary(writePart));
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
