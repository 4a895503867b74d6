#pragma once

#include "engine/library/python/Objects.h"

namespace stagelight::py {

/// What every kind of file object can do. Iterating gives its lines.
class Stream : public Iterator {
public:
    /// Empty at the end.
    virtual std::string readLine() = 0;
    /// A negative count means all that is left.
    virtual std::string read(std::int64_t count) = 0;
    virtual void write(std::string_view data) = 0;
    virtual void flush() {}
    virtual void close() { isClosed = true; }

    bool next(Value &item) override;
    /// Raises if it is closed, or if what is asked of it is not allowed.
    void check(bool isAllowed, const char *problem) const;
    /// As a string or as bytes.
    Value wrap(std::string data) const;

    bool canRead = false;
    bool canWrite = false;
    bool isBinary = false;
    bool isClosed = false;
};

/// A stream that reads from a copy of all its contents.
class BufferedStream : public Stream {
public:
    std::string readLine() override;
    std::string read(std::int64_t count) override;
    /// In characters, or bytes if it is binary. Nothing means the end.
    virtual void seek(std::optional<std::int64_t> place);
    virtual std::int64_t tell();

    std::string contents;
    bool endsLinesAtReturns = false;

protected:
    /// Brings `contents` up to date.
    virtual void load() {}

    std::size_t position = 0;

private:
    std::string_view unread() {
        load();
        return std::string_view(contents).substr(position);
    }
    std::string take(std::size_t size) {
        return contents.substr(std::exchange(position, position + size), size);
    }
};

const Type &textFileType();
/// With "\n" for each "\r\n" and "\r".
std::string withPlainLineEnds(std::string text);

} // namespace stagelight::py
