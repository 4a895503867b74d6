#pragma once

#include "engine/teaching/Lesson.h"
#include "engine/trace/Replay.h"

/// A lesson as it is shown, with its places found in a run and its numbers filled in.
namespace stagelight::teaching {

using Prose = std::vector<Run>;

std::string plainText(const Prose &prose);

/// One stop or one task.
struct Page {
    trace::Position position;
    View view = View::Following;
    std::optional<std::string> followed;
    std::optional<Span> code; ///< What it is about: the call that it names or asks about, or a task's block.
    Prose text;
    Prose question;
    std::string answer; ///< To the question of the page before.
    int task = -1;      ///< Among the lesson's tasks.
    Prose hint;
    /// The page does not fit this run. It then has nothing else.
    std::optional<Diagnostic> mistake;

    std::optional<Span> litCode() const { return mistake ? mistake->span : code; }
};

/// One for each part, or one for a mistake in the notation. The lesson is read from the replay's source.
std::vector<Page> pagesOf(const Lesson &lesson, const trace::Replay &replay);

/// The pages with a blank in place of each answer. From an answer on, pages about the same action also have
/// blanks for the values that repeat it, and View::Code in place of a picture that would show it.
std::vector<Page> withoutAnswers(std::vector<Page> pages, const trace::Replay &replay);

/// What the lesson breaks, worked out from a run without faults. pagesOf reports any that do not fit.
std::vector<trace::Fault> faultsOf(const Lesson &lesson, const trace::Replay &replay);

/// Whether a student's prediction says the same as the answer, apart from case, quotes and punctuation.
bool predicts(std::string_view prediction, std::string_view answer);

} // namespace stagelight::teaching
