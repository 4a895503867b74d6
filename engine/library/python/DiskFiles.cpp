#include "engine/host/Paths.h"
#include "engine/host/WholeFile.h"
#include "engine/library/python/Codecs.h"
#include "engine/library/python/Errors.h"
#include "engine/library/python/Printing.h"
#include "engine/library/python/Stream.h"
#include "engine/library/python/Streams.h"
#include "engine/value/Text.h"

#include <algorithm>
#include <fstream>

namespace stagelight::py {
namespace {

struct OpenRequest {
    std::string path;
    std::string mode;
    std::string encoding;
    std::string errors;
    std::optional<std::string> newline; ///< Nothing for universal line ends.
};

/// Reads from a decoded copy of the whole file, and writes only at its end.
class DiskFile final : public BufferedStream {
public:
    explicit DiskFile(OpenRequest asked) : request(std::move(asked)) {
        isBinary = hasMode('b');
        canRead = hasMode('r') || hasMode('+');
        canWrite = !hasMode('r') || hasMode('+');
        endsLinesAtReturns = !isBinary && request.newline == "";
        isAtEnd = !hasMode('r');
        withFiles(request.path, [&](Files &files) {
            const std::optional<FileEntry> entry =
                canWrite ? files.find(request.path) : files.findInput(request.path);
            if (entry ? entry->isFolder || hasMode('x') : hasMode('r')) {
                using enum FileError::Cause;
                failOnFile(!entry ? NotFound : hasMode('x') ? AlreadyExists : IsFolder, request.path);
            }
            hasWritten = entry && entry->size > 0 && !hasMode('w');
            output = canWrite ? files.create(request.path, !hasMode('w')) : nullptr;
            source = canWrite ? files.find(request.path).value_or(FileEntry()).real : entry->real;
        });
    }

    const Type *type() const override { return &textFileType(); }
    Value attribute(const Value &name) override {
        const std::string_view asked = name.asString();
        return asked == "name"                    ? Value::string(request.path)
               : asked == "mode"                  ? Value::string(request.mode)
               : asked == "encoding" && !isBinary ? Value::string(request.encoding)
                                                  : Value();
    }
    std::optional<std::string> repr() const override {
        return isBinary
                   ? fmt::format("<_io.Buffered{} name='{}'>", canWrite ? "Writer" : "Reader", request.path)
                   : fmt::format("<_io.TextIOWrapper name='{}' mode='{}' encoding='{}'>", request.path,
                                 request.mode, request.encoding);
    }
    void write(std::string_view data) override {
        if (!isAtEnd && !hasMode('a') && (load(), position < contents.size())) {
            unsupported("writing into the middle of a file", "Read it, then open it again with 'w'.");
        }
        if (isBinary) {
            *output << data;
        } else {
            const bool changesLineEnds = request.newline && request.newline->starts_with('\r');
            const Value text = changesLineEnds ? invoke("replace", {Value::string(data), Value::string("\n"),
                                                                    Value::string(*request.newline)})
                                               : Value();
            *output << encode(changesLineEnds ? text.asString() : data, request.encoding, request.errors,
                              !hasWritten);
        }
        hasWritten = isAtEnd = true;
        isLoaded = false;
        checkOutput();
    }
    void flush() override {
        if (output) {
            output->flush();
            checkOutput();
        }
    }
    void close() override {
        isClosed = true;
        flush();
        output.reset();
        contents = std::string();
    }
    void seek(std::optional<std::int64_t> place) override {
        checkPositions(place != 0);
        BufferedStream::seek(place);
    }
    std::int64_t tell() override {
        checkPositions(true);
        return BufferedStream::tell();
    }

private:
    bool hasMode(char letter) const { return request.mode.find(letter) != std::string::npos; }
    void checkOutput() const {
        if (!*output) {
            failOnFile(FileError::Cause::Failed, request.path, "Could not write");
        }
    }
    /// Python's positions count the file's own bytes.
    void checkPositions(bool matters) {
        load();
        if (matters && position > 0 && !isBinary && (contents.size() != bytesOnDisk || !isAscii(contents))) {
            unsupported("positions other than 0 in a text file that is not plain ASCII");
        }
    }
    void load() override {
        if (isLoaded) {
            return;
        }
        flush();
        std::optional<std::string> bytes = readFileBytes(source);
        if (!bytes) {
            failOnFile(FileError::Cause::Failed, request.path, "Could not read");
        }
        bytesOnDisk = bytes->size();
        contents = isBinary ? *std::move(bytes) : decode(*bytes, request.encoding, request.errors);
        if (!isBinary && !request.newline) {
            contents = withPlainLineEnds(std::move(contents));
        }
        position = std::exchange(isAtEnd, false) ? contents.size() : 0;
        isLoaded = true;
    }

