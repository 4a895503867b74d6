#include "engine/teaching/Places.h"

#include "engine/teaching/Mistake.h"
#include "engine/trace/Instant.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace stagelight::teaching {
namespace {

/// The variable that a statement sets, or nothing.
std::string_view assignedName(std::string_view statement) {
    for (const std::string_view keyword : {"lazy ", "val ", "var "}) {
        if (statement.starts_with(keyword)) {
            statement.remove_prefix(keyword.size());
        }
    }
    const std::size_t end = statement.find_first_of(" \t\r\n:=.([,");
    const std::size_t next = statement.find_first_not_of(" \t", end);
    const bool assigns = next != std::string_view::npos && (statement[next] == '=' || statement[next] == ':');
    return assigns ? statement.substr(0, end) : std::string_view();
}

/// Of spans by where they begin, the last above `here` or else the first.
template <class Found>
const Found &nearest(const std::map<std::uint32_t, Found> &candidates, Span here) {
    const auto below = candidates.upper_bound(here.begin);
    return (below == candidates.begin() ? below : std::prev(below))->second;
}

int lastCallWithin(const trace::Trace &trace, Span statement) {
    for (int op = static_cast<int>(trace.operators.size()) - 1; op >= 0; --op) {
        if (statement.contains(trace.operators[op].span)) {
            return op;
        }
    }
    return -1;
}

int boundsMoment(const trace::Replay &replay, int op) {
    for (int moment = 0; moment <= replay.end().moment; ++moment) {
        const trace::Instant instant(replay, {.moment = moment});
        if (instant.event(trace::DriverEvent::Kind::Bounds) != nullptr && instant.moment().op == op) {
            return moment;
        }
    }
    return -1;
}

/// Where a task of the action first fails, or it first finds data lost.
int failureMoment(const trace::Replay &replay, const Place &place, int op) {
    using Kind = trace::Moment::Kind;
    const auto found = std::ranges::find_if(replay.moments(), [&](const trace::Moment &moment) {
        return (moment.kind == Kind::Retry || moment.kind == Kind::Loss) &&
               replay.trace().jobs[moment.job].op == op;
    });
    if (found == replay.moments().end()) {
        refuse(place.name.span, "nothing fails in " + place.name.text, "@break makes something fail.");
    }
    return static_cast<int>(found - replay.moments().begin());
}

/// Where the action's query stands as written, after the first use of a rule, or as it will run.
int planMoment(const trace::Replay &replay, const Word &part, int query) {
    const trace::Replay::Extent extent = replay.planExtent(query);
    const std::vector<trace::QueryPlan::Tree> &trees = replay.trace().queries[query].logical;
    Vocabulary<int> moments{{"written", extent.first}};
    for (int tree = 1; tree < std::ssize(trees); ++tree) {
        moments.emplace_back(trees[tree].rule, extent.first + tree);
    }
    moments.emplace_back("planned", extent.last);
    return lookUp(part, "step of the plan", moments);
}

/// The first moment at which tasks take the step that the place names, or -1.
int stepMoment(const trace::Replay &replay, const Place &place, int op) {
    using enum trace::Step::Role;
    using Part = std::optional<trace::Step::Role>;
    static const Vocabulary<Part> parts{{"prepared", Prepare}, {"combined", Combine}, {"received", Receive},
                                        {"merged", Merge},     {"sampled", Sample},   {"bounds", {}},
                                        {"sorted", Sort},      {"cached", ReadCache}, {"results", Result}};
    const trace::Trace &trace = replay.trace();
    const Part role = place.part.text.empty() ? Part() : lookUp(place.part, "step", parts);
    if (place.part.text == "bounds") {
        return boundsMoment(replay, op);
    }
    const int within = place.within.text.empty() ? -1 : operatorNamed(trace, place.within);
    const auto found = std::ranges::find_if(replay.moments(), [&](const trace::Moment &moment) {
        if (moment.kind != trace::Moment::Kind::Step || moment.op != op ||
            (within >= 0 && trace.jobs[moment.job].op != within)) {
            return false;
        }
        const trace::Step &step = trace.stages[moment.stage].steps[moment.step];
        if (role) {
            return step.role == *role;
        }
        return place.relation == Place::Relation::Before || step.yieldsOperator ||
               trace.operators[op].kind == trace::Operator::Kind::Action;
    });
    return found == replay.moments().end() ? -1 : static_cast<int>(found - replay.moments().begin());
}

int requiredStep(const trace::Replay &replay, const Place &place, int op) {
    const int moment = stepMoment(replay, place, op);
    if (moment < 0) {
        const std::string jobs = place.within.text.empty() ? "no job" : "no job of " + place.within.text;
        refuse(place.name.span,
               place.part.text.empty()
                   ? fmt::format("{} computes {}", jobs, place.name.text)
                   : fmt::format("{} has a step '{}' for {}", jobs, place.part.text, place.name.text),
               fmt::format("'at {}' stops where the driver makes the call.", place.name.text));
    }
    return moment;
}

} // namespace

