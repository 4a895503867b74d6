#include "engine/teaching/Facts.h"

#include "engine/teaching/Mistake.h"
#include "engine/teaching/Places.h"
#include "engine/trace/Phrase.h"
#include "engine/trace/Totals.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <numeric>

namespace stagelight::teaching {
namespace {

std::string counted(std::int64_t number) {
    return trace::Phrase(number).text();
}

std::string listed(const std::vector<std::string> &items) {
    return items.empty() ? "nothing" : fmt::to_string(fmt::join(items, ", "));
}

/// What a placeholder asks about: the whole run, or the call that it names.
class Inquiry {
public:
    Inquiry(const Placeholder &asked, const trace::Instant &instant)
        : asked(asked), instant(instant), trace(instant.trace()),
          op(asked.name.text.empty() ? -1 : operatorNamed(trace, asked.name)) {}

    std::string cores() const { return counted(trace.cores); }

    std::string jobsSoFar() const {
        int started = 0;
        while (started < std::ssize(trace.jobs) && instant.jobPhase(started) != trace::Phase::Ahead) {
            ++started;
        }
        return counted(started);
    }

    std::string printed() const {
        std::map<std::uint32_t, std::string> above;
        for (const trace::DriverEvent &event : trace.driver) {
            if (event.kind == trace::DriverEvent::Kind::Printed && event.span.begin < asked.fact.span.begin) {
                above[event.span.begin] += event.text;
            }
        }
        if (above.empty()) {
            refuse(asked.fact.span, "no line above this prints anything");
        }
        const std::string &text = above.rbegin()->second;
        return trace::shortened(text.substr(0, text.find('\n')), longestValue);
    }

    std::string partitions() const { return counted(trace.operators[op].partitions); }

    std::string records() const {
        const std::vector<std::int64_t> all = counts();
        return counted(std::reduce(all.begin(), all.end()));
    }

    std::string sizes() const {
        std::vector<std::string> all;
        std::ranges::transform(counts(), std::back_inserter(all),
                               [](auto size) { return std::to_string(size); });
        return trace::shortened(listed(all), longestValue);
    }

    std::string largest() const { return counted(std::ranges::max(counts())); }
    std::string smallest() const { return counted(std::ranges::min(counts())); }
    std::string empty() const { return counted(std::ranges::count(counts(), 0)); }

    std::string contents() const {
        const std::vector<const trace::StepOutput *> all = outputs();
        const trace::StepOutput &output = *all[partitionNumber(asked.argument, static_cast<int>(all.size()))];
        std::vector<std::string> labels;
        std::ranges::transform(output.records, std::back_inserter(labels), &trace::Record::label);
        if (output.count > std::ssize(labels)) {
            labels.emplace_back("…");
        }
        return trace::shortened(listed(labels), longestValue);
    }

    std::string partition() const {
        const std::vector<const trace::StepOutput *> all = outputs();
        const auto found = std::ranges::find_if(all, [this](const trace::StepOutput *output) {
            return std::ranges::count(output->records, asked.argument.text, &trace::Record::subject) > 0;
        });
        if (found == all.end()) {
            refuse(asked.argument.span,
                   fmt::format("{} shows no record with the key '{}'", asked.name.text, asked.argument.text));
        }
        return std::to_string(found - all.begin());
    }

    std::string shuffled() const {
        std::int64_t total = 0;
        for (int shuffle = 0; shuffle < std::ssize(trace.shuffles); ++shuffle) {
            total += trace.shuffles[shuffle].op == op ? trace::recordsShuffled(trace, shuffle) : 0;
        }
        return counted(total);
    }

    std::string bounds() const {
        const auto sort = trace.sorts.find(op);
        if (sort == trace.sorts.end()) {
            refuse(asked.name.span, asked.name.text + " is not a sort into ranges");
        }
        std::vector<std::string> labels;
        std::ranges::transform(sort->second.bounds, std::back_inserter(labels), &trace::SortPlan::Key::label);
        return trace::shortened(listed(labels), longestValue);
    }

    std::string jobs() const { return counted(std::ssize(instant.replay().jobsOf(op))); }

    std::string stages() const {
        return overStages([](const trace::Stage &stage) { return stage.attempt == 0; });
    }

    std::string skipped() const { return overStages(&trace::Stage::skipped); }

    std::string shuffles() const {
        return overStages([](const trace::Stage &stage) { return !stage.skipped && stage.shuffle >= 0; });
    }

