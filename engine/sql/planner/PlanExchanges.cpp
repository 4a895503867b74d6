#include "engine/operations/Actions.h"
#include "engine/operations/Layouts.h"
#include "engine/operations/Shuffles.h"
#include "engine/operations/Sorts.h"
#include "engine/rdd/Collections.h"
#include "engine/sql/Context.h"
#include "engine/sql/execution/RowOrder.h"
#include "engine/sql/execution/RowPipes.h"
#include "engine/sql/execution/SortPipes.h"
#include "engine/sql/execution/WindowPipe.h"
#include "engine/sql/functions/Arithmetic.h"
#include "engine/sql/functions/Typing.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/planner/Assembler.h"
#include "engine/sql/planner/Planner.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::sql {
namespace {

using Placing = Partitioning::Kind;

/// The positions of rows of keys in order.
std::vector<std::uint32_t> arrangeKeyRows(const RowOrder &order, std::vector<Value> rows) {
    Column keys{.values = std::move(rows)};
    splitRows(keys, order.orders.size());
    return order.arrange(operandsOf(keys), keys.size());
}

/// The trace has a sort's samples and bounds ascending, whichever way it goes.
void recordRanges(const Operation &op, operations::KeySample sample, std::vector<std::size_t> bounds,
                  const Exprs &orders) {
    const Expr &first = *orders.front();
    const auto look = rowLook(schemaOf(orders));
    for (Value &keys : sample.records) {
        keys = makeTuple(look(keys), Value::none());
    }
    if (!first.ascending) {
        std::ranges::reverse(sample.records);
        std::ranges::reverse(bounds);
        std::ranges::transform(bounds, bounds.begin(),
                               [&](std::size_t place) { return sample.records.size() - 1 - place; });
    }
    operations::recordSort(op, sample, bounds, !first.ascending);
}

/// Runs a job that samples the keys.
std::vector<Value> chooseRangeBounds(Assembly &at, const Exprs &orders, int partitions) {
    constexpr double samplesPerPartition = 100;
    operations::KeySample sample;
    if (partitions > 1 && at.inputs.front()->partitionCount() > 0) {
        const RddPtr keys = at.pipe(rowPipes::project(orders, at.width()), std::nullopt);
        keys->shownAs = rowLook(schemaOf(orders));
        sample = operations::sampleAsJvm(at.op, keys, samplesPerPartition * partitions, nullptr);
    }
    const RowOrder order(orders);
    sample.rearrange(arrangeKeyRows(order, sample.records));
    Column columns{.values = sample.records};
    splitRows(columns, orders.size());
    const std::vector<std::size_t> places = operations::weightedBounds(
        sample, partitions, [&, keys = operandsOf(columns)](std::size_t left, std::size_t right) {
            return order.compare(keys, left, keys, right) < 0;
        });
    recordRanges(at.op, sample, places, orders);
    std::vector<Value> bounds;
    std::ranges::transform(places, std::back_inserter(bounds),
                           [&](std::size_t place) { return sample.records[place]; });
    return bounds;
}

RddPtr buildExchange(Assembly &at, Placing placing, int count) {
    const Exprs keys = at.bind(at.step.expressions);
    Pipe route = rowPipes::routeByHash(keys, count, at.width());
    Partitioner::Kind kind = Partitioner::Kind::Hash;
    if (placing == Placing::Range) {
        std::vector<Value> bounds = chooseRangeBounds(at, keys, count);
        count = static_cast<int>(bounds.size()) + 1;
        at.binder.captured.push_back(makeList(std::move(bounds)));
        route = rowPipes::routeByRange(keys, at.width());
        kind = Partitioner::Kind::Range;
    } else if (placing == Placing::Unknown) {
        route = rowPipes::routeInTurn(count, schemaOf(at.step.output));
        kind = Partitioner::Kind::RoundRobin;
    }
    RddPtr received = operations::receive(at.op, at.pipe(std::move(route), std::nullopt), kind, count,
                                          "ShuffledRowRDD", {});
    received->shownAs = received->parent().shownAs;
    return received;
}

std::string describePlacing(const Partitioning &wanted) {
    if (wanted.keys.empty()) {
        return wanted.kind == Placing::Single ? "SinglePartition"
                                              : fmt::format("RoundRobinPartitioning({})", wanted.count);
    }
    return fmt::format("{}partitioning({}, {})", wanted.kind == Placing::Hash ? "hash" : "range",
                       planText(wanted.keys.front()), wanted.count);
}

/// The driver merges the partitions' first rows, and projects those that are left.
std::vector<Value> gatherTop(Assembly &at, const Exprs &orders, const Exprs &items, std::size_t count) {
    const RddPtr &input = at.inputs.front();
    std::vector<Value> rows = input->partitionCount() > 0 ? at.op.runFlat(input) : std::vector<Value>();
    const RowOrder order(at.bind(orders));
    std::vector<std::uint32_t> first =
        arrangeKeyRows(order, evaluateRows(order.orders, at.binder, rows, at.width()));
    first.resize(std::min(first.size(), count));
    const Exprs bound = at.bind(items);
    return evaluateRows(bound, at.binder, Column{.values = std::move(rows)}.extract(first).values,
                        at.width());
}

} // namespace

