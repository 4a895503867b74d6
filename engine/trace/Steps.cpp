#include "engine/trace/Steps.h"

#include "engine/trace/Advice.h"
#include "engine/trace/Narration.h"
#include "engine/trace/PlanChanges.h"
#include "engine/trace/Recomputation.h"
#include "engine/trace/Totals.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <sstream>

namespace stagelight {
namespace {

std::string listPartition(const trace::Task &task, int step) {
    const trace::StepOutput &output = task.outputs[step];
    std::string text =
        fmt::format("      partition {}: {}\n", task.partition, trace::recordCount(output.count).text());
    for (const trace::Record &record : output.records) {
        text += fmt::format("        {}\n", record.text);
    }
    if (const std::int64_t more = output.count - std::ssize(output.records); more > 0) {
        text += trace::say("        … and {0} more\n", more).text();
    }
    return text;
}

std::string listStep(const trace::Instant &instant, trace::Recomputation &listed) {
    const trace::Trace &trace = instant.trace();
    const trace::Moment &moment = instant.moment();
    std::string text = fmt::format("    [{}] {}\n", trace::stepName(trace, *instant.step()).text(),
                                   trace::narrate(instant).text());
    const bool folds = trace.stages[moment.stage].partitions > trace::fewPartitions;
    std::int64_t empty = 0;
    for (const int task : listed.newTasks(trace, moment.stage, moment.step)) {
        if (folds && trace.tasks[task].outputs[moment.step].count == 0) {
            ++empty;
        } else {
            text += listPartition(trace.tasks[task], moment.step);
        }
    }
    return empty == 0
               ? text
               : text + trace::plural(empty, "      {0} empty partition\n", "      {0} empty partitions\n")
                            .text();
}

/// The tree in full where it is the first or the last; a rule's sentence says what it changed.
std::string listPlan(const trace::QueryPlan &query, int tree) {
    const bool isRule = tree > 0 && tree + 1 < trace::treeCount(query);
    std::string text;
    std::istringstream lines(isRule ? "" : trace::treeText(trace::treeOf(query, tree)));
    for (std::string line; std::getline(lines, line);) {
        text += "    " + line + '\n';
    }
    return text;
}

/// Sets printed text off from the narration.
std::string listPrints(const std::string &printed) {
    std::string text;
    bool atLineStart = true;
    for (const char character : printed) {
        text += atLineStart ? "  | " : "";
        text += character;
        atLineStart = character == '\n';
    }
    return atLineStart ? text : text + '\n';
}

std::string listBounds(const trace::Trace &trace, int op) {
    std::vector<std::string> labels;
    if (const auto sort = trace.sorts.find(op); sort != trace.sorts.end()) {
        for (const trace::SortPlan::Key &bound : sort->second.bounds) {
            labels.push_back(bound.label);
        }
    }
    return labels.size() < 2 ? "" : fmt::format("  bounds: {}\n", fmt::join(labels, ", "));
}

} // namespace

std::string describeSteps(const trace::Trace &trace) {
    using Kind = trace::Moment::Kind;
    using Event = trace::DriverEvent::Kind;
    const trace::Replay replay(trace);
    trace::Recomputation listed;
    std::string text;
    for (int index = 1; index <= replay.end().moment; ++index) {
        const trace::Instant instant(replay, {.moment = index});
        const trace::Moment &moment = instant.moment();
        const trace::Moment &before = replay.moments()[index - 1];
        if (instant.event(Event::Statement) != nullptr) {
            continue;
        }
        if (!text.empty() && (moment.job != before.job || moment.kind == Kind::End)) {
            text += '\n';
        }
        const std::string sentence = trace::narrate(instant).text();
        if (moment.kind == Kind::Step) {
            text += listStep(instant, listed);
        } else if (instant.event(Event::Created) != nullptr) {
            text += fmt::format("line {}: {}\n", trace.source.locate(instant.span()->begin).line, sentence);
        } else if (instant.event(Event::Printed) == nullptr) {
            const bool isStage = moment.stage >= 0 && moment.kind != Kind::End;
            text += fmt::format("{}{}\n", isStage ? "  " : "", sentence);
        }
        if (moment.kind == Kind::Plan) {
            text += listPlan(trace.queries[moment.query], moment.tree);
        }
        text += listPrints(replay.printedAt(index));
        if (instant.event(Event::Bounds) != nullptr) {
            text += listBounds(trace, moment.op);
        }
    }
    for (const trace::Advice &advice : trace::adviceFor(trace)) {
        text +=
            fmt::format("\nAdvice for line {}: {}\n",
                        trace.source.locate(trace.operators[advice.op].span.begin).line, advice.text.text());
    }
    return text;
}

} // namespace stagelight
