#include "engine/eventlog/LogLines.h"

#include "engine/eventlog/LogError.h"
#include "engine/host/Paths.h"

#include <fmt/format.h>
#include <zstd.h>

#include <algorithm>
#include <utility>

namespace stagelight::eventlog {
namespace {

constexpr std::size_t chunkSize = 1 << 18;

/// Appends what there is, up to a chunk. The file may grow after its end has been reached.
bool readChunk(std::ifstream &file, std::string &bytes) {
    const std::size_t before = bytes.size();
    bytes.resize(before + chunkSize);
    file.clear();
    file.read(bytes.data() + before, chunkSize);
    bytes.resize(before + file.gcount());
    return bytes.size() > before;
}

} // namespace

LogLines::LogLines(std::filesystem::path log) : log(std::move(log)) {
    const std::vector<LogPart> parts = partsOf(this->log);
    if (parts.empty()) {
        throw LogError("This folder is not one application's event log, which has files named events_1_… "
                       "If it holds several logs, open one of them.");
    }
    open(parts.front());
}

void LogLines::open(LogPart next) {
    part = std::move(next);
    unpacker.reset(isPacked(part.path) ? ZSTD_createDCtx() : nullptr, ZSTD_freeDCtx);
    file = std::ifstream(part.path, std::ios::binary);
    if (!file) {
        throw LogError(fmt::format("{} cannot be read.", textOfPath(part.path)));
    }
    packed.clear();
    packedUsed = 0;
    isDrained = true;
    lineNumber = 0;
}

std::optional<std::string_view> LogLines::next() {
    while (true) {
        if (const std::size_t end = text.find('\n', searched); end != std::string::npos) {
            const std::size_t start = std::exchange(lineStart, searched = end + 1);
            ++lineNumber;
            return std::string_view(text).substr(start, end - start);
        }
        text.erase(0, std::exchange(lineStart, 0));
        searched = text.size();
        if (text.size() > longestLine) {
            ++lineNumber;
            throw LogError(fmt::format("{}: this line is longer than the limit of {} MB.", position(),
                                       longestLine >> 20));
        }
        if (fill()) {
            continue;
        }
        std::optional<LogPart> following = followingPart();
        if (!following) {
            return std::nullopt;
        }
        // Spark closes a file before it starts the next, but may have done both since the last reading.
        if (fill()) {
            continue;
        }
        if (!text.empty()) {
            return rest();
        }
        if (following->number != part.number + 1) {
            throw LogError(fmt::format("The folder lacks the file events_{}_…", part.number + 1));
        }
        open(std::move(*following));
    }
}

std::string_view LogLines::rest() {
    ++lineNumber;
    return std::string_view(text).substr(std::exchange(lineStart, searched = text.size()));
}

std::string LogLines::position() const {
    return fmt::format("{}:{}", textOfPath(part.path.filename()), lineNumber);
}

bool LogLines::fill() {
    if (!unpacker) {
        return readChunk(file, text);
    }
    // zstd takes many calls in a row that find nothing for an error, and a growing log is asked often.
    if (isDrained) {
        packed.erase(0, std::exchange(packedUsed, 0));
        if (!readChunk(file, packed)) {
            return false;
        }
    }
    unpack();
    return true;
}

void LogLines::unpack() {
    const std::size_t before = text.size();
    text.resize(before + chunkSize);
    ZSTD_inBuffer input{packed.data(), packed.size(), packedUsed};
    ZSTD_outBuffer output{text.data(), text.size(), before};
    const std::size_t status = ZSTD_decompressStream(unpacker.get(), &output, &input);
    text.resize(output.pos);
    if (ZSTD_isError(status) != 0) {
        throw LogError(fmt::format("{}: the zstd data after this line is damaged: {}.", position(),
                                   ZSTD_getErrorName(status)));
    }
    packedUsed = input.pos;
    isDrained = input.pos == input.size && output.pos < output.size;
}

std::optional<LogPart> LogLines::followingPart() const {
    const std::vector<LogPart> parts = part.number == 0 ? std::vector<LogPart>() : partsOf(log);
    const auto found = std::ranges::upper_bound(parts, part.number, {}, &LogPart::number);
    return found == parts.end() ? std::nullopt : std::optional(*found);
}

} // namespace stagelight::eventlog
