#include "engine/sql/Context.h"
#include "engine/sql/execution/JoinRdd.h"
#include "engine/sql/functions/Typing.h"
#include "engine/sql/optimizer/Estimates.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/planner/Assembler.h"
#include "engine/sql/planner/Planner.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::sql {
namespace {

Value zeroOf(const DataType &type) {
    if (type.is(DataType::Struct)) {
        std::vector<Value> fields;
        std::ranges::transform(type.fields(), std::back_inserter(fields), zeroOf, &Field::type);
        return Tuple::of(fields);
    }
    switch (type.kind) {
    case DataType::Boolean: return Value::boolean(false);
    case DataType::Float: return Value::float32(0);
    case DataType::Double: return Value::real(0);
    case DataType::String: return Value::string("");
    case DataType::Array: return makeList();
    default: return Value::integer(0);
    }
}

/// A key whose nulls match each other becomes two that are never null.
Exprs nullFreeKeys(const JoinKeys &split, std::size_t side) {
    Exprs keys;
    for (std::size_t index = 0; index < split.matchesNulls.size(); ++index) {
        const ExprPtr &key = split.keys.at(side)[index];
        if (!split.matchesNulls[index] || !key->type.is(DataType::Null)) {
            keys.push_back(split.matchesNulls[index]
                               ? applied("coalesce", {key, literal(zeroOf(key->type), key->type)})
                               : key);
        }
        if (split.matchesNulls[index]) {
            keys.push_back(applied("isnull", {key}));
        }
    }
    return keys;
}

/// The side that every task gets whole, if any. A side whose unmatched rows are kept cannot be.
std::optional<std::size_t> broadcastSide(const Plan &join, bool hasKeys, std::int64_t threshold) {
    const std::array sizes{sizeInBytes(*join.child()), sizeInBytes(*join.children[1])};
    const std::array canHold{isInnerJoin(join.joinType) || join.joinType == JoinType::Right,
                             !keepsUnmatchedRight(join.joinType)};
    const auto among = [&](bool left, bool right) -> std::optional<std::size_t> {
        left &= canHold[0];
        right &= canHold[1];
        return !left && !right ? std::nullopt
                               : std::optional(right && (!left || sizes[1] <= sizes[0]) ? 1 : 0);
    };
    if (const auto hinted = among(join.hints[0] == JoinHint::Broadcast, join.hints[1] == JoinHint::Broadcast);
        hinted || join.isNullAware) {
        return hinted.value_or(1);
    }
    if (hasKeys && (join.hints[0] == JoinHint::Merge || join.hints[1] == JoinHint::Merge)) {
        return std::nullopt;
    }
    const auto limit = static_cast<double>(threshold);
    const auto small = among(sizes[0] <= limit, sizes[1] <= limit);
    return small || hasKeys || isInnerJoin(join.joinType) ? small : among(true, true).value_or(1);
}

RddPtr buildJoin(Assembly &at, JoinMethod method, bool broadcasts) {
    const std::size_t held = method.holdsLeft ? 0 : 1;
    const auto bindSide = [&](JoinMethod::Side &side, std::size_t index) {
        side = {at.bind(side.keys, at.step.children[index]->output), at.step.children[index]->output.size()};
    };
    bindSide(method.held, held);
    bindSide(method.streamed, 1 - held);
    method.conditions =
        at.bind(method.conditions, joinedLists(at.step.child()->output, at.step.children[1]->output));
    return at.add(broadcasts ? std::make_shared<JoinRdd>(method, at.inputs[1 - held], at.broadcast(held))
                             : std::make_shared<JoinRdd>(method, at.inputs[1 - held], at.inputs[held]));
}

Partitioning joinedPartitioning(const JoinMethod &method, const std::array<PhysicalPtr, 2> &sides,
                                bool broadcasts) {
    Partitioning result = sides.at(method.holdsLeft ? 1 : 0)->partitioning;
    if (broadcasts) {
        return result;
    }
    if (isInnerJoin(method.type)) {
        std::ranges::copy(sides[1]->partitioning.keys, std::back_inserter(result.keys));
    }
    return method.search == JoinMethod::Search::Loop || method.type == JoinType::Full ? Partitioning()
                                                                                      : result;
}

} // namespace

