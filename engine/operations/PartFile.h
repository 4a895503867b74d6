#pragma once

#include "engine/host/Files.h"

#include <string_view>

struct z_stream_s; // NOLINT(readability-identifier-naming): zlib names it.

namespace stagelight::operations {

[[noreturn]] void cannotWrite(const std::string &path, const std::string &detail);

/// A file of Spark's output, with the hidden file of checksums that Hadoop writes beside it.
class PartFile {
public:
    PartFile(Files &files, const std::string &folder, const std::string &name, bool gzip);
    ~PartFile();
    PartFile(const PartFile &) = delete;
    PartFile &operator=(const PartFile &) = delete;

    void write(std::string_view text, bool isLast);

private:
    static constexpr std::uint32_t checkedRun = 512;

    void writeNumber(std::uint32_t number);
    void pack(std::string_view text, bool isLast);

    std::string path;
    std::unique_ptr<std::ostream> data;
    std::unique_ptr<std::ostream> checksums;
    std::unique_ptr<z_stream_s> packer; ///< Null for plain text.
    std::string pending;
};

} // namespace stagelight::operations