PhysicalPtr Planner::exchange(const PhysicalPtr &child, Partitioning wanted, std::string label, Span span,
                              std::string reason) const {
    PhysicalPlan step = above(child, "Exchange", span, wanted.keys.empty() ? Exprs() : wanted.keys.front());
    step.label = std::move(label);
    step.detail = describePlacing(wanted);
    step.shown.mode = std::move(reason);
    step.setting = std::to_string(wanted.count);
    step.build = [placing = wanted.kind, count = wanted.count](Assembly &at) {
        return buildExchange(at, placing, count);
    };
    step.partitioning = std::move(wanted);
    return finish(std::move(step));
}

PhysicalPtr Planner::clustered(const PhysicalPtr &child, const Exprs &keys) const {
    if (child->partitioning.clusters(keys)) {
        return child;
    }
    return exchange(child, keys.empty() ? Partitioning{Placing::Single, 1}
                                        : Partitioning{Placing::Hash, context.shufflePartitions(), {keys}});
}

PhysicalPtr Planner::sorted(const PhysicalPtr &child, const Exprs &keys, std::string label, Span span) const {
    if (keys.empty()) {
        return child;
    }
    PhysicalPlan step = above(child, "Sort", span, mapped(keys, [](const ExprPtr &key) {
                                  return key->is(Expr::SortOrder) ? key : typedOrder(key, true);
                              }));
    step.label = std::move(label);
    step.build = [](Assembly &at) {
        return at.pipe(rowPipes::sort(at.bind(at.step.expressions), at.width()), Role::Sort);
    };
    return finish(std::move(step));
}

PhysicalPtr Planner::planSort(const Plan &node) const {
    PhysicalPtr child = plan(node.child());
    if (node.isGlobal && !child->partitioning.follows(node.keys)) {
        child = exchange(child, {Placing::Range, context.shufflePartitions(), {node.keys}});
    }
    PhysicalPlan step = *sorted(child, node.keys, "Sort", node.span);
    step.shown.mode = node.isGlobal ? "global" : "";
    return std::make_shared<const PhysicalPlan>(std::move(step));
}

PhysicalPtr Planner::planRepartition(const Plan &node) const {
    const PhysicalPtr child = plan(node.child());
    const auto count = static_cast<int>(node.count);
    Partitioning wanted{count == 1 ? Placing::Single : Placing::Unknown, count};
    if (node.is(Plan::Coalesce)) {
        PhysicalPlan step = above(child, "Coalesce", node.span);
        step.setting = step.detail = std::to_string(count);
        step.partitioning = wanted;
        step.build = [count](Assembly &at) {
            // One partition is promised, even of nothing.
            if (count == 1 && at.inputs.front()->partitionCount() == 0) {
                return at.add(std::make_shared<CollectionRdd>(std::span<const Value>(), 1, 1));
            }
            RddPtr rdd = operations::coalesce(at.op, at.inputs.front(), count);
            rdd->shownAs = rdd->parent().shownAs;
            return rdd;
        };
        return finish(std::move(step));
    }
    if (count > 1 && !node.keys.empty()) {
        wanted = {
            node.keys.front()->is(Expr::SortOrder) ? Placing::Range : Placing::Hash, count, {node.keys}};
    }
    return exchange(child, wanted, "repartition", node.span,
                    node.origin == Plan::Origin::DefaultCount ? "REPARTITION_BY_COL" : "REPARTITION_BY_NUM");
}

