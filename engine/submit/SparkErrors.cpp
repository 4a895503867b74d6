#include "engine/submit/SparkErrors.h"

#include "engine/eventlog/ErrorText.h"
#include "engine/syntax/LineScanner.h"
#include "engine/trace/Phrase.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace stagelight::submit {
namespace {

/// The number after the first or last `marker`, or 0.
int numberAfter(std::string_view text, const std::string &marker, bool isLast) {
    int number = 0;
    if (const std::size_t at = isLast ? text.rfind(marker) : text.find(marker); at != text.npos) {
        std::from_chars(text.data() + at + marker.size(), text.data() + text.size(), number);
    }
    return number;
}

/// What follows the first `marker` in the text, or nothing.
std::string_view textAfter(std::string_view text, std::string_view marker) {
    const std::size_t at = text.find(marker);
    return at == text.npos ? "" : text.substr(at + marker.size());
}

std::string lastLinesOf(std::string_view report) {
    constexpr std::size_t mostLines = 3;
    std::vector<std::string> kept;
    for (const TextLine &line : splitLines(report)) {
        if (!line.text.empty() && line.indent().empty() && line.text.find(" INFO ") == line.text.npos) {
            kept.push_back(trace::shortened(line.text, 300));
        }
    }
    return fmt::format("{}", fmt::join(kept.end() - std::min(kept.size(), mostLines), kept.end(), "\n"));
}

} // namespace

Diagnostic diagnoseFailure(std::string_view report, const SourceFile &program, const std::string &copyName,
                           int status) {
    Diagnostic diagnostic{.name = "Spark"};
    // Python lists the innermost call last, and Java first.
    int line = numberAfter(report, copyName + "\", line ", true);
    if (report.find("Traceback (most recent call last):") != report.npos) {
        diagnostic.message = eventlog::gistOfError(report);
    } else if (const std::string_view error = textAfter(textAfter(report, copyName + ':'), ": error: ");
               !error.empty()) {
        line = numberAfter(report, copyName + ':', false);
        diagnostic = {.name = "Scala compiler", .message = eventlog::gistOfError(error)};
    } else if (const std::string_view thrown = textAfter(report, "Exception in thread \"main\" ");
               !thrown.empty()) {
        line = numberAfter(thrown, '(' + copyName + ':', false);
        diagnostic.message = eventlog::gistOfError(thrown);
    } else {
        diagnostic.message = fmt::format("the run ended with status {}", status);
        diagnostic.hint = lastLinesOf(report);
    }
    diagnostic.span = eventlog::codeOnLine(program, line);
    return diagnostic;
}

} // namespace stagelight::submit
