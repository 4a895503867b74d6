#include "engine/rdd/TextFiles.h"

#include "engine/library/Encodings.h"
#include "engine/rdd/LineReader.h"
#include "engine/value/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight {
namespace {

/// Commas inside braces belong to a pattern.
std::vector<std::string> splitPaths(const std::string &paths) {
    std::vector<std::string> parts(1);
    int depth = 0;
    for (const char letter : paths) {
        depth += (letter == '{' ? 1 : 0) - (letter == '}' ? 1 : 0);
        if (letter == ',' && depth == 0) {
            parts.emplace_back();
        } else {
            parts.back() += letter;
        }
    }
    return parts;
}

bool isHiddenFromSpark(const FileEntry &entry) {
    const char first = entry.path[entry.path.rfind('/') + 1];
    return first == '_' || first == '.';
}

void addInputs(Files &files, const std::string &path, std::vector<FileEntry> &inputs) {
    if (path.empty()) {
        fail("IllegalArgumentException", "Can not create a Path from an empty string",
             "Choose a file to read.");
    }
    std::vector<FileEntry> matches = files.findInputs(path);
    const bool hidden = std::erase_if(matches, isHiddenFromSpark) > 0;
    if (matches.empty()) {
        const bool isPattern = path.find_first_of("*?[{") != std::string::npos;
        fail("InvalidInputException",
             fmt::format(fmt::runtime(isPattern ? "Input Pattern file:{} matches 0 files"
                                                : "Input path does not exist: file:{}"),
                         files.absolute(path)),
             hidden ? "Spark passes over names that start with _ or a dot. Rename the file."
                    : "Check the name, or put the file beside the program or in its data folder.");
    }
    for (const FileEntry &match : matches) {
        for (FileEntry &entry : match.isFolder ? files.list(match.path) : std::vector{match}) {
            if (isHiddenFromSpark(entry)) {
                continue;
            }
            if (entry.isFolder) {
                fail("IOException",
                     fmt::format("Path: {} is a directory, which is not supported by the record reader",
                                 entry.path),
                     "Spark does not look into inner folders. Use a pattern such as folder/*/*.txt.");
            }
            inputs.push_back(std::move(entry));
        }
    }
}

/// Names the line at `offset`, and what the file probably is instead of UTF-8.
void noticeEncoding(const Work &work, const FileEntry &file, std::uint64_t offset) {
    LineReader reader(file, 0);
    const std::string first(reader.next().value_or(""));
    std::int64_t line = 1;
    for (; reader.offset() <= offset && reader.next(); ++line) {
        work.task.checkWanted();
    }
    const char *cause = "It was probably saved as Latin-1 or Windows-1252; save it as UTF-8.";
    if (first.starts_with("\xFF\xFE") || first.starts_with("\xFE\xFF")) {
        cause = "It was saved as UTF-16, which Windows calls Unicode; save it as UTF-8.";
    } else if (first.find('\0') != std::string::npos) {
        cause = "It does not seem to be a text file.";
    }
    work.task.notice(
        file.path, work.rdd.span,
        fmt::format("Line {} of {} is not UTF-8, so Spark reads \uFFFD in place of some characters. {}", line,
                    file.path, cause));
}

/// Makes strings of a file's bytes, repairing what is not UTF-8 as Spark does.
class TextDecoder {
public:
    TextDecoder(Work work, const FileEntry &file, bool isLatin1 = false)
        : work(std::move(work)), file(file), isLatin1(isLatin1) {}

    Value decode(std::string_view bytes, std::uint64_t offset) {
        Value text = Value::string(bytes);
        if (isLatin1 && !isAscii(text)) {
            return Value::string(decodeText(bytes, "ISO-8859-1", {}));
        }
        const std::size_t valid = isAscii(text) ? bytes.size() : validUtf8Prefix(bytes);
        if (valid == bytes.size()) {
            return text;
        }
        if (!std::exchange(hasNoticed, true)) {
            noticeEncoding(work, file, offset + valid);
        }
        return Value::string(repairUtf8(bytes));
    }

private:
    Work work;
    const FileEntry &file;
    bool isLatin1;
    bool hasNoticed = false;
};

/// A split owns the lines that start after its first byte, up to and with the byte just past it.
class SplitStream final : public Stream {
public:
    SplitStream(const Work &work, const FileEntry &file, std::uint64_t start, std::uint64_t end,
                bool isLatin1)
        : work(work), decoder(work, file, isLatin1), reader(file, start), start(start), end(end),
          isPacked(isGzip(file)) {
        if (start > 0) {
            reader.next();
        }
        latest = {&file, reader.offset()};
    }

