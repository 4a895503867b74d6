#include "engine/syntax/Diagnostic.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight {

std::string Diagnostic::headline() const {
    switch (kind) {
    case Kind::Unsupported: return "Not in Stagelight: " + message;
    case Kind::Notice: return "Notice: " + message;
    case Kind::Mistake: break;
    }
    return message.empty() ? name : fmt::format("{}: {}", name, message);
}

std::string Diagnostic::describe(const SourceFile &source) const {
    constexpr std::uint32_t longestQuotedLine = 200;
    const LineColumn start = source.locate(span.begin);
    std::string text = fmt::format("{}:{}:{}: {}\n", source.name(), start.line, start.column, headline());
    const Span line = source.line(start.line);
    if (!span.empty() && line.size() <= longestQuotedLine) {
        std::string quoted(source.text(line));
        std::ranges::replace_if(quoted, [](unsigned char byte) { return byte < ' '; }, ' ');
        const int width = std::max(1, source.locate(std::min(span.end, line.end)).column - start.column);
        text += fmt::format("    {}\n    {:{}}{:^<{}}\n", quoted, "", start.column - 1, "", width);
    }
    if (!hint.empty()) {
        text += fmt::format("Hint: {}\n", hint);
    }
    return text;
}

} // namespace stagelight
