#include "engine/operations/PartFile.h"

#include "engine/value/ProgramError.h"

#include <boost/endian/conversion.hpp>
#include <fmt/format.h>

#define ZLIB_CONST
#include <zlib.h>

namespace stagelight::operations {

void cannotWrite(const std::string &path, const std::string &detail) {
    fail("IOException", fmt::format("{} could not be written{}{}", path, detail.empty() ? "" : ": ", detail),
         "Check that the folder can be written to, and that the disk is not full.");
}

PartFile::PartFile(Files &files, const std::string &folder, const std::string &name, bool gzip)
    : path(folder + "/" + name), packer(gzip ? std::make_unique<z_stream>() : nullptr) {
    try {
        data = files.create(path, false);
        checksums = files.create(fmt::format("{}/.{}.crc", folder, name), false);
    } catch (const FileError &error) {
        cannotWrite(error.path, error.detail);
    }
    checksums->write("crc", 4);
    writeNumber(checkedRun);
    constexpr int gzipWindow = 15 + 16;
    if (packer && deflateInit2(packer.get(), Z_DEFAULT_COMPRESSION, Z_DEFLATED, gzipWindow, 8,
                               Z_DEFAULT_STRATEGY) != Z_OK) {
        throw std::bad_alloc();
    }
}

PartFile::~PartFile() {
    deflateEnd(packer.get());
}

void PartFile::write(std::string_view text, bool isLast) {
    if (packer) {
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

void PartFile::writeNumber(std::uint32_t number) {
    boost::endian::native_to_big_inplace(number);
    checksums->write(reinterpret_cast<const char *>(&number), sizeof number);
}

void PartFile::pack(std::string_view text, bool isLast) {
    packer->next_in = reinterpret_cast<const Bytef *>(text.data());
    packer->avail_in = static_cast<uInt>(text.size());
    std::array<char, 16384> packed{};
    do {
        packer->next_out = reinterpret_cast<Bytef *>(packed.data());
        packer->avail_out = packed.size();
        deflate(packer.get(), isLast ? Z_FINISH : Z_NO_FLUSH);
        pending.append(packed.data(), packed.size() - packer->avail_out);
    } while (packer->avail_out == 0);
}

} // namespace stagelight::operations
