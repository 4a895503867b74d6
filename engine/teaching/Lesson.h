#pragma once

#include "engine/syntax/Diagnostic.h"
#include "engine/syntax/SourceLanguage.h"
#include "engine/trace/Luck.h"

#include <optional>
#include <variant>

/// A lesson as its comments have it, before any run. docs/teaching.md describes the notation.
namespace stagelight::teaching {

/// Part of a comment, with its place for messages.
struct Word {
    std::string text;
    Span span;
};

/// `{counts.partition to}`. One without a name, such as `{cores}`, is about the whole run.
struct Placeholder {
    Word name;
    Word fact;
    Word argument;
};

/// A stretch of teaching text in one style.
struct Run {
    enum class Style : std::uint8_t { Words, Code, Value, ParagraphBreak };

    Style style = Style::Words;
    std::string text;
};

using Wording = std::vector<std::variant<Run, Placeholder>>;

/// `after counts.combined in second`.
struct Place {
    enum class Relation : std::uint8_t { Start, End, At, Before, After };

    Relation relation = Relation::Start;
    Word name;
    Word part;
    Word within; ///< The action or sort in whose jobs to look.
};

enum class View : std::uint8_t { Following, Records, Shuffle, Sort, Timeline, Plan, Lineage, Code };

/// Where the replay halts, and what is said there. The next stop reveals the answer to its question.
struct Stop {
    Span span;
    Place place;
    View view = View::Following;
    std::optional<std::string> followed;
    Wording text;
    Wording question;
    Wording answer;
};

/// Code that is left to the student. The result of the first action after it is checked.
struct Task {
    Span span;
    Wording text;
    Wording hint;
    Span block; ///< Whole lines, with the last one's end.
    std::string indent;
    Span check;
    std::optional<std::string> solution; ///< Lines that could replace the block.
};

/// `@break cache 1 of squares in second`.
struct Breakage {
    trace::Fault::Kind kind = trace::Fault::Kind::FailTask;
    Word partition;
    Place place;
};

struct Lesson {
    std::string title;
    std::string summary;
    std::vector<std::variant<Stop, Task>> parts;
    std::vector<Breakage> breakages;
    std::vector<int> lines; ///< Those that hold its comments, in order.
    /// The first in its notation. The lesson then has no parts.
    std::optional<Diagnostic> mistake;

    std::vector<const Task *> tasks() const;
};

/// None unless a comment starts with `@lesson`. The program need not parse.
std::optional<Lesson> readLesson(const SourceFile &source, SourceLanguage language);

} // namespace stagelight::teaching