void Planner::alignSides(std::array<PhysicalPtr, 2> &sides, std::array<Exprs, 2> &keys) const {
    using Placing = Partitioning::Kind;
    if (sides[0]->partitioning.kind == Placing::Single && sides[1]->partitioning.kind == Placing::Single) {
        return;
    }
    for (std::size_t side = 2; side-- > 0;) {
        for (const Exprs &list : sides.at(side)->partitioning.keys) {
            const Exprs own = keys.at(side);
            if (std::ranges::is_permutation(
                    list, own,
                    [](const ExprPtr &left, const ExprPtr &right) { return same(*left, *right); }) &&
                withoutRepeats(own).size() == own.size()) {
                keys = {mapped(list, [&](const ExprPtr &key) { return keys[0][indexOf(own, *key)]; }),
                        mapped(list, [&](const ExprPtr &key) { return keys[1][indexOf(own, *key)]; })};
            }
        }
    }
    // How many partitions a side has if it is already placed by its keys, else 0.
    const auto placed = [&](std::size_t side) {
        const Partitioning &own = sides.at(side)->partitioning;
        return own.kind == Placing::Hash &&
                       std::ranges::any_of(own.keys,
                                           [&](const Exprs &list) { return sameLists(list, keys.at(side)); })
                   ? own.count
                   : 0;
    };
    // Spark would rather redo a shuffle than add one.
    const auto settled = [&](std::size_t side) {
        return sides.at(side)->name == "Exchange" ? 0 : placed(side);
    };
    const auto orUsual = [&](std::size_t side) {
        return placed(side) > 0 ? placed(side) : context.shufflePartitions();
    };
    const int count =
        settled(0) + settled(1) > 0 ? std::max(settled(0), settled(1)) : std::max(orUsual(0), orUsual(1));
    for (std::size_t side = 0; side < 2; ++side) {
        PhysicalPtr &input = sides.at(side);
        if (placed(side) != count) {
            input = exchange(input->name == "Exchange" ? input->child() : input,
                             {Placing::Hash, count, {keys.at(side)}});
        }
    }
}

PhysicalPtr Planner::planJoin(const Plan &node) const {
    using Search = JoinMethod::Search;
    const JoinKeys split(node);
    std::array keys{nullFreeKeys(split, 0), nullFreeKeys(split, 1)};
    std::array sides{plan(node.child()), plan(node.children[1])};
    const bool hasKeys = !keys[0].empty();
    const std::optional<std::size_t> broadcast = broadcastSide(node, hasKeys, context.broadcastThreshold());
    const std::size_t held = broadcast.value_or(node.joinType == JoinType::Right ? 0 : 1);
    JoinMethod method{.type = node.joinType,
                      .search = !hasKeys    ? Search::Loop
                                : broadcast ? Search::Hash
                                            : Search::Merge,
                      .holdsLeft = held == 0,
                      .isNullAware = node.isNullAware,
                      .conditions = split.others.empty() ? Exprs() : Exprs{conjunction(split.others)}};
    if (broadcast) {
        PhysicalPlan sending = above(sides.at(held), "BroadcastExchange", node.span);
        sending.label.clear();
        // Spark sends a table hashed by its keys, so other keys need another.
        sending.expressions = keys.at(held);
        sides.at(held) = finish(std::move(sending));
        // Only one task can know which held rows nothing has matched.
        sides[0] = node.joinType == JoinType::Full ? clustered(sides[0], {}) : sides[0];
    } else if (hasKeys) {
        alignSides(sides, keys);
        sides = {sorted(sides[0], keys[0]), sorted(sides[1], keys[1])};
    }
    method.held.keys = keys.at(held);
    method.streamed.keys = keys.at(1 - held);
    const std::string name = hasKeys     ? (broadcast ? "BroadcastHashJoin" : "SortMergeJoin")
                             : broadcast ? "BroadcastNestedLoopJoin"
                                         : "CartesianProduct";
    const std::string kind = fmt::format("{}{}", nameOf(node.joinType),
                                         !broadcast  ? ""
                                         : held == 0 ? ", BuildLeft"
                                                     : ", BuildRight");
    return finish(
        {.name = name,
         .label = name,
         .detail = (hasKeys ? fmt::format("[{}], [{}], ", planText(keys[0]), planText(keys[1])) : "") + kind +
                   (method.conditions.empty() ? "" : ", " + planText(method.conditions)),
         .span = node.span,
         .children = {sides[0], sides[1]},
         .output = node.output,
         .partitioning = joinedPartitioning(method, sides, broadcast.has_value()),
         .expressions = joinedLists(joinedLists(keys[0], keys[1]), method.conditions),
         .setting = fmt::format("{} {} {}", kind, keys[0].size(), node.isNullAware),
         .build = [method, broadcasts = broadcast.has_value()](
                      Assembly &at) { return buildJoin(at, method, broadcasts); },
         .shown = {.mode = std::string(nameOf(node.joinType)) + (node.isNullAware ? " null-aware" : ""),
                   .keys = keys,
                   .calls = method.conditions}});
}

} // namespace stagelight::sql
