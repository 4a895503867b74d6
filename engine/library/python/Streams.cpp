#include "engine/library/python/Streams.h"

#include "engine/library/Unicode.h"
#include "engine/library/python/Containers.h"
#include "engine/library/python/Errors.h"
#include "engine/library/python/Stream.h"
#include "engine/library/python/Strings.h"

namespace stagelight::py {
namespace {

class MemoryStream final : public BufferedStream {
public:
    const Type *type() const override { return &stringIoType(); }
    void write(std::string_view text) override {
        const std::string written =
            translatesLineEnds ? withPlainLineEnds(std::string(text)) : std::string(text);
        checkAllocation(static_cast<double>(contents.size() + written.size()));
        contents.replace(
            position,
            offsetOfCodePoint(std::string_view(contents).substr(position), countCodePoints(written)),
            written);
        position += written.size();
    }

    bool translatesLineEnds = false;
};

class Terminal final : public Stream {
public:
    explicit Terminal(ConsoleStream which) : which(which) {
        canRead = which == ConsoleStream::Input;
        canWrite = !canRead;
    }

    const Type *type() const override { return &textFileType(); }
    std::string readLine() override {
        const std::optional<std::string> line = Runtime::current().console.readLine();
        return line ? repairUtf8(*line) + "\n" : "";
    }
    std::string read(std::int64_t count) override {
        if (count >= 0) {
            unsupported("reading a number of characters from sys.stdin");
        }
        std::string all;
        for (std::string line; !(line = readLine()).empty(); Runtime::current().step()) {
            checkAllocation(static_cast<double>((all += line).size()));
        }
        return all;
    }
    void write(std::string_view text) override {
        const Console &console = Runtime::current().console;
        (which == ConsoleStream::Output ? console.output : console.error)(text);
    }
    void close() override { unsupported("closing the console's streams"); }

private:
    ConsoleStream which;
};

Stream &readable(const Call &call) {
    call.self<Stream>().check(call.self<Stream>().canRead, "not readable");
    return call.self<Stream>();
}

Value writeTo(Stream &stream, const Value &data) {
    stream.check(stream.canWrite, "not writable");
    if (stream.isBinary ? !bytesOf(data) : !data.isString()) {
        fail("TypeError",
             stream.isBinary ? fmt::format("a bytes-like object is required, not '{}'", shownTypeName(data))
                             : fmt::format("write() argument must be str, not {}", shownTypeName(data)),
             stream.isBinary ? "Open the file without the b, or encode the text."
                             : "Convert it with str(...), or use print(..., file=f).");
    }
    stream.write(stream.isBinary ? *bytesOf(data) : data.asString());
    return Value::integer(lengthOf(data));
}

Value closeStream(Call &call) {
    call.self<Stream>().close();
    return Value::none();
}

BufferedStream &seekable(const Call &call) {
    auto *stream = call[0].tryAs<BufferedStream>();
    call.self<Stream>().check(stream != nullptr, "underlying stream is not seekable");
    return *stream;
}

Value seekStream(Call &call) {
    const std::int64_t whence = indexOr(call, 2, 0);
    if (toIndex(call[1]) < 0 || (whence != 0 && (whence != 2 || toIndex(call[1]) != 0))) {
        unsupported("seeking relative to the position or the end");
    }
    seekable(call).seek(whence == 2 ? std::nullopt : std::optional(toIndex(call[1])));
    return Value::integer(seekable(call).tell());
}

const Type &streamType() {
    static const Type &type = builtinType({
        .name = "io.IOBase",
        .parent = &iteratorType(),
        .methods = {
            withEffects({"read", "size?", "All that is left, or this many characters.", "", [](Call &call) { return readable(call).wrap(readable(call).read(indexOr(call, 1, -1))); }}),
            withEffects({"readline", "size?", "The next line with its end, or '' when there are no more.", "", [](Call &call) {
                 refuseArguments(call, {1});
                 return readable(call).wrap(readable(call).readLine());
             }}),
            withEffects({"readlines", "hint?", "A list of the lines that are left.", "", [](Call &call) {
                 refuseArguments(call, {1});
                 return makeList(collect(call[0]));
             }}),
            withEffects({"write", "text", "Writes text, adding no line end.", "f.write(line + '\\n')", [](Call &call) { return writeTo(call.self<Stream>(), call[1]); }}),
            withEffects({"writelines", "lines", "Writes each string, adding no line ends.", "", [](Call &call) {
                 forEach(call[1], [&](const Value &line) { writeTo(call.self<Stream>(), line); });
                 return Value::none();
             }}),
            withEffects({"flush", "", "Passes on what has been written so far.", "", [](Call &call) {
                 call.self<Stream>().flush();
                 return Value::none();
             }}),
            withEffects({"close", "", "Finishes with the file.", "", closeStream}),
            withEffects({"seek", "offset, whence?", "Goes to a position; 0 is the start.", "", seekStream}),
            withEffects({"tell", "", "The position.", "", [](Call &call) { return Value::integer(seekable(call).tell()); }}),
            {"readable", "", "Whether it can be read.", "", [](Call &call) { return Value::boolean(call.self<Stream>().canRead); }},
            {"writable", "", "Whether it can be written.", "", [](Call &call) { return Value::boolean(call.self<Stream>().canWrite); }},
            {"isatty", "", "Whether it is a terminal, which it never is.", "", [](Call &) { return Value::boolean(false); }},
            property("closed", "Whether it has been closed.", [](Call &call) { return Value::boolean(call.self<Stream>().isClosed); }),
            special("__enter__", "", [](Call &call) { return call[0]; }),
            withEffects(special("__exit__", "*error", closeStream)),
        },
        .lacking = "buffer detach encoding errors fileno line_buffering mode name newlines peek readinto reconfigure seekable truncate",
    });
    return type;
}

Value newStringIo(Call &call) {
    const Ref<MemoryStream> stream = make<MemoryStream>();
    if (call.given(1) && !call.text(1).empty() && call.text(1) != "\n") {
        refuseArguments(call, {1});
    }
    stream->canRead = stream->canWrite = true;
    stream->translatesLineEnds = call.has(1) && call[1].isNone();
    stream->endsLinesAtReturns = call.given(1) && call.text(1).empty();
    stream->write(textOr(call, 0, ""));
    stream->seek(0);
    return stream;
}

} // namespace

void Stream::check(bool isAllowed, const char *problem) const {
    if (isClosed) {
        fail("ValueError", "I/O operation on closed file.",
             "A file is closed when its with block ends. Use it inside the block.");
    }
    if (!isAllowed) {
        fail("io.UnsupportedOperation", problem,
             "Open with 'r' to read, 'w' to write or 'a' to add at the end.");
    }
}

Value Stream::wrap(std::string data) const {
    return isBinary ? makeBytes(std::move(data)) : Value::string(data);
}

bool Stream::next(Value &item) {
    check(canRead, "not readable");
    std::string line = readLine();
    return !line.empty() && (item = wrap(std::move(line))).isBound();
}

std::string BufferedStream::read(std::int64_t count) {
    const std::string_view rest = unread();
    return take(count < 0  ? rest.size()
                : isBinary ? std::min<std::size_t>(count, rest.size())
                           : offsetOfCodePoint(rest, count));
}

std::string BufferedStream::readLine() {
    const std::string_view rest = unread();
    const std::size_t end = endsLinesAtReturns ? rest.find_first_of("\r\n") : rest.find('\n');
    return take(end == std::string_view::npos ? rest.size()
                                              : end + (rest.substr(end).starts_with("\r\n") ? 2 : 1));
}

void BufferedStream::seek(std::optional<std::int64_t> place) {
    load();
    position = !place     ? contents.size()
               : isBinary ? std::min<std::size_t>(*place, contents.size())
                          : offsetOfCodePoint(contents, *place);
}

std::int64_t BufferedStream::tell() {
    load();
    return static_cast<std::int64_t>(
        isBinary ? position : countCodePoints(std::string_view(contents).substr(0, position)));
}

std::string withPlainLineEnds(std::string text) {
    std::size_t kept = std::min(text.find('\r'), text.size());
    for (std::size_t at = kept; at < text.size(); ++at) {
        if (text[at] != '\r' || text[at + 1] != '\n') {
            text[kept++] = text[at] == '\r' ? '\n' : text[at];
        }
    }
    text.resize(kept);
    return text;
}

const Type &textFileType() {
    static const Type &type = builtinType({.name = "_io.TextIOWrapper", .parent = &streamType()});
    return type;
}

const Type &stringIoType() {
    static const Type &type = builtinType({
        .name = "_io.StringIO",
        .parent = &streamType(),
        .constructor = {"StringIO", "initial_value?, newline?", "A text file in memory.",
                        "csv.reader(StringIO(line))", newStringIo},
        .methods = {{"getvalue", "", "All of its text.", "",
                     [](Call &call) {
                         call.self<Stream>().check(true, "");
                         return Value::string(call.self<MemoryStream>().contents);
                     }}},
    });
    return type;
}

Value consoleStream(ConsoleStream which) {
    static const std::array streams{forever(make<Terminal>(ConsoleStream::Input)),
                                    forever(make<Terminal>(ConsoleStream::Output)),
                                    forever(make<Terminal>(ConsoleStream::Error))};
    return streams[static_cast<std::size_t>(which)];
}

} // namespace stagelight::py
