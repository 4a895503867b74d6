#pragma once

#include "engine/host/Files.h"

#include <functional>
#include <string_view>

namespace stagelight {

/// The bytes of a file from some offset, unpacked if its name ends in `.gz`.
class FileBytes {
public:
    FileBytes(const FileEntry &file, std::uint64_t offset);
    ~FileBytes();
    /// Fewer than `size` only at the end.
    std::size_t read(char *buffer, std::size_t size);
    /// How far into the file as it is stored.
    std::uint64_t storedOffset() const;

private:
    struct Source;
    std::unique_ptr<Source> source;
};

bool isGzip(const FileEntry &file);

/// Reads lines as Hadoop does: LF, CR and CRLF all end one.
class LineReader {
public:
    static constexpr std::size_t longestLine = std::size_t{256} << 20;

    LineReader(const FileEntry &file, std::uint64_t start) : bytes(file, start), position(start) {}
    /// Without its end. Good until the next call.
    std::optional<std::string_view> next();
    /// Where the next line starts.
    std::uint64_t offset() const { return position; }
    std::uint64_t storedOffset() const { return bytes.storedOffset(); }

private:
    void refill();

    FileBytes bytes;
    std::uint64_t position;
    std::string buffer;
    std::string_view unread;
    bool hasReturns = false;
    bool isExhausted = false;
};

} // namespace stagelight
