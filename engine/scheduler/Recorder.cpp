#include "engine/scheduler/Recorder.h"

#include "engine/value/Text.h"

#include <algorithm>

namespace stagelight {

void Recorder::emit(trace::Update update) {
    const std::scoped_lock lock(mutex);
    sink(std::move(update));
}

trace::Microseconds Recorder::now() const {
    return std::chrono::duration_cast<std::chrono::microseconds>(std::chrono::steady_clock::now() - start)
        .count();
}

void Recorder::notice(const std::string &topic, Span span, std::string message) {
    const std::scoped_lock lock(mutex);
    if (noticed.insert(topic).second) {
        sink(Diagnostic{.kind = Diagnostic::Kind::Notice, .span = span, .message = std::move(message)});
    }
}

void Recorder::driverEvent(trace::DriverEvent event) {
    // The event log marks what is cached.
    if (detail == Detail::Records || event.kind == trace::DriverEvent::Kind::Cached) {
        emit(std::move(event));
    }
}

void Recorder::statementBegan(Span span) {
    int &runs = statementRuns[span.begin];
    runs = std::min(runs, keptRunsOfStatement) + 1;
    if (runs <= keptRunsOfStatement) {
        driverEvent({.kind = trace::DriverEvent::Kind::Statement, .span = span});
    }
}

bool Recorder::showsStatement(Span span) const {
    const auto runs = statementRuns.find(span.begin);
    return runs == statementRuns.end() || runs->second <= keptRunsOfStatement;
}

void Recorder::printed(Span span, std::string_view text) {
    constexpr std::int64_t costOfEvent = 32;
    if (detail != Detail::Records || outputLeft <= 0) {
        return;
    }
    const std::string_view kept = text.substr(0, outputLeft);
    driverEvent({.kind = trace::DriverEvent::Kind::Printed, .span = span, .text = repairUtf8(kept)});
    outputLeft -= std::ssize(text) + costOfEvent;
    if (outputLeft <= 0) {
        notice("long output", span,
               "The output is too long to show past here. `stagelight run` in a terminal prints all of it.");
    }
}

void Recorder::inputRead(const std::string &path) {
    if (detail >= Detail::Lineage && inputs.insert(path).second) {
        emit(trace::InputRead{path});
    }
}

void Recorder::putOperator(int id) {
    if (detail >= Detail::Lineage) {
        emit(trace::Put<trace::Operator>{id, operators[id]});
    }
}

bool Recorder::hasSwappedPairs(int op) const {
    // Past a few calls, what became of the pairs is anyone's guess.
    constexpr int furthest = 16;
    bool isSwapped = false;
    for (int walked = 0; walked < furthest; ++walked) {
        const trace::Operator &made = operators[op];
        isSwapped ^= made.swapsPairs;
        if (made.inputs.size() != 1 || (made.inputs.front().wide && !made.name.starts_with("sortBy"))) {
            break;
        }
        op = made.inputs.front().op;
    }
    return isSwapped;
}

std::size_t Recorder::recordQuota(std::size_t taskCount, std::size_t steps, std::int64_t inputRecords) const {
    // An input too large to keep whole gets only enough to fill the views, so that tracing it costs little.
    constexpr std::int64_t largeInput = 20'000;
    const std::size_t most = inputRecords > largeInput ? 200 : 10'000;
    // No stage may take more than a share of what is left, since later ones need some too.
    const std::size_t share = recordsLeft / (4 * std::max<std::size_t>(1, taskCount * steps));
    return detail == Detail::Records ? std::min(most, share) : 0;
}

} // namespace stagelight
