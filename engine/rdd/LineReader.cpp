#include "engine/rdd/LineReader.h"

#include "engine/value/ProgramError.h"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <fstream>

namespace stagelight {

struct FileBytes::Source {
    std::string path;
    std::ifstream plain;
    std::unique_ptr<gzFile_s, decltype(&gzclose)> packed{nullptr, gzclose};
    std::uint64_t plainOffset = 0;
};

bool isGzip(const FileEntry &file) {
    return file.path.ends_with(".gz");
}

FileBytes::FileBytes(const FileEntry &file, std::uint64_t offset) : source(std::make_unique<Source>()) {
    for (const std::string_view ending : {".bz2", ".deflate", ".lz4", ".snappy", ".zst"}) {
        if (file.path.ends_with(ending)) {
            unsupported(fmt::format("reading {} files", ending), "Unpack the file, or pack it with gzip.");
        }
    }
    source->path = file.path;
    if (isGzip(file)) {
        source->packed.reset(gzopen(file.real.string().c_str(), "rb"));
    } else {
        source->plain.open(file.real, std::ios::binary);
        source->plain.seekg(static_cast<std::streamoff>(source->plainOffset = offset));
    }
    if (!source->packed && !source->plain.is_open()) {
        fail("FileNotFoundException", file.path + " cannot be opened", "Check that you may read the file.");
    }
    if (source->packed && file.size > 0 && gzdirect(source->packed.get()) != 0) {
        fail("IOException", "not a gzip file: " + file.path, "If it is plain text, take .gz off its name.");
    }
}

FileBytes::~FileBytes() = default;

std::size_t FileBytes::read(char *buffer, std::size_t size) {
    if (source->packed) {
        const std::size_t got = gzfread(buffer, 1, size, source->packed.get());
        int status = Z_OK;
        gzerror(source->packed.get(), &status);
        if (status != Z_OK) {
            fail("IOException", source->path + " is damaged or cut short");
        }
        return got;
    }
    source->plain.read(buffer, static_cast<std::streamsize>(size));
    if (source->plain.bad()) {
        fail("IOException", source->path + " could not be read");
    }
    source->plainOffset += source->plain.gcount();
    return source->plain.gcount();
}

std::uint64_t FileBytes::storedOffset() const {
    return source->packed ? gzoffset(source->packed.get()) : source->plainOffset;
}

void LineReader::refill() {
    // Starting small keeps a preview or a take from reading much.
    constexpr std::size_t firstRead = std::size_t{16} << 10;
    constexpr std::size_t usualRead = std::size_t{128} << 10;
    const std::size_t kept = unread.size();
    if (kept >= longestLine) {
        unsupported("a line of more than 256 MB", "Check that the file is text, with line ends.");
    }
    checkAllocation(2 * static_cast<double>(kept));
    std::copy(unread.begin(), unread.end(), buffer.begin());
    buffer.resize(std::max({buffer.size(), kept * 2, buffer.empty() ? firstRead : usualRead}));
    const std::size_t got = bytes.read(buffer.data() + kept, buffer.size() - kept);
    isExhausted = kept + got < buffer.size();
    unread = {buffer.data(), kept + got};
    hasReturns = unread.find('\r') != std::string_view::npos;
}

std::optional<std::string_view> LineReader::next() {
    while (true) {
        const auto isEnd = [](char byte) { return byte == '\n' || byte == '\r'; };
        const std::size_t length = hasReturns ? std::ranges::find_if(unread, isEnd) - unread.begin()
                                              : std::min(unread.find('\n'), unread.size());
        // The byte after a line's end is needed too, to tell CR from CRLF.
        if (length + 1 >= unread.size() && !isExhausted) {
            refill();
            continue;
        }
        if (unread.empty()) {
            return std::nullopt;
        }
        const std::string_view line = unread.substr(0, length);
        const std::size_t taken =
            std::min(unread.size(), length + (unread.substr(length, 2) == "\r\n" ? 2 : 1));
        unread.remove_prefix(taken);
        position += taken;
        return line;
    }
}

} // namespace stagelight
