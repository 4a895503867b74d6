#include "engine/teaching/Lesson.h"

#include "engine/teaching/Directives.h"
#include "engine/teaching/Mistake.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::teaching {
namespace {

void expectNothing(const Word &rest) {
    if (!rest.text.empty()) {
        refuse(rest.span, fmt::format("'{}' means nothing here", rest.text));
    }
}

/// `NAME[.PART] [in ACTION]`.
Place readSubject(Place::Relation relation, const Word &words) {
    const auto [path, rest] = splitAt(words, ' ');
    const auto [name, part] = splitAt(path, '.');
    const auto [preposition, within] = splitAt(rest, ' ');
    if (name.text.empty()) {
        refuse(name.span, "a name is missing",
               "Write a variable that holds an RDD or a result, or a call's name.");
    }
    if (!rest.text.empty() && (preposition.text != "in" || within.text.empty())) {
        refuse(rest.span, fmt::format("'{}' means nothing here", rest.text),
               "Write 'in' and an action, or put a comma before 'show' and 'follow'.");
    }
    return {relation, name, part, within};
}

Place readPlace(const Word &words) {
    using enum Place::Relation;
    const auto [first, rest] = splitAt(words, ' ');
    const auto relation = lookUp<Place::Relation>(
        first, "place", {{"start", Start}, {"at", At}, {"before", Before}, {"after", After}, {"end", End}});
    if (relation == Start || relation == End) {
        expectNothing(rest);
        return {.relation = relation};
    }
    Place place = readSubject(relation, rest);
    if (relation == At) {
        expectNothing(place.part);
        expectNothing(place.within);
    }
    return place;
}

View readView(const Word &word) {
    return lookUp<View>(word, "view",
                        {{"records", View::Records},
                         {"shuffle", View::Shuffle},
                         {"sort", View::Sort},
                         {"timeline", View::Timeline},
                         {"plan", View::Plan},
                         {"lineage", View::Lineage},
                         {"code", View::Code}});
}

std::vector<Word> allLines(const Directive &directive) {
    std::vector<Word> lines{directive.rest};
    lines.insert(lines.end(), directive.body.begin(), directive.body.end());
    return lines;
}

Wording requiredWording(const Directive &directive) {
    Wording wording = readWording(allLines(directive));
    if (wording.empty()) {
        refuse(directive.name.span, directive.name.text + " has no text");
    }
    return wording;
}

/// Takes in the directives in order.
class LessonReader {
public:
    LessonReader(const SourceFile &source, Lesson &lesson) : source(source), lesson(lesson) {}

    void read(const Directive &directive) {
        using Handler = void (LessonReader::*)(const Directive &);
        static const Vocabulary<Handler> handlers{
            {"@lesson", &LessonReader::readTitle}, {"@stop", &LessonReader::readStop},
            {"@ask", &LessonReader::readQuestion}, {"@answer", &LessonReader::readAnswer},
            {"@break", &LessonReader::readBreak},  {"@task", &LessonReader::readTask},
            {"@hint", &LessonReader::readHint},    {"@fill", &LessonReader::readFill},
            {"@check", &LessonReader::readCheck},  {"@solution", &LessonReader::readSolution}};
        (this->*lookUp(directive.name, "directive", handlers))(directive);
        previous = directive.name.text;
    }

    void finish() const {
        if (lesson.parts.empty()) {
            refuse(heading, "the lesson has no @stop and no @task",
                   "Add '@stop end' with some text under it.");
        }
        for (auto part = lesson.parts.begin(); part != lesson.parts.end(); ++part) {
            if (const auto *task = std::get_if<Task>(&*part)) {
                if (task->check.empty()) {
                    refuse(task->span, "this task has no code to fill in",
                           "Put @fill above that code, and @check under it.");
                }
                if (!task->solution) {
                    refuse(task->span, "this task has no @solution",
                           "Each @solution belongs to the first task that has none yet.");
                }
            } else if (const Stop &stop = std::get<Stop>(*part); !stop.question.empty()) {
                if (stop.answer.empty()) {
                    refuse(stop.span, "the question at this stop has no @answer");
                }
                if (part + 1 == lesson.parts.end() || !std::holds_alternative<Stop>(part[1])) {
                    refuse(stop.span, "the question at this stop is never revealed",
                           "The next @stop shows its answer, so add one.");
                }
            }
        }
    }

private:
    template <class Part>
    Part &continued(const Directive &directive, std::initializer_list<std::string_view> after) {
        Part *part = lesson.parts.empty() ? nullptr : std::get_if<Part>(&lesson.parts.back());
        if (part == nullptr || std::ranges::find(after, previous) == after.end()) {
            refuse(directive.name.span,
                   fmt::format("{} must follow {}", directive.name.text, *after.begin()));
        }
        return *part;
    }

    void readTitle(const Directive &directive) {
        if (!heading.empty() || directive.rest.text.empty()) {
            refuse(directive.name.span, "a lesson has one @lesson, with its title on the same line");
        }
        heading = directive.name.span;
        lesson.title = directive.rest.text;
        for (const Word &line : directive.body) {
            lesson.summary += (lesson.summary.empty() ? "" : " ") + trimmed(line).text;
        }
    }

