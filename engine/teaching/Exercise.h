#pragma once

#include "engine/teaching/Lesson.h"
#include "engine/trace/Phrase.h"
#include "engine/trace/Trace.h"

/// Checks a student's code by running the program twice: as it is, and with the teacher's solutions.
namespace stagelight::teaching {

struct Verdict {
    bool isSolved = false;
    /// The first difference or the failure; for a solved task, whatever could not be judged.
    trace::Phrase reason = std::string();
    std::string hint; ///< The failure's own.
};

/// The lesson's program with each task's solution in place of its block.
std::string solvedText(const Lesson &lesson, std::string text);

/// The first action to be called under the task's @check, or -1.
int checkedAction(const Task &task, const trace::Trace &trace);

/// One for each task. Both runs need RunRequest::judgesResults, and `solved` is of `solvedText`.
std::vector<Verdict> judge(const trace::Trace &attempt, const trace::Trace &solved, SourceLanguage language);

} // namespace stagelight::teaching