    std::string tasks() const {
        return overStages(
            [](const trace::Stage &stage) { return std::ssize(stage.tasks) + std::ssize(stage.retried); });
    }

    std::string computed() const {
        const int other = operatorNamed(trace, asked.argument);
        return overStages([&](const trace::Stage &stage) {
            std::int64_t total = 0;
            for (int index = 0; index < std::ssize(stage.steps); ++index) {
                const trace::Step &step = stage.steps[index];
                if (step.op == other && step.yieldsOperator && step.role != trace::Step::Role::ReadCache) {
                    total += std::ranges::count_if(stage.tasks, [&](int task) {
                        return trace::outputOf(trace.tasks[task], index) != nullptr;
                    });
                }
            }
            return total;
        });
    }

    std::string value() const {
        for (const trace::DriverEvent &event : trace.driver) {
            if (event.kind == trace::DriverEvent::Kind::Returned && event.id == op) {
                return event.text;
            }
        }
        refuse(asked.name.span, asked.name.text + " returns no value",
               "Only an action does. A transformation has records, sizes and contents.");
    }

private:
    static constexpr std::size_t longestValue = 200;

    /// By partition, from the first stage that has all of them.
    std::vector<const trace::StepOutput *> outputs() const {
        for (const trace::Stage &stage : trace.stages) {
            for (int step = 0; step < std::ssize(stage.steps); ++step) {
                if (stage.steps[step].op != op || !stage.steps[step].yieldsOperator) {
                    continue;
                }
                std::vector<const trace::StepOutput *> found;
                for (const int task : stage.tasks) {
                    if (const trace::StepOutput *output = trace::outputOf(trace.tasks[task], step)) {
                        found.push_back(output);
                    }
                }
                if (!found.empty() && std::ssize(found) == trace.operators[op].partitions) {
                    return found;
                }
            }
        }
        refuse(asked.name.span,
               fmt::format("no stage computes {} with a task for each partition", asked.name.text),
               "Call an action such as count on it.");
    }

    std::vector<std::int64_t> counts() const {
        std::vector<std::int64_t> all;
        std::ranges::transform(outputs(), std::back_inserter(all), &trace::StepOutput::count);
        return all;
    }

    /// The sum over the stages of the call's jobs.
    std::string overStages(const std::function<std::int64_t(const trace::Stage &)> &measure) const {
        std::int64_t total = 0;
        for (const int job : instant.replay().jobsOf(op)) {
            for (const int stage : trace.jobs[job].stages) {
                total += measure(trace.stages[stage]);
            }
        }
        return counted(total);
    }

    const Placeholder &asked;
    const trace::Instant &instant;
    const trace::Trace &trace;
    int op;
};

struct Fact {
    std::string (Inquiry::*find)() const = nullptr;
    bool takesArgument = false;
};

} // namespace

std::string factOf(const Placeholder &placeholder, const trace::Instant &instant) {
    static const Vocabulary<Fact> ofRun{
        {"cores", {&Inquiry::cores}}, {"jobs", {&Inquiry::jobsSoFar}}, {"printed", {&Inquiry::printed}}};
    static const Vocabulary<Fact> ofCall{{"partitions", {&Inquiry::partitions}},
                                         {"records", {&Inquiry::records}},
                                         {"sizes", {&Inquiry::sizes}},
                                         {"largest", {&Inquiry::largest}},
                                         {"smallest", {&Inquiry::smallest}},
                                         {"empty", {&Inquiry::empty}},
                                         {"contents", {&Inquiry::contents, true}},
                                         {"partition", {&Inquiry::partition, true}},
                                         {"shuffled", {&Inquiry::shuffled}},
                                         {"bounds", {&Inquiry::bounds}},
                                         {"jobs", {&Inquiry::jobs}},
                                         {"stages", {&Inquiry::stages}},
                                         {"skipped", {&Inquiry::skipped}},
                                         {"shuffles", {&Inquiry::shuffles}},
                                         {"tasks", {&Inquiry::tasks}},
                                         {"computed", {&Inquiry::computed, true}},
                                         {"value", {&Inquiry::value}}};
    const Fact &fact = lookUp(placeholder.fact, "fact", placeholder.name.text.empty() ? ofRun : ofCall);
    if (fact.takesArgument == placeholder.argument.text.empty()) {
        refuse(placeholder.fact.span, fmt::format("'{}' takes {} after it", placeholder.fact.text,
                                                  fact.takesArgument ? "a word" : "nothing"));
    }
    return (Inquiry(placeholder, instant).*fact.find)();
}

} // namespace stagelight::teaching
