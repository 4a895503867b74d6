#include "engine/teaching/Pages.h"

#include "engine/teaching/Exercise.h"
#include "engine/teaching/Facts.h"
#include "engine/teaching/Mistake.h"
#include "engine/teaching/Places.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <set>
#include <utility>

namespace stagelight::teaching {
namespace {

Prose fillIn(const Wording &wording, const trace::Instant &instant) {
    constexpr std::string_view plural = "(s)";
    Prose prose;
    std::optional<bool> isOne; // of the latest value, until a "(s)" has used it
    for (const auto &piece : wording) {
        if (const auto *placeholder = std::get_if<Placeholder>(&piece)) {
            prose.push_back({Run::Style::Value, factOf(*placeholder, instant)});
            isOne = prose.back().text == "1";
            continue;
        }
        Run &run = prose.emplace_back(std::get<Run>(piece));
        if (const std::size_t at = run.text.find(plural);
            isOne && run.style == Run::Style::Words && at != std::string::npos) {
            run.text.replace(at, plural.size(), *std::exchange(isOne, std::nullopt) ? "" : "s");
        }
    }
    return prose;
}

std::optional<Span> callAt(const Place &place, const trace::Trace &trace) {
    return place.name.text.empty() ? std::nullopt
                                   : std::optional(trace.operators[operatorNamed(trace, place.name)].span);
}

Page stopPage(const Stop &stop, const Stop *previous, const trace::Replay &replay) {
    const trace::Instant instant(replay, locate(replay, stop.place));
    return {.position = instant.position(),
            .view = stop.view,
            .followed = stop.followed,
            .code = callAt(stop.place, replay.trace()),
            .text = fillIn(stop.text, instant),
            .question = fillIn(stop.question, instant),
            .answer = previous == nullptr ? "" : plainText(fillIn(previous->answer, instant))};
}

Page taskPage(const Task &task, int index, const trace::Replay &replay) {
    const int action = checkedAction(task, replay.trace());
    const trace::Instant instant(replay, action < 0 ? replay.end()
                                                    : afterAction(replay, action).value_or(replay.end()));
    return {.position = instant.position(),
            .view = View::Records,
            .code = task.block,
            .text = fillIn(task.text, instant),
            .task = index,
            .hint = fillIn(task.hint, instant)};
}

/// What a run never reached is no fault of the lesson's.
Diagnostic causeOf(const Mistake &mistake, const trace::Trace &trace) {
    if (trace.outcome == trace::Trace::Outcome::Cancelled) {
        return {.span = mistake.diagnostic.span, .message = "The run was cancelled before it got here."};
    }
    return trace.failure ? trace.failure->diagnostic : mistake.diagnostic;
}

/// The call that started the latest job by then; -1 before the first.
int latestAction(const trace::Replay &replay, trace::Position position) {
    int moment = position.moment;
    while (moment > 0 && replay.moments()[moment].kind != trace::Moment::Kind::JobStart) {
        --moment;
    }
    return moment > 0 ? replay.trace().jobs[replay.moments()[moment].job].op : -1;
}

/// Its words and numbers in lower case, with a space after each.
std::string essence(std::string_view text) {
    constexpr std::string_view separators = " \t,;:'\"()[]{}";
    std::string kept;
    for (std::size_t at = 0; (at = text.find_first_not_of(separators, at)) != std::string_view::npos;) {
        const std::string_view word = text.substr(at, text.find_first_of(separators, at) - at);
        for (const unsigned char character : word) {
            kept += static_cast<char>(std::tolower(character));
        }
        kept += ' ';
        at += word.size();
    }
    return kept;
}

/// The one number in such words as "four", "4 tasks", "partition 4" or "p4". Empty if they hold none, several
/// or more than a unit beside it.
std::string numberIn(std::string_view words) {
    constexpr std::array<std::string_view, 13> names{"zero", "one",    "two",   "three", "four",
                                                     "five", "six",    "seven", "eight", "nine",
                                                     "ten",  "eleven", "twelve"};
    constexpr std::array<std::string_view, 8> units{"task", "stage",  "job", "partition",
                                                    "core", "record", "row", "shuffle"};
    std::string number;
    for (std::size_t at = 0; at < words.size(); at = words.find(' ', at) + 1) {
        std::string_view word = words.substr(at, words.find(' ', at) - at);
        if (std::ranges::count(units, word.substr(0, word.size() - (word.ends_with('s') ? 1 : 0))) > 0) {
            continue;
        }
        if (!number.empty()) {
            return {};
        }
        const auto index = std::ranges::find(names, word == "none" ? names.front() : word) - names.begin();
        number =
            index < std::ssize(names) ? std::to_string(index) : word.substr(word.starts_with('p') ? 1 : 0);
    }
    return number.find_first_not_of("0123456789") == std::string::npos ? number : "";
}

} // namespace

std::string plainText(const Prose &prose) {
    std::string text;
    for (const Run &run : prose) {
        text += run.text;
    }
    return text;
}

std::vector<Page> pagesOf(const Lesson &lesson, const trace::Replay &replay) {
    if (lesson.mistake) {
        return {{.view = View::Code, .mistake = lesson.mistake}};
    }
    try {
        for (const Breakage &breakage : lesson.breakages) {
            faultFor(replay, breakage);
        }
    } catch (const Mistake &mistake) {
        return {{.position = replay.end(), .view = View::Code, .mistake = causeOf(mistake, replay.trace())}};
    }
    std::vector<Page> pages;
    const Stop *previous = nullptr;
    int tasks = 0;
    for (const auto &part : lesson.parts) {
        const auto *stop = std::get_if<Stop>(&part);
        try {
            pages.push_back(stop != nullptr ? stopPage(*stop, previous, replay)
                                            : taskPage(std::get<Task>(part), tasks++, replay));
        } catch (const Mistake &mistake) {
            pages.push_back({.position = replay.end(),
                             .view = View::Code,
                             .task = stop != nullptr ? -1 : tasks - 1,
                             .mistake = causeOf(mistake, replay.trace())});
        }
        previous = stop;
    }
    for (std::size_t index = 1; index < pages.size(); ++index) {
        // A question is about the call that reveals its answer.
        if (!pages[index - 1].question.empty() && pages[index].code) {
            pages[index - 1].code = pages[index].code;
        }
    }
    return pages;
}

std::vector<Page> withoutAnswers(std::vector<Page> pages, const trace::Replay &replay) {
    constexpr std::string_view blank = "________";
    std::map<int, std::set<std::string>> revealed; // by action
    for (Page &page : pages) {
        const int action = latestAction(replay, page.position);
        if (!page.answer.empty()) {
            revealed[action].insert(std::exchange(page.answer, blank));
        }
        const auto answers = revealed.find(action);
        const bool looksBack = page.view == View::Lineage || page.view == View::Timeline;
        if (page.task < 0 && (answers != revealed.end() || (looksBack && !revealed.empty()))) {
            page.view = View::Code;
        }
        for (Run &run : page.text) {
            if (answers != revealed.end() && run.style == Run::Style::Value &&
                answers->second.contains(run.text)) {
                run.text = blank;
            }
        }
    }
    return pages;
}

std::vector<trace::Fault> faultsOf(const Lesson &lesson, const trace::Replay &replay) {
    std::vector<trace::Fault> faults;
    try {
        for (const Breakage &breakage : lesson.breakages) {
            faults.push_back(faultFor(replay, breakage));
        }
    } catch (const Mistake &) {
        return {};
    }
    return faults;
}

bool predicts(std::string_view prediction, std::string_view answer) {
    std::string digits(answer); // a count is written with thousands separators
    std::erase(digits, ',');
    const std::string said = essence(prediction);
    return said == essence(answer) || said == essence(digits) ||
           (!digits.empty() && numberIn(said) == digits);
}

} // namespace stagelight::teaching
