#include "engine/sql/execution/AggregatePipe.h"

#include "engine/sql/execution/Groups.h"
#include "engine/sql/execution/RowOrder.h"
#include "engine/sql/plan/ExprTrees.h"

#include <algorithm>

namespace stagelight::sql {
namespace {

/// The groups of one partition, with the states of their calls side by side.
class GroupStates {
public:
    GroupStates(Work &work, const AggregateRound &round, std::size_t width)
        : work(work), round(round), inputs(inputsOf(round)), evaluators(work, inputs, width),
          groups(round.keys) {
        for (const AggregateRound::Call &each : round.calls) {
            sites.push_back(siteFor(*each.call, capturesOf(work), work.partition));
            offsets.push_back(offsets.back() + aggregationOf(sites.size() - 1).stateOf(*each.call).size());
        }
        isBesideKey = offsets.back() == 1 && !round.keys.empty();
        result.records.fields.resize(round.keys.size());
        if (round.keys.empty()) {
            addGroup({}, 0);
        }
    }

    void add(Batch &batch) {
        Operands operands = evaluators.evaluate(work, batch);
        const std::span<const std::uint32_t> numbers = groups.add(operands, batch.size());
        for (std::size_t row = 0; count < groups.size(); ++row) {
            if (numbers[row] == count) {
                addGroup(operands, row);
            }
        }
        for (std::size_t row = 0; row < batch.origins.size(); ++row) {
            noteOrigins(numbers[row], batch.origins[row]);
        }
        targets.resize(numbers.size());
        for (std::size_t row = 0; row < numbers.size(); ++row) {
            targets[row] = stateOf(numbers[row]);
        }
        operands = operands.subspan(round.keys.size());
        for (std::size_t index = 0; index < round.calls.size(); ++index) {
            const AggregateRound::Call &each = round.calls[index];
            work.runtime.at = each.call->span;
            (each.merges ? aggregationOf(index).merge : aggregationOf(index).update)(
                sites[index], targets, offsets[index], operands.first(each.inputs.size()));
            operands = operands.subspan(each.inputs.size());
        }
    }

    Batch finish() && {
        for (std::size_t index = 0; index < round.calls.size(); ++index) {
            const bool finishes = round.calls[index].finishes;
            for (std::size_t part = offsets[index];
                 part < (finishes ? offsets[index] + 1 : offsets[index + 1]); ++part) {
                std::vector<Value> &column = result.records.fields.emplace_back().values;
                column.reserve(count);
                for (std::size_t group = 0; group < count; ++group) {
                    Value &state = stateOf(group)[part];
                    column.push_back(finishes ? aggregationOf(index).finish(sites[index], &state)
                                              : std::move(state));
                }
            }
        }
        padRows(result.records, count);
        // Past this many groups, Spark gives up holding objects in a hash table and sorts.
        constexpr std::size_t mostObjectGroups = 128;
        using Method = AggregateRound::Method;
        if (round.method == Method::TwoLevelHash) {
            putNullKeysLate();
        }
        const bool sorts =
            round.method == Method::Sort || (round.method == Method::ObjectHash && count >= mostObjectGroups);
        return sorts ? result.extract(RowOrder(round.keys).arrange(operandsOf(result.records), count))
                     : std::move(result);
    }

private:
    static Exprs inputsOf(const AggregateRound &round) {
        Exprs all = round.keys;
        for (const AggregateRound::Call &each : round.calls) {
            all = joinedLists(std::move(all), each.inputs);
        }
        return all;
    }

    const Aggregation &aggregationOf(std::size_t index) const {
        return *round.calls[index].call->function->aggregation;
    }

    Value *stateOf(std::size_t group) {
        return isBesideKey ? &groups.slotOf(group) : states.data() + group * offsets.back();
    }

    void addGroup(Operands keys, std::size_t row) {
        for (std::size_t key = 0; key < round.keys.size(); ++key) {
            result.records.fields[key].values.push_back(keys[key][row]);
        }
        states.resize(states.size() + (isBesideKey ? 0 : offsets.back()));
        std::fill_n(stateOf(count), offsets.back(), Value::none());
        for (std::size_t index = 0; index < round.calls.size(); ++index) {
            if (const auto start = aggregationOf(index).start) {
                start(stateOf(count) + offsets[index]);
            }
        }
        ++count;
    }

    void putNullKeysLate() {
        constexpr std::size_t firstLevelSize = 1 << 16;
        const std::span keys = std::span(result.records.fields).first(round.keys.size());
        std::vector<std::uint32_t> order;
        std::vector<std::uint32_t> later;
        for (std::uint32_t group = 0; group < count && (order.size() < firstLevelSize || !later.empty());
             ++group) {
            const bool hasNull =
                std::ranges::any_of(keys, [&](const Column &key) { return key.values[group].isNone(); });
            (hasNull || order.size() == firstLevelSize ? later : order).push_back(group);
        }
        if (!later.empty()) {
            order.insert(order.end(), later.begin(), later.end());
            result = result.extract(order);
        }
    }

    void noteOrigins(std::size_t group, const Origins &more) {
        if (group < result.origins.size()) {
            result.origins[group].insert(result.origins[group].end(), more.begin(), more.end());
        } else {
            result.setOrigins(group, more);
        }
    }

    Work &work;
    const AggregateRound &round;
    const Exprs inputs;
    Evaluators evaluators;
    Groups groups;
    std::vector<Site> sites;
    std::vector<std::size_t> offsets{0}; ///< Of each call's state, and then the width of them all.
    std::vector<Value> states;
    bool isBesideKey = false; ///< A lone state is kept in the table of keys instead.
    std::vector<Value *> targets;
    std::size_t count = 0;
    Batch result;
};

} // namespace

Pipe rowPipes::aggregate(AggregateRound bound, std::size_t width) {
    return pipes::whole([round = std::move(bound), width](Work &work, Stream &input) {
        GroupStates states(work, round, width);
        work.drain(input, [&](Batch &batch) { states.add(batch); });
        return std::move(states).finish();
    });
}

} // namespace stagelight::sql