    void readStop(const Directive &directive) {
        auto [place, options] = splitAt(directive.rest, ',');
        Stop stop{
            .span = directive.name.span, .place = readPlace(place), .text = readWording(directive.body)};
        while (!options.text.empty()) {
            const auto [option, rest] = splitAt(options, ' ');
            // A record may hold commas, so `follow` takes the rest of the line.
            if (lookUp<bool>(option, "option", {{"show", false}, {"follow", true}})) {
                stop.followed = rest.text;
                break;
            }
            const auto [view, others] = splitAt(rest, ',');
            stop.view = readView(view);
            options = others;
        }
        lesson.parts.emplace_back(std::move(stop));
    }

    void readQuestion(const Directive &directive) {
        Stop &stop = continued<Stop>(directive, {"@stop"});
        stop.question = requiredWording(directive);
        // Other views sketch what is to come, so a question has one only where the teacher chooses it.
        stop.view = stop.view == View::Following ? View::Code : stop.view;
    }

    void readAnswer(const Directive &directive) {
        continued<Stop>(directive, {"@ask"}).answer = requiredWording(directive);
    }

    void readBreak(const Directive &directive) {
        using enum trace::Fault::Kind;
        const auto [what, afterWhat] = splitAt(directive.rest, ' ');
        const auto kind = lookUp<trace::Fault::Kind>(
            what, "thing to break",
            {{"task", FailTask}, {"cache", LoseCache}, {"shuffle", LoseShuffleOutput}});
        const auto [partition, afterPartition] = splitAt(afterWhat, ' ');
        const auto [of, subject] = splitAt(afterPartition, ' ');
        if (of.text != "of") {
            refuse(directive.rest.span, "this does not say what to break",
                   "Write it like '@break cache 1 of squares in second'.");
        }
        Place place = readSubject(Place::Relation::After, subject);
        expectNothing(place.part);
        place.part = {kind == LoseCache ? "cached" : kind == LoseShuffleOutput ? "received" : "", what.span};
        lesson.breakages.push_back({kind, partition, std::move(place)});
    }

    void readTask(const Directive &directive) {
        lesson.parts.emplace_back(Task{.span = directive.name.span, .text = requiredWording(directive)});
    }

    void readHint(const Directive &directive) {
        continued<Task>(directive, {"@task"}).hint = requiredWording(directive);
    }

    void readFill(const Directive &directive) {
        Task &task = continued<Task>(directive, {"@task", "@hint"});
        expectNothing(directive.rest);
        const std::string_view line = source.text(source.line(directive.line));
        task.indent = line.substr(0, line.find_first_not_of(" \t"));
        task.block.begin = source.line(std::min(directive.line + 1, source.lineCount())).begin;
    }

    void readCheck(const Directive &directive) {
        Task &task = continued<Task>(directive, {"@fill"});
        expectNothing(directive.rest);
        task.block.end = source.line(directive.line).begin;
        task.check = directive.name.span;
    }

    void readSolution(const Directive &directive) {
        expectNothing(directive.rest);
        for (; unsolved < lesson.parts.size(); ++unsolved) {
            if (auto *task = std::get_if<Task>(&lesson.parts[unsolved]); task != nullptr && !task->solution) {
                task->solution.emplace();
                for (const Word &line : directive.body) {
                    *task->solution += task->indent + line.text + '\n';
                }
                return;
            }
        }
        refuse(directive.name.span, "every task above has its @solution already");
    }

    const SourceFile &source;
    Lesson &lesson;
    Span heading;
    std::string previous;
    std::size_t unsolved = 0; ///< No part before it needs a solution.
};

} // namespace

std::vector<const Task *> Lesson::tasks() const {
    std::vector<const Task *> found;
    for (const auto &part : parts) {
        if (const auto *task = std::get_if<Task>(&part)) {
            found.push_back(task);
        }
    }
    return found;
}

std::optional<Lesson> readLesson(const SourceFile &source, SourceLanguage language) {
    if (source.text().find("@lesson") == std::string::npos) {
        return std::nullopt;
    }
    const std::vector<Directive> directives = findDirectives(source, language);
    if (std::ranges::none_of(directives, [](const Directive &each) { return each.name.text == "@lesson"; })) {
        return std::nullopt;
    }
    Lesson lesson;
    for (const Directive &directive : directives) {
        for (int line = 0; line <= std::ssize(directive.body); ++line) {
            lesson.lines.push_back(directive.line + line);
        }
    }
    try {
        LessonReader reader(source, lesson);
        for (const Directive &directive : directives) {
            reader.read(directive);
        }
        reader.finish();
    } catch (const Mistake &mistake) {
        lesson.parts.clear();
        lesson.breakages.clear();
        lesson.mistake = mistake.diagnostic;
    }
    return lesson;
}

} // namespace stagelight::teaching