int operatorNamed(const trace::Trace &trace, const Word &name) {
    std::set<std::string> known;
    std::map<std::uint32_t, Span> statements;
    for (const trace::DriverEvent &event : trace.driver) {
        if (event.kind != trace::DriverEvent::Kind::Statement) {
            continue;
        }
        if (const std::string_view variable = assignedName(trace.source.text(event.span));
            !variable.empty()) {
            known.emplace(variable);
            if (variable == name.text) {
                statements[event.span.begin] = event.span;
            }
        }
    }
    if (const int op = statements.empty() ? -1 : lastCallWithin(trace, nearest(statements, name.span));
        op >= 0) {
        return op;
    }
    std::map<std::uint32_t, int> calls;
    for (int op = 0; op < std::ssize(trace.operators); ++op) {
        known.insert(trace.operators[op].name);
        if (trace.operators[op].name == name.text) {
            calls.try_emplace(trace.operators[op].span.begin, op);
        }
    }
    if (!calls.empty()) {
        return nearest(calls, name.span);
    }
    if (!statements.empty()) {
        refuse(name.span, fmt::format("no Spark call sets '{}'", name.text),
               "To show an ordinary value, print it and write {printed} under that line.");
    }
    refuseUnknown(name, "variable or call", std::vector(known.begin(), known.end()));
}

std::optional<trace::Position> afterAction(const trace::Replay &replay, int op) {
    using Kind = trace::DriverEvent::Kind;
    const auto eventAt = [&](int moment, Kind kind) {
        return trace::Instant(replay, {.moment = moment}).event(kind);
    };
    for (int moment = std::max(replay.creation(op), 0); moment <= replay.end().moment; ++moment) {
        if (const trace::DriverEvent *event = eventAt(moment, Kind::Returned);
            event != nullptr && event->id == op) {
            const trace::DriverEvent *print = eventAt(moment + 1, Kind::Printed);
            return trace::Position{.moment = print != nullptr ? moment + 1 : moment};
        }
    }
    return std::nullopt;
}

trace::Position locate(const trace::Replay &replay, const Place &place) {
    using enum Place::Relation;
    if (place.relation == Start || place.relation == End) {
        return place.relation == Start ? trace::Position{} : replay.end();
    }
    const int op = operatorNamed(replay.trace(), place.name);
    const bool isWholeAction =
        replay.trace().operators[op].kind == trace::Operator::Kind::Action && place.part.text.empty();
    if (place.relation == At) {
        return {.moment = std::max(replay.creation(op), 0)};
    }
    const std::vector<trace::QueryPlan> &queries = replay.trace().queries;
    const auto query =
        static_cast<int>(std::ranges::find(queries, op, &trace::QueryPlan::op) - queries.begin());
    const bool isPlanned = query < std::ssize(queries) && replay.planExtent(query).first >= 0;
    if (isWholeAction && place.relation == After) {
        return afterAction(replay, op).value_or(replay.end());
    }
    int moment = 0;
    if (isWholeAction) {
        moment = isPlanned ? replay.planExtent(query).first : replay.creation(op);
    } else if (place.part.text == "failure") {
        moment = failureMoment(replay, place, op);
    } else if (isPlanned && !place.part.text.empty() && place.part.text != "results") {
        moment = planMoment(replay, place.part, query);
    } else {
        moment = requiredStep(replay, place, op);
    }
    return {.moment = std::max(0, place.relation == Before ? moment - 1 : moment)};
}

trace::Fault faultFor(const trace::Replay &replay, const Breakage &breakage) {
    const trace::Trace &trace = replay.trace();
    const int op = operatorNamed(trace, breakage.place.name);
    const trace::Moment &moment = replay.moments()[requiredStep(replay, breakage.place, op)];
    const trace::Stage &stage = trace.stages[moment.stage];
    trace::Fault fault{.kind = breakage.kind, .job = moment.job, .sparkStage = stage.sparkId};
    int partitions = stage.partitions;
    if (fault.kind == trace::Fault::Kind::LoseCache) {
        fault.target = op;
        partitions = trace.operators[op].partitions;
    } else if (fault.kind == trace::Fault::Kind::LoseShuffleOutput) {
        fault.target = stage.steps[moment.step].shuffle;
        partitions = trace.shuffles[fault.target].mapPartitions;
    }
    fault.partition = partitionNumber(breakage.partition, partitions);
    return fault;
}

} // namespace stagelight::teaching
