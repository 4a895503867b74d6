#pragma once

#include "engine/eventlog/LogFiles.h"

#include <fstream>
#include <memory>
#include <optional>

struct ZSTD_DCtx_s;

namespace stagelight::eventlog {

/// The lines of a log that may still be growing, unpacked, one file after another. Throws LogError.
class LogLines {
public:
    static constexpr std::size_t longestLine = std::size_t{128} << 20;

    explicit LogLines(std::filesystem::path log);

    /// The next whole line, valid until the next call; nothing if none has been written yet.
    std::optional<std::string_view> next();
    /// Takes what follows the last line end, once no more will come.
    std::string_view rest();
    /// Of the latest line: "events_1_app-7.zstd:12".
    std::string position() const;

private:
    bool fill();
    void unpack();
    std::optional<LogPart> followingPart() const;
    void open(LogPart next);

    std::filesystem::path log;
    LogPart part;
    std::ifstream file;
    std::shared_ptr<ZSTD_DCtx_s> unpacker; ///< Null for a plain file.
    std::string packed;
    std::size_t packedUsed = 0;
    bool isDrained = true; ///< All that `packed` holds is in `text`.
    std::string text;
    std::size_t lineStart = 0;
    std::size_t searched = 0; ///< There is no line end between `lineStart` and here.
    std::int64_t lineNumber = 0;
};

} // namespace stagelight::eventlog
