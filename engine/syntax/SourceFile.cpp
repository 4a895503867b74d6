#include "engine/syntax/SourceFile.h"

#include "engine/syntax/Characters.h"

#include <algorithm>

namespace stagelight {

SourceFile::SourceFile(std::string name, std::string text)
    : fileName(std::move(name)), contents(std::move(text)) {
    lineStarts.push_back(programStart(contents));
    for (std::uint32_t at = 0; at < contents.size(); ++at) {
        if (contents[at] == '\n' || (contents[at] == '\r' && contents[at + 1] != '\n')) {
            lineStarts.push_back(at + 1);
        }
    }
}

std::string_view SourceFile::text(Span span) const {
    return std::string_view(contents).substr(std::min<std::size_t>(span.begin, contents.size()), span.size());
}

Span SourceFile::line(int number) const {
    const std::uint32_t begin = lineStarts.at(number - 1);
    const std::size_t end = std::min(contents.find_first_of("\r\n", begin), contents.size());
    return {begin, static_cast<std::uint32_t>(end)};
}

LineColumn SourceFile::locate(std::uint32_t offset) const {
    offset = std::max(offset, lineStarts.front());
    const auto next = std::ranges::upper_bound(lineStarts, offset);
    const auto startsCharacter = [](char byte) { return (byte & 0xC0) != 0x80; };
    const auto before = std::ranges::count_if(text({*(next - 1), offset}), startsCharacter);
    return {.line = static_cast<int>(next - lineStarts.begin()), .column = static_cast<int>(before) + 1};
}

} // namespace stagelight
