#include "engine/eventlog/ErrorText.h"

#include "engine/syntax/LineScanner.h"
#include "engine/trace/Phrase.h"

namespace stagelight::eventlog {

std::string gistOfError(std::string_view report) {
    constexpr std::size_t longestGist = 300;
    if (const std::size_t start = report.rfind("Traceback (most recent call last):"); start != report.npos) {
        const std::vector<TextLine> lines = splitLines(report.substr(start));
        for (std::size_t index = 1; index < lines.size(); ++index) {
            if (!lines[index].text.empty() && !lines[index].text.starts_with(' ')) {
                return trace::shortened(lines[index].text, longestGist);
            }
        }
    }
    std::string_view line = report.substr(0, report.find_first_of("\r\n"));
    // "Job aborted …: Lost task 0.0 in stage 1.0 (TID 2) (host executor 0): java.lang.ArithmeticException: …"
    if (const std::size_t cause = line.find("): ", line.find("Lost task")); cause != line.npos) {
        line.remove_prefix(cause + 3);
    }
    return trace::shortened(line, longestGist);
}

Span codeOnLine(const SourceFile &program, int line) {
    if (line < 1 || line > program.lineCount()) {
        return {};
    }
    Span span = program.line(line);
    span.begin += static_cast<std::uint32_t>(TextLine{program.text(span)}.indent().size());
    return span;
}

} // namespace stagelight::eventlog
