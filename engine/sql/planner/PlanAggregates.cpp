#include "engine/sql/execution/AggregatePipe.h"
#include "engine/sql/execution/RowPipes.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/planner/Assembler.h"
#include "engine/sql/planner/Planner.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::sql {
namespace {

using RoundCall = AggregateRound::Call;

AggregateRound::Method methodFor(const Exprs &keys, const std::vector<RoundCall> &calls) {
    const bool isPartial = std::ranges::none_of(calls, &RoundCall::finishes);
    const bool isFlat = std::ranges::none_of(keys, [](const ExprPtr &key) { return key->type.isNested(); });
    AggregateRound::Method method =
        isPartial && isFlat ? AggregateRound::Method::TwoLevelHash : AggregateRound::Method::Hash;
    for (const RoundCall &each : calls) {
        const Aggregation &how = *each.call->function->aggregation;
        if (how.holdsObjects) {
            return AggregateRound::Method::ObjectHash;
        }
        // Spark's hash table holds only states of a fixed size.
        if (std::ranges::any_of(how.stateOf(*each.call), [](const Field &part) {
                return part.type.is(DataType::String) || part.type.isNested();
            })) {
            method = AggregateRound::Method::Sort;
        }
    }
    return method;
}

/// "count" if that is all it does.
std::string subjectOf(const std::vector<RoundCall> &calls) {
    if (calls.empty()) {
        return "distinct";
    }
    const Expr &call = *calls.front().call;
    const std::string_view name = call.function->firstName();
    return std::string(calls.size() > 1 ? "aggregate" : name.substr(name.find('.') + 1));
}

RddPtr buildRound(Assembly &at, AggregateRound round, const Exprs &columns,
                  const std::optional<Exprs> &items) {
    // Binding looks through all the columns, so a wide table's calls are bound together.
    Exprs all = round.keys;
    for (const RoundCall &each : round.calls) {
        // The function sees only the types of its arguments, and those that are constants.
        all.push_back(withChildren(each.call, mapped(each.call->children, [](const ExprPtr &argument) {
                                       return isConstant(*argument) ? argument : nullLiteral(argument->type);
                                   })));
        all = joinedLists(std::move(all), each.inputs);
    }
    const Exprs bound = at.bind(all);
    auto takeBound = [next = bound.begin()]() mutable { return *next++; };
    std::ranges::generate(round.keys, std::ref(takeBound));
    for (RoundCall &each : round.calls) {
        each.call = takeBound();
        std::ranges::generate(each.inputs, std::ref(takeBound));
    }
    const Role role = at.step.child()->name == "Exchange" ? Role::Merge
                      : items                             ? Role::Transform
                                                          : Role::Combine;
    const Pipe grouping = rowPipes::aggregate(std::move(round), at.width());
    return at.pipe(
        items ? rowPipes::chain(grouping, rowPipes::project(at.bind(*items, columns), columns.size()))
              : grouping,
        role);
}

/// The rounds of one aggregate, each of which reads the keys and states of the one before.
struct Rounds {
    /// Gives the step of the next round. Only the last has `items`, which are over the keys and calls as they
    /// were written.
    PhysicalPlan next(PhysicalPlan step, const Plan *last = nullptr) {
        for (RoundCall &each : calls) {
            each.finishes = last != nullptr;
        }
        const AggregateRound round{keys, calls, methodFor(keys, calls)};
        const Exprs namedKeys = mapped(keys, asNamed);
        Exprs written;
        step.shown = {.mode = last ? "final" : "partial",
                      .keys = {keys},
                      .results = last ? last->expressions : Exprs()};
        step.expressions = keys;
        step.output = keys = mapped(namedKeys, columnFor);
        step.partitioning = step.partitioning.through(namedKeys);
        for (RoundCall &each : calls) {
            written.push_back(each.call);
            step.expressions =
                joinedLists(joinedLists(std::move(step.expressions), {each.call}), each.inputs);
            step.setting += each.merges ? "merge " : "update ";
            each.inputs = newColumns(last ? Schema{{each.call->name, each.call->type, each.call->nullable}}
                                          : each.call->function->aggregation->stateOf(*each.call));
            each.merges = true;
            step.output = joinedLists(std::move(step.output), each.inputs);
        }
        step.name = std::array{"HashAggregate", "HashAggregate", "ObjectHashAggregate", "SortAggregate"}.at(
            static_cast<std::size_t>(round.method));
        step.label = (last ? "final " : "partial ") + subjectOf(calls);
        step.detail = fmt::format("{}, keys=[{}], functions=[{}]", last ? "final" : "partial",
                                  planText(round.keys), planText(written));
        step.shown.calls = written;
        const Exprs columns = step.output;
        std::optional<Exprs> items;
        if (last) {
            items = results(*last, written);
            step.setting += planText(*items);
            step.expressions = joinedLists(step.expressions, last->expressions);
            step.partitioning = step.partitioning.through(*items);
            step.output = last->output;
        }
        step.build = [round, columns, items](Assembly &at) { return buildRound(at, round, columns, items); };
        return step;
    }

    Exprs results(const Plan &node, const Exprs &written) const {
        return mapped(node.expressions, [&](const ExprPtr &item) {
            const ExprPtr value = rewriteDown(withoutAlias(item), [&](const ExprPtr &part) -> ExprPtr {
                const int key = indexOf(node.keys, *part);
                return isAggregateCall(*part) ? calls[indexOf(written, *part)].inputs.front()
                       : key >= 0             ? keys[key]
                                              : nullptr;
            });
            return named(value, item->name, item->id);
        });
    }

    Exprs keys;
    std::vector<RoundCall> calls;
};

} // namespace

/// DISTINCT takes two more rounds first, which group by its arguments too.
PhysicalPtr Planner::planAggregate(const Plan &node) const {
    const Exprs calls = aggregateCalls(node.expressions);
    const Exprs distinct = selected(calls, &Expr::distinct);
    const Exprs distinctValues = distinct.empty() ? Exprs() : distinctArguments(*distinct.front());
    Rounds rounds{joinedLists(node.keys, distinctValues)};
    for (const ExprPtr &call : selected(calls, std::not_fn(&Expr::distinct))) {
        rounds.calls.push_back({call, call->children});
    }
    PhysicalPtr step = plan(node.child(), references(expressionsOf(node)));
    const auto addRound = [&](bool shuffles, const Plan *last) {
        step =
            finish(rounds.next(above(shuffles ? clustered(step, rounds.keys) : step, "", node.span), last));
    };
    addRound(false, nullptr);
    if (!distinct.empty()) {
        addRound(true, nullptr);
        for (const ExprPtr &call : distinct) {
            rounds.calls.push_back({call, mapped(call->children, [&](const ExprPtr &argument) {
                                        const int index = indexOf(distinctValues, *argument);
                                        return index < 0 ? nullptr : rounds.keys[node.keys.size() + index];
                                    })});
        }
        rounds.keys.resize(node.keys.size());
        addRound(false, nullptr);
    }
    addRound(true, &node);
    return step;
}

} // namespace stagelight::sql
