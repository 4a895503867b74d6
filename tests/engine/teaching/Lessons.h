#pragma once

#include "engine/teaching/Pages.h"
#include "tests/engine/trace/Programs.h"

/// Runs lessons as the window does.
namespace stagelight::lessons {

/// With the faults that the lesson asks for.
inline trace::Trace runOf(const std::string &text, const std::string &path = "test.py") {
    RunRequest request{.mode = RunRequest::Mode::Rehearsal, .path = path, .text = text};
    request.judgesResults = true;
    trace::Trace plain = traceProgram(request);
    request.faults =
        faultsOf(teaching::readLesson(plain.source, languageOf(path)).value(), trace::Replay(plain));
    return request.faults.empty() ? plain : traceProgram(request);
}

inline std::vector<teaching::Page> pagesOfRun(const trace::Trace &trace) {
    return pagesOf(teaching::readLesson(trace.source, languageOf(trace.source.name())).value(),
                   trace::Replay(trace));
}

/// `body` starts on line 4.
inline std::string titled(const std::string &body) {
    return programs::withContext("# @lesson Test\n" + body);
}

} // namespace stagelight::lessons
