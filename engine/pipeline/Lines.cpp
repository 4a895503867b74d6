#include "engine/pipeline/Lines.h"

#include <algorithm>

namespace stagelight::pipeline {

Span lineAt(const Program &program, std::uint32_t offset) {
    return program.source.line(program.source.locate(offset).line);
}

std::string lineEnd(const Program &program) {
    const SourceFile &source = program.source;
    return source.lineCount() > 1 ? program.text({source.line(1).end, source.line(2).begin}) : "\n";
}

std::uint32_t skip(const Program &program, std::uint32_t offset, std::string_view characters) {
    const std::string &text = program.source.text();
    return static_cast<std::uint32_t>(std::min(text.find_first_not_of(characters, offset), text.size()));
}

std::string indentAt(const Program &program, std::uint32_t offset) {
    const std::uint32_t begin = lineAt(program, offset).begin;
    return program.text({begin, skip(program, begin, blanks)});
}

std::string deeper(const Program &program, const std::string &indent) {
    return indent + (indent.ends_with('\t') ? "\t" : std::string(program.spelling.indent));
}

bool startsLine(const Program &program, std::uint32_t offset) {
    return skip(program, lineAt(program, offset).begin, blanks) == offset;
}

std::uint32_t skipComment(const Program &program, std::uint32_t offset) {
    const auto comments = program.commentsWithin({offset, offset + 1});
    return comments.empty() ? offset : comments.front().end;
}

bool endsCode(const Program &program, std::uint32_t offset) {
    const std::uint32_t end = lineAt(program, offset).end;
    while (offset < end && skipComment(program, offset) != offset) {
        offset = skip(program, skipComment(program, offset), blanks);
    }
    return offset == end;
}

bool ownsItsLines(const Program &program, Span statements) {
    return startsLine(program, statements.begin) &&
           endsCode(program, skip(program, statements.end, " \t\f;"));
}

std::uint32_t nextToken(const Program &program, std::uint32_t offset) {
    while (true) {
        offset = skip(program, offset, " \t\f\r\n\\");
        if (skipComment(program, offset) == offset) {
            return offset;
        }
        offset = skipComment(program, offset);
    }
}

} // namespace stagelight::pipeline
