#pragma once

#include "engine/syntax/Span.h"

#include <string>
#include <string_view>
#include <vector>

namespace stagelight {

/// Both count from 1; columns count characters.
struct LineColumn {
    int line = 1;
    int column = 1;
    bool operator==(const LineColumn &) const = default;
};

/// A program's name and text, with the means to turn byte offsets into lines and columns.
class SourceFile {
public:
    SourceFile() : SourceFile({}, {}) {}
    SourceFile(std::string name, std::string text);

    const std::string &name() const { return fileName; }
    const std::string &text() const { return contents; }
    std::string_view text(Span span) const;

    int lineCount() const { return static_cast<int>(lineStarts.size()); }
    /// A line without its end. LF, CRLF and CR all end lines; a byte order mark is not part of line 1.
    Span line(int number) const;
    LineColumn locate(std::uint32_t offset) const;

private:
    std::string fileName;
    std::string contents;
    std::vector<std::uint32_t> lineStarts;
};

} // namespace stagelight
