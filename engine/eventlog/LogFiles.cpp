#include "engine/eventlog/LogFiles.h"

#include "engine/eventlog/LogError.h"
#include "engine/host/Paths.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <fstream>

namespace stagelight::eventlog {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view partPrefix = "events_";
constexpr std::array<std::string_view, 3> otherCodecs{"lz4", "lzf", "snappy"};
constexpr std::array<std::string_view, 4> archives{"zip", "gz", "bz2", "xz"};

/// The ending that names a codec comes before those that give the file's state.
std::string codecOf(fs::path file) {
    while (file.extension() == ".inprogress" || file.extension() == ".compact") {
        file.replace_extension();
    }
    return file.has_extension() ? textOfPath(file.extension()).substr(1) : "";
}

bool isZstd(std::string_view codec) {
    return codec == "zstd" || codec == "zst";
}

bool isUnfinished(const fs::path &file) {
    return file.extension() == ".inprogress";
}

} // namespace

bool isEventLog(const fs::path &path) {
    std::error_code ignored;
    const std::string codec = codecOf(path);
    if (fs::is_directory(wholeLog(path), ignored) || isUnfinished(path) || isZstd(codec) ||
        std::ranges::count(otherCodecs, codec) + std::ranges::count(archives, codec) > 0) {
        return true;
    }
    if (!fs::is_regular_file(path, ignored) || codec == "py" || codec == "scala" || codec == "ipynb") {
        return false;
    }
    std::string start(256, '\0');
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    return start.find("\"SparkListener") != std::string::npos;
}

fs::path wholeLog(const fs::path &path) {
    const fs::path absolute = fs::absolute(path).lexically_normal();
    const std::string name = textOfPath(absolute.filename());
    const bool isPart = textOfPath(absolute.parent_path().filename()).starts_with("eventlog_v2_") &&
                        (name.starts_with(partPrefix) || name.starts_with("appstatus_"));
    return isPart || name.empty() ? absolute.parent_path() : absolute;
}

std::vector<LogPart> partsOf(const fs::path &log) {
    if (std::error_code ignored; !fs::is_directory(log, ignored)) {
        return {{log}};
    }
    std::vector<LogPart> parts;
    for (const fs::path &file : contentsOf(log)) {
        const std::string name = textOfPath(file.filename());
        int number = 0;
        if (name.starts_with(partPrefix)) {
            std::from_chars(name.data() + partPrefix.size(), name.data() + name.size(), number);
        }
        if (number > 0) {
            parts.push_back({file, number});
        }
    }
    std::ranges::stable_sort(parts, {}, &LogPart::number);
    const auto compacted = std::find_if(parts.rbegin(), parts.rend(), [](const LogPart &part) {
        return part.path.extension() == ".compact";
    });
    if (compacted != parts.rend()) {
        parts.erase(parts.begin(), compacted.base() - 1);
    }
    return parts;
}

bool isPacked(const fs::path &file) {
    const std::string codec = codecOf(file);
    if (std::ranges::count(otherCodecs, codec) > 0) {
        throw LogError(
            fmt::format("This log is compressed with {}, and Stagelight reads only zstd. Record it "
                        "with spark.eventLog.compression.codec=zstd.",
                        codec));
    }
    if (std::ranges::count(archives, codec) > 0) {
        throw LogError(fmt::format("This is a {} archive. Unpack it, and open the log inside.", codec));
    }
    return isZstd(codec);
}

bool isGrowing(const fs::path &log) {
    const std::vector<LogPart> parts = partsOf(log);
    std::error_code ignored;
    return !parts.empty() && (isUnfinished(log) || std::ranges::any_of(contentsOf(log), isUnfinished)) &&
           fs::last_write_time(parts.back().path, ignored) >
               fs::file_time_type::clock::now() - std::chrono::minutes(10);
}

} // namespace stagelight::eventlog