PhysicalPtr Planner::planLimit(const Plan &node, bool isForDriver) const {
    if (isForDriver && node.child()->is(Plan::Offset)) {
        // The driver fetches the skipped rows too, and drops them.
        const std::int64_t skipped = node.child()->count;
        Plan wider = node;
        wider.count = checkedSum(node.count, skipped);
        wider.children = node.child()->children;
        PhysicalPlan step = *planLimit(wider, true);
        step.shown.mode = std::to_string(skipped);
        step.gather = [gather = step.gather, skipped](Assembly &at) {
            std::vector<Value> rows = gather(at);
            rows.erase(rows.begin(), rows.begin() + std::min(skipped, std::ssize(rows)));
            return rows;
        };
        return std::make_shared<const PhysicalPlan>(std::move(step));
    }
    const Plan &beneath = node.child()->is(Plan::Project) ? *node.child()->child() : *node.child();
    if (node.is(Plan::Limit) && node.isGlobal && beneath.is(Plan::Sort) && beneath.isGlobal) {
        return planTop(node, beneath, isForDriver);
    }
    const auto cut = [&](const PhysicalPtr &child, std::string name, std::string label) {
        PhysicalPlan step = above(child, std::move(name), node.span);
        step.label = std::move(label);
        step.setting = step.detail = std::to_string(node.count);
        step.build = [pipe = node.is(Plan::Limit) ? pipes::take(node.count) : rowPipes::skip(node.count)](
                         Assembly &at) { return at.pipe(pipe); };
        return step;
    };
    const PhysicalPtr child = plan(node.child());
    if (node.is(Plan::Offset)) {
        return finish(cut(clustered(child, {}), "Offset", "Offset"));
    }
    if (isForDriver) {
        PhysicalPlan step = cut(child, "CollectLimit", "");
        step.build = nullptr;
        step.gather = [count = node.count, isTest = node.name == "isEmpty"](Assembly &at) {
            // For that, Spark gathers each partition's first row in one.
            if (isTest && at.inputs.front()->partitionCount() > 1) {
                at.inputs = {at.pipe(pipes::take(count))};
                at.inputs = {buildExchange(at, Placing::Single, 1)};
            }
            return operations::take(at.op, at.inputs.front(), count, false);
        };
        return finish(std::move(step));
    }
    const PhysicalPtr local = finish(cut(child, "LocalLimit", "partial limit"));
    return node.isGlobal ? finish(cut(clustered(local, {}), "GlobalLimit", "final limit")) : local;
}

PhysicalPtr Planner::planTop(const Plan &limit, const Plan &sort, bool isForDriver) const {
    const auto count = static_cast<std::size_t>(limit.count);
    const auto top = [&](const PhysicalPtr &child, std::string_view label) {
        PhysicalPlan step = above(child, "TakeOrderedAndProject", sort.span, sort.keys);
        step.label = fmt::format("{} {}", label, count);
        step.detail = fmt::format("limit={}, orderBy={}", count, step.detail);
        step.shown.keys[0] = sort.keys;
        step.setting = std::to_string(count);
        step.build = [orders = sort.keys, count](Assembly &at) {
            return at.pipe(rowPipes::top(at.bind(orders), at.width(), count));
        };
        return step;
    };
    const PhysicalPtr child = plan(sort.child());
    const Exprs items = limit.child()->is(Plan::Project) ? limit.child()->expressions : child->output;
    if (isForDriver) {
        PhysicalPlan step = top(child, "Top");
        step.detail += ", output=[" + planText(items) + "]";
        step.expressions = joinedLists(step.expressions, items);
        step.shown.results = items;
        step.gather = [orders = sort.keys, items, count](Assembly &at) {
            return gatherTop(at, orders, items, count);
        };
        return finish(std::move(step));
    }
    PhysicalPlan last = top(clustered(finish(top(child, "partial top")), {}), "final top");
    return project(finish(std::move(last)), items, limit.child()->span);
}

PhysicalPtr Planner::planWindow(const Plan &node) const {
    const ExprPtr &first = node.expressions.front()->children.front();
    const Exprs order(first->children.begin() + 1, first->children.end());
    const Exprs keys(order.begin(), order.begin() + first->id);
    PhysicalPtr child = plan(node.child());
    if (node.count > 0 && !child->partitioning.clusters(keys)) {
        const ExprPtr ranking = withChildren(first, joinedLists({applied(node.name, {})}, order));
        PhysicalPlan step = above(sorted(child, order), "WindowGroupLimit", node.span, {ranking});
        step.label = fmt::format("partial top {}", node.count);
        step.setting = std::to_string(node.count);
        step.build = [rank = node.count](Assembly &at) {
            return at.pipe(rowPipes::windowTop(at.bind(at.step.expressions).front(), rank, at.width()));
        };
        child = finish(std::move(step));
    }
    PhysicalPlan step = above(sorted(clustered(child, keys), order), "Window", node.span, node.expressions);
    step.output = joinedLists(step.output, mapped(node.expressions, columnFor));
    if (node.count > 0) {
        step.shown = {.mode = std::to_string(node.count), .calls = {applied(node.name, {})}};
    }
    step.build = [](Assembly &at) {
        return at.pipe(rowPipes::window(at.bind(at.step.expressions), at.width()));
    };
    return finish(std::move(step));
}

} // namespace stagelight::sql