    bool next(Batch &batch, std::size_t limit) override {
        std::vector<Value> &lines = batch.records.values;
        lines.reserve(limit);
        work.attempt([&] { readLines(lines, limit); });
        if (!lines.empty()) {
            latest.number += std::ssize(lines);
            work.task.noteLine(latest);
        }
        const std::uint64_t reached = isPacked ? reader.storedOffset() : reader.offset();
        work.task.noteProgress(static_cast<double>(reached - start) / static_cast<double>(end - start));
        return !lines.empty();
    }

private:
    void readLines(std::vector<Value> &lines, std::size_t limit) {
        // A batch of very long lines is cut short, so that memory does not grow with their length.
        constexpr std::uint64_t mostBytes = 1 << 20;
        const std::uint64_t stop = std::min(isPacked ? UINT64_MAX : end, reader.offset() + mostBytes);
        for (std::uint64_t offset = reader.offset(); lines.size() < limit && offset <= stop;
             offset = reader.offset()) {
            std::optional<std::string_view> line = reader.next();
            if (offset == 0 && line && line->starts_with("\xEF\xBB\xBF")) {
                line->remove_prefix(3);
                line = reader.offset() == 3 ? std::nullopt : line;
            }
            if (!line) {
                return;
            }
            lines.push_back(decoder.decode(*line, offset));
        }
    }

    Work work;
    TextDecoder decoder;
    LineReader reader;
    std::uint64_t start;
    std::uint64_t end;
    bool isPacked;
    LinePlace latest;
};

} // namespace

StreamPtr readLines(const Work &work, const FileEntry &file, std::uint64_t start, std::uint64_t end,
                    bool isLatin1) {
    return work.attempt(
        [&]() -> StreamPtr { return std::make_unique<SplitStream>(work, file, start, end, isLatin1); });
}

Value readWholeFile(const Work &work, const FileEntry &file) {
    work.task.noteLine({&file});
    FileBytes bytes(file, 0);
    std::string contents;
    for (std::size_t size = 0;;) {
        checkAllocation(static_cast<double>(std::max<std::uint64_t>(file.size, size)));
        contents.resize(std::max<std::size_t>(size * 2, file.size + 1));
        size += bytes.read(contents.data() + size, contents.size() - size);
        if (size < contents.size()) {
            return TextDecoder(work, file).decode({contents.data(), size}, 0);
        }
    }
}

std::vector<FileEntry> listInputFiles(Files &files, const std::string &paths) {
    std::vector<FileEntry> inputs;
    try {
        for (const std::string &path : splitPaths(paths)) {
            addInputs(files, path, inputs);
        }
    } catch (const FileError &error) {
        fail("IOException", fmt::format("{} could not be listed: {}", error.path, error.detail));
    }
    return inputs;
}

std::uint64_t FileRdd::list() {
    // The call that needs the partitions is elsewhere, but notices and errors are about this one.
    const Span caller = std::exchange(Runtime::current().at, span);
    try {
        found = listInputFiles(files, paths);
    } catch (ProgramError &error) {
        Runtime::current().at = caller;
        error.diagnostic.span = span;
        error.op = op;
        throw;
    }
    Runtime::current().at = caller;
    std::uint64_t total = 0;
    for (const FileEntry &file : found) {
        total += file.size;
    }
    constexpr std::uint64_t usualLine = 64;
    sourceSize = static_cast<std::int64_t>(total / usualLine);
    return total;
}

std::int64_t TextFileRdd::countPartitions() {
    constexpr std::uint64_t localBlock = std::uint64_t{32} << 20;
    constexpr double slop = 1.1;
    const std::uint64_t splitSize =
        std::clamp<std::uint64_t>(list() / std::max(1, minPartitions), 1, localBlock);
    splits.clear();
    for (std::size_t file = 0; file < found.size(); ++file) {
        const std::uint64_t size = found[file].size;
        std::uint64_t start = 0;
        for (; !isGzip(found[file]) &&
               static_cast<double>(size - start) / static_cast<double>(splitSize) > slop;
             start += splitSize) {
            splits.push_back({file, start, start + splitSize});
            checkedPartitionCount(std::ssize(splits));
        }
        // Spark drops the empty split of an empty file.
        if (size > start) {
            splits.push_back({file, start, size});
        }
    }
    return std::ssize(splits);
}

StreamPtr TextFileRdd::compute(Work work) const {
    const Split &split = splits[work.partition];
    return readLines(work, found[split.file], split.start, split.end);
}

std::int64_t WholeTextFilesRdd::countPartitions() {
    const std::uint64_t parts = std::max(1, minPartitions);
    const std::uint64_t full = (list() + parts - 1) / parts;
    firstFiles = {0};
    std::uint64_t filled = 0;
    for (std::size_t file = 0; file < found.size(); ++file) {
        filled += found[file].size;
        if ((full > 0 && filled >= full) || file + 1 == found.size()) {
            firstFiles.push_back(file + 1);
            filled = 0;
        }
    }
    return std::ssize(firstFiles) - 1;
}

StreamPtr WholeTextFilesRdd::compute(Work work) const {
    const std::size_t first = firstFiles[work.partition];
    const std::size_t end = firstFiles[work.partition + 1];
    return makeStream([this, work, first, end, next = first](Batch &batch, std::size_t) mutable {
        if (next == end) {
            return false;
        }
        const FileEntry &file = found[next++];
        batch.records.values.push_back(makeTuple(Value::string(repairUtf8("file:" + file.path)),
                                                 work.attempt([&] { return readWholeFile(work, file); })));
        work.task.noteProgress(static_cast<double>(next - first) / static_cast<double>(end - first));
        return true;
    });
}

} // namespace stagelight
