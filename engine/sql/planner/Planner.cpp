#include "engine/sql/planner/Planner.h"

#include "engine/rdd/DerivedRdds.h"
#include "engine/sql/Context.h"
#include "engine/sql/execution/RowPipes.h"
#include "engine/sql/optimizer/Optimizer.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/planner/Assembler.h"
#include "engine/sql/types/Errors.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::sql {
namespace {

bool arePlacedAlike(const Partitioning &left, const Partitioning &right) {
    const auto isOtherList = [&](const Exprs &list) {
        return std::ranges::any_of(right.keys, [&](const Exprs &other) { return sameLists(list, other); });
    };
    return left.kind == right.kind && left.count == right.count &&
           (left.kind == Partitioning::Kind::Single ||
            (left.kind == Partitioning::Kind::Hash && std::ranges::any_of(left.keys, isOtherList)));
}

} // namespace

PhysicalPtr Planner::planForDriver(const PlanPtr &root) const {
    return root->is(Plan::Limit) ? planLimit(*root, true) : plan(root);
}

PhysicalPtr Planner::plan(const PlanPtr &node, const ColumnSet &needed) const {
    switch (node->kind) {
    case Plan::Project:
        return project(plan(node->child(), references(node->expressions)), node->expressions, node->span);
    case Plan::Typed: return planTyped(*node);
    case Plan::Union: return planUnion(*node);
    case Plan::Sort: return planSort(*node);
    case Plan::Repartition:
    case Plan::Coalesce: return planRepartition(*node);
    case Plan::Limit:
    case Plan::Offset: return planLimit(*node, false);
    case Plan::Window: return planWindow(*node);
    case Plan::Aggregate: return planAggregate(*node);
    case Plan::Join: return planJoin(*node);
    default: return node->children.empty() ? planSource(*node, needed) : planRowByRow(*node, needed);
    }
}

PhysicalPtr Planner::finish(PhysicalPlan step) const {
    for (const ExprPtr &subquery :
         collected(step.expressions, [](const Expr &part) { return part.plan || part.is(Expr::Outer); })) {
        if (!subquery->is(Expr::ScalarSubquery)) {
            unsupportedAt(subquery->span,
                          "this kind of sub-query anywhere but in WHERE, HAVING or a plain select list");
        }
        step.subqueries[subquery->plan.get()] = planForDriver(
            isForExplain ? optimiseForExplain(context, subquery->plan) : optimise(context, subquery->plan));
    }
    return std::make_shared<const PhysicalPlan>(std::move(step));
}

PhysicalPlan Planner::above(const PhysicalPtr &child, std::string name, Span span, Exprs expressions) {
    return {.name = name,
            .label = std::move(name),
            .detail = expressions.empty() ? "" : "[" + planText(expressions) + "]",
            .span = span,
            .children = {child},
            .output = child->output,
            .partitioning = child->partitioning,
            .expressions = std::move(expressions)};
}

PhysicalPtr Planner::project(const PhysicalPtr &child, const Exprs &items, Span span) const {
    PhysicalPlan step = above(child, "Project", span, items);
    step.output = mapped(items, columnFor);
    step.partitioning = child->partitioning.through(items);
    if (sameLists(isForExplain ? items : mapped(items, withoutAlias), child->output)) {
        // Only names change.
        PhysicalPlan renamed = *child;
        renamed.output = step.output;
        renamed.partitioning = step.partitioning;
        renamed.gather = nullptr;
        return std::make_shared<const PhysicalPlan>(std::move(renamed));
    }
    step.build = [](Assembly &at) {
        return at.pipe(rowPipes::project(at.bind(at.step.expressions), at.width()));
    };
    return finish(std::move(step));
}

PhysicalPtr Planner::planRowByRow(const Plan &node, const ColumnSet &needed) const {
    ColumnSet below = references(expressionsOf(node));
    below.insert(needed.begin(), needed.end());
    PhysicalPlan step = above(plan(node.child(), below), nameOf(node), node.span, expressionsOf(node));
    step.detail = detailOf(node);
    switch (node.kind) {
    case Plan::Filter:
        step.build = [](Assembly &at) {
            return at.pipe(rowPipes::filter(at.bind(at.step.expressions).front(), at.width()));
        };
        break;
    case Plan::Generate: {
        const Exprs kept =
            selected(step.output, [&](const Expr &column) { return needed.contains(column.id); });
        step.label = node.condition->name;
        step.expressions = joinedLists(kept, {node.condition});
        step.output = joinedLists(kept, node.made);
        step.setting = node.isOuter ? "outer" : "";
        step.build = [isOuter = node.isOuter](Assembly &at) {
            return at.pipe(rowPipes::generate(at.bind(at.step.expressions), isOuter, at.width()));
        };
        break;
    }
    case Plan::Expand:
        step.output = node.made;
        step.partitioning = {};
        step.setting = std::to_string(node.made.size());
        step.build = [](Assembly &at) {
            return at.pipe(rowPipes::expand(at.bind(at.step.expressions), at.step.output.size(), at.width()));
        };
        break;
    default:
        step.setting = step.detail;
        step.build = [draw = rowPipes::sample(node)](Assembly &at) { return at.pipe(draw); };
    }
    return finish(std::move(step));
}

PhysicalPtr Planner::planTyped(const Plan &node) const {
    using Mode = TypedFunction::Mode;
    constexpr std::array labels{"map", "flatMap", "Filter", "mapPartitions", "groupByKey", "flatMapGroups"};
    const Mode mode = node.typed->mode;
    PhysicalPtr child = plan(node.child());
    if (mode == Mode::FlatMapGroups) {
        child = sorted(clustered(child, node.keys), node.keys);
    }
    PhysicalPlan step = above(child, nameOf(node), node.span);
    step.label = node.typed->name.empty() || mode == Mode::Filter ? labels.at(static_cast<std::size_t>(mode))
                                                                  : node.typed->name;
    step.detail = detailOf(node);
    step.output = node.output;
    step.partitioning =
        mode == Mode::Filter || mode == Mode::AppendColumns || child->partitioning.keys.empty()
            ? child->partitioning
            : Partitioning();
    step.setting = fmt::format("{}", fmt::ptr(node.typed.get()));
    step.build = [typed = node.typed, keys = node.keys.size(), made = node.made.size()](Assembly &at) {
        at.binder.captured = {typed->function, typed->decode, typed->encode, typed->decodeKey};
        return at.pipe(
            rowPipes::typed(typed->mode, at.op.dialect, schemaOf(at.step.child()->output), keys, made));
    };
    return finish(std::move(step));
}

/// Inputs that are partitioned alike keep that, and their matching partitions become one.
PhysicalPtr Planner::planUnion(const Plan &node) const {
    PhysicalPlan step{.name = "Union", .label = "Union", .span = node.span, .output = node.output};
    for (const PlanPtr &input : node.children) {
        const PhysicalPtr &child = step.children.emplace_back(plan(input));
        const Partitioning own = child->partitioning.renamed(child->output, node.output);
        step.partitioning =
            arePlacedAlike(own, step.children.size() == 1 ? own : step.partitioning) ? own : Partitioning();
    }
    step.build = [](Assembly &at) {
        const bool isAligned = at.step.partitioning.kind != Partitioning::Kind::Unknown;
        return at.add(std::make_shared<ConcatenatedRdd>(at.inputs, isAligned ? ConcatenatedRdd::matching
                                                                             : ConcatenatedRdd::sideBySide));
    };
    return finish(std::move(step));
}

} // namespace stagelight::sql