    OpenRequest request;
    std::filesystem::path source;
    std::unique_ptr<std::ostream> output;
    std::size_t bytesOnDisk = 0;
    bool isLoaded = false;
    bool isAtEnd = false; ///< Where the position will be once it is loaded.
    bool hasWritten = false;
};

Value openFile(OpenRequest request) {
    const auto count = [&](std::string_view letters) {
        return std::ranges::count_if(
            request.mode, [&](char letter) { return letters.find(letter) != std::string_view::npos; });
    };
    if (count("rwxabt+") != std::ssize(request.mode) || count("rwxa") != 1 || count("bt") > 1) {
        fail("ValueError", fmt::format("invalid mode: '{}'", request.mode),
             "Use 'r' to read, 'w' to write or 'a' to add at the end.");
    }
    if (request.newline && !request.newline->empty() && *request.newline != "\n") {
        if (*request.newline != "\r" && *request.newline != "\r\n") {
            fail("ValueError", "illegal newline value: " + *request.newline);
        }
        if (count("r+") > 0) {
            unsupported("reading with a carriage return in the newline argument",
                        "Leave it out: all line ends are understood.");
        }
    }
    checkEncoding(request.encoding);
    return make<DiskFile>(std::move(request));
}

OpenRequest requestFrom(const Call &call, std::size_t encoding) {
    return {.path = pathOf(call[0]),
            .mode = std::string(textOr(call, 1, "r")),
            .encoding = std::string(textOr(call, encoding, "UTF-8")),
            .errors = std::string(textOr(call, encoding + 1, "strict"))};
}

} // namespace

NativeSpec openFunction() {
    return withEffects({"open", "file, mode?, buffering?, encoding?, errors?, newline?, closefd?, opener?",
                        "Opens a file on this computer.",
                        "with open('names.txt', encoding='latin-1') as f:", [](Call &call) {
                            refuseArguments(call, {6, 7});
                            OpenRequest request = requestFrom(call, 3);
                            if (call.given(3) && request.mode.find('b') != std::string::npos) {
                                fail("ValueError", "binary mode doesn't take an encoding argument");
                            }
                            request.newline =
                                call.given(5) ? std::optional<std::string>(call.text(5)) : std::nullopt;
                            return openFile(std::move(request));
                        }});
}

NativeSpec codecsOpenFunction() {
    return withEffects({"open", "filename, mode?, encoding?, errors?, buffering?",
                        "Opens a file of text in an encoding.", "", [](Call &call) {
                            OpenRequest request = requestFrom(call, 2);
                            if (call.given(2)) {
                                std::erase(request.mode, 'b');
                                request.newline = "";
                            }
                            return openFile(std::move(request));
                        }});
}

std::string pathOf(const Value &path) {
    const Value text = path.isString() ? path : callSpecial("__fspath__", {path});
    if (!text.isString()) {
        if (path.isInteger() || bytesOf(path)) {
            unsupported("a file descriptor or bytes in place of a path");
        }
        fail("TypeError",
             fmt::format("expected str, bytes or os.PathLike object, not {}", shownTypeName(path)),
             hintFor(path));
    }
    return std::string(text.asString());
}

void failOnFile(FileError::Cause cause, const std::string &path, const std::string &detail) {
    struct Wording {
        std::string_view name;
        int number;
        std::string_view reason;
    };
    // In the order of the causes, with Linux's numbers.
    constexpr auto wordings = std::to_array<Wording>({{"FileNotFoundError", 2, "No such file or directory"},
                                                      {"FileExistsError", 17, "File exists"},
                                                      {"IsADirectoryError", 21, "Is a directory"},
                                                      {"NotADirectoryError", 20, "Not a directory"},
                                                      {"OSError", 39, "Directory not empty"},
                                                      {"OSError", 5, ""}});
    const Wording &wording = wordings.at(static_cast<std::size_t>(cause));
    const Value number = Value::integer(wording.number);
    const Value reason =
        Value::string(wording.reason.empty() ? repairUtf8(detail) : std::string(wording.reason));
    const Value name = Value::string(path);
    failWith(wording.name, {number, reason},
             fmt::format("[Errno {}] {}: {}", wording.number, reason.asString(), repr(name)),
             cause == FileError::Cause::NotFound ? "Check the name, and put the file beside the program."
                                                 : "",
             {{"errno", number}, {"strerror", reason}, {"filename", name}});
}

void withFiles(const std::string &path, const std::function<void(Files &)> &action) {
    try {
        action(Runtime::current().settings.host.files);
    } catch (const FileError &error) {
        failOnFile(error.cause, path, error.detail);
    }
}

void writeFile(const std::string &path, std::string_view bytes) {
    withFiles(path, [&](Files &files) {
        if (!(*files.create(path, false) << bytes).flush()) {
            failOnFile(FileError::Cause::Failed, path, "Could not write");
        }
    });
}

void copyIntoFile(const std::filesystem::path &source, const std::string &path) {
    std::ifstream input;
    if (std::error_code error; std::filesystem::is_regular_file(source, error)) {
        input.open(source, std::ios::binary);
    }
    if (!input.is_open()) {
        failOnFile(FileError::Cause::Failed, textOfPath(source), "Could not read");
    }
    withFiles(path, [&](Files &files) {
        const std::optional<FileEntry> there = files.find(path);
        if (std::error_code error; there && std::filesystem::equivalent(there->real, source, error)) {
            return;
        }
        const std::unique_ptr<std::ostream> output = files.create(path, false);
        // Copying no bytes at all counts as a failure.
        if (input.peek() != EOF && !(*output << input.rdbuf()).flush()) {
            failOnFile(FileError::Cause::Failed, path, "Could not write");
        }
    });
}

} // namespace stagelight::py
