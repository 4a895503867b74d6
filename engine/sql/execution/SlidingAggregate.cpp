#include "engine/sql/execution/SlidingAggregate.h"

#include "engine/eval/Runtime.h"
#include "engine/sql/plan/ExprTrees.h"

#include <algorithm>

namespace stagelight::sql {

SlidingAggregate::SlidingAggregate(const ExprPtr &call, Site site)
    : how(*call->function->aggregation), site(std::move(site)),
      isDivisible(how.merge && !how.holdsObjects && !mindsOrder(call)), tail(how.stateOf(*call).size()) {}

void SlidingAggregate::restart() {
    first = middle = last = 0;
    clear(tail.data());
    latest = {};
}

Value SlidingAggregate::over(Operands arguments, std::int64_t start, std::int64_t end) {
    if (start == first && end == last && latest.isBound()) {
        return latest;
    }
    Runtime::current().step();
    if (start != first) {
        moveStart(arguments, start, end);
    }
    addRows(tail.data(), arguments, std::exchange(last, end), end);
    if (first == middle) {
        return latest = how.finish(site, tail.data());
    }
    merged.assign(suffixFrom(first), suffixFrom(first) + tail.size());
    addState(merged.data(), tail.data());
    return latest = how.finish(site, merged.data());
}

void SlidingAggregate::moveStart(Operands arguments, std::int64_t start, std::int64_t end) {
    constexpr std::int64_t quickToAddAgain = 32;
    first = start;
    if (start <= middle) {
        return;
    }
    last = middle = isDivisible && end - start > quickToAddAgain ? end : start;
    clear(tail.data());
    suffixes.resize((middle - start) * tail.size());
    for (std::int64_t row = middle - 1; row >= start; --row) {
        std::copy_n(row + 1 < middle ? suffixFrom(row + 1) : tail.data(), tail.size(), suffixFrom(row));
        addRows(suffixFrom(row), arguments, row, row + 1);
    }
}

void SlidingAggregate::clear(Value *state) const {
    std::fill_n(state, tail.size(), Value::none());
    if (how.start) {
        how.start(state);
    }
}

void SlidingAggregate::addRows(Value *state, Operands arguments, std::int64_t start, std::int64_t end) {
    inputs.clear();
    for (const Operand &argument : arguments) {
        inputs.push_back({argument.values + start});
    }
    targets.assign(end - start, state);
    how.update(site, targets, 0, inputs);
}

void SlidingAggregate::addState(Value *state, const Value *other) {
    inputs.clear();
    for (const Value &part : std::span(other, tail.size())) {
        inputs.push_back({&part});
    }
    how.merge(site, std::array{state}, 0, inputs);
}

} // namespace stagelight::sql
