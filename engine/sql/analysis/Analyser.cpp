#include "engine/sql/analysis/Analyser.h"

#include "engine/eval/Spelling.h"
#include "engine/sql/Context.h"
#include "engine/sql/analysis/Analysis.h"
#include "engine/sql/functions/Evaluator.h"
#include "engine/sql/functions/Typing.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/types/Errors.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::sql {
namespace {

PlanPtr qualified(const PlanPtr &plan, const std::string &name, Span span) {
    return settle({.kind = Plan::Alias, .span = span, .children = {plan}, .name = name});
}

PlanPtr resolveAlias(const Plan &plan) {
    PlanPtr child = plan.child();
    if (!plan.names.empty() || plan.name.empty()) {
        if (plan.names.size() != child->output.size()) {
            reject(
                plan.span, "ASSIGNMENT_ARITY_MISMATCH",
                fmt::format("There are {} names for {} columns.", plan.names.size(), child->output.size()));
        }
        auto name = plan.names.begin();
        child = projected(
            child, mapped(child->output, [&](const ExprPtr &column) { return named(column, *name++); }),
            plan.span);
    }
    return plan.name.empty() ? child : qualified(child, plan.name, plan.span);
}

/// Spark passes over a hint that it does not know.
PlanPtr resolveHint(const Plan &plan) {
    const std::string name = foldName(plan.name);
    const bool isBroadcast = name == "broadcast" || name == "broadcastjoin" || name == "mapjoin";
    if (!isBroadcast && name != "merge" && name != "shuffle_merge" && name != "mergejoin") {
        if (name.starts_with("shuffle_") || name.starts_with("repartition") || name == "coalesce") {
            unsupportedAt(plan.span, "the hint " + plan.name);
        }
        return plan.child();
    }
    const auto hinted = [&](const PlanPtr &target) {
        return settle({.kind = Plan::Hint,
                       .span = plan.span,
                       .children = {target},
                       .name = isBroadcast ? "broadcast" : "merge"});
    };
    if (plan.names.empty()) {
        return hinted(plan.child());
    }
    return rewriteUp(plan.child(), [&](const PlanPtr &node) {
        const auto isNode = [&](const std::string &table) { return sameName(table, node->name); };
        return node->is(Plan::Alias) && std::ranges::any_of(plan.names, isNode) ? hinted(node) : nullptr;
    });
}

void checkReached(const Exprs &wanted, const PlanPtr &child, const Scope &scope) {
    const ColumnSet available = idsOf(child->output);
    contains(wanted, [&](const Expr &part) {
        if (part.is(Expr::Column) && !available.contains(part.id)) {
            scope.rejectName(*at(part.span, columnName({part.name})));
        }
        return false;
    });
}

} // namespace

PlanPtr Analysis::resolve(const PlanPtr &plan) const {
    if (plan->id != 0) {
        return plan;
    }
    if (plan->is(Plan::With)) {
        Analysis body = *this;
        body.definitions[foldName(plan->name)] = resolve(plan->child());
        return body.resolve(plan->children.back());
    }
    const bool isHaving =
        plan->is(Plan::Filter) && plan->child()->is(Plan::Aggregate) && plan->child()->id == 0;
    Plan node = isHaving ? *plan->child() : *plan;
    for (PlanPtr &child : node.children) {
        child = resolve(child);
    }
    return isHaving ? resolveSelection(node, plan) : resolveNode(std::move(node));
}

PlanPtr Analysis::resolveNode(Plan plan) const {
    switch (plan.kind) {
    case Plan::Table: return resolveTable(plan);
    case Plan::Values: return resolveValues(plan);
    case Plan::Pivot: return resolvePivot(plan);
    case Plan::Project:
    case Plan::Aggregate: return resolveSelection(plan, nullptr);
    case Plan::Generate:
        return generated(plan.child(), resolveValue(plan.condition, Scope(plan.children)), plan.names,
                         plan.name, plan.isOuter);
    case Plan::Join: return resolveJoin(std::move(plan));
    case Plan::Union:
    case Plan::Intersect:
    case Plan::Except: return resolveSetOperation(std::move(plan));
    case Plan::Alias: return resolveAlias(plan);
    case Plan::Hint: return resolveHint(plan);
    case Plan::Repartition:
        plan.origin = plan.count == 0 ? Plan::Origin::DefaultCount : plan.origin;
        plan.count = plan.count == 0 ? context.shufflePartitions() : plan.count;
        [[fallthrough]];
    case Plan::Coalesce: checkedPartitionCount(plan.count); [[fallthrough]];
    default:
        return plan.condition || !plan.keys.empty() ? resolveReaching(std::move(plan))
                                                    : settle(std::move(plan));
    }
}

PlanPtr Analysis::resolveTable(const Plan &plan) const {
    std::vector<std::string> known;
    for (const auto *tables : {&definitions, &context.views, &context.globalViews()}) {
        if (const auto found = tables->find(foldName(plan.name)); found != tables->end()) {
            // A sub-query's columns must differ from those of the same table outside it.
            return withOrigin(qualified(outer ? renewed(found->second) : found->second, plan.name, plan.span),
                              tables == &definitions ? Plan::Origin::Plain : Plan::Origin::View);
        }
        for (const auto &[name, definition] : *tables) {
            known.push_back(name);
        }
    }
    const std::string spelling = didYouMean(plan.name, known);
    reject(plan.span, "TABLE_OR_VIEW_NOT_FOUND",
           fmt::format("There is no table or view called `{}`.", plan.name),
           spelling.empty() ? "Give a DataFrame that name first, with createOrReplaceTempView." : spelling);
}

PlanPtr Analysis::resolveValues(const Plan &plan) const {
    const Exprs cells = resolveValues(plan.expressions, Scope());
    std::vector<std::vector<Value>> rows(cells.size() / plan.count);
    Schema schema;
    for (std::int64_t position = 0; position < plan.count; ++position) {
        Expr column{.kind = Expr::Call, .span = plan.span, .name = "VALUES"};
        for (std::size_t row = 0; row < rows.size(); ++row) {
            column.children.push_back(cells[row * plan.count + position]);
        }
        schema.push_back({fmt::format("col{}", position + 1), unify(column),
                          std::ranges::any_of(column.children, &Expr::nullable)});
        for (std::size_t row = 0; row < rows.size(); ++row) {
            rows[row].push_back(constantArgument(column, row));
        }
    }
    std::vector<Value> tuples;
    std::ranges::transform(rows, std::back_inserter(tuples), [](const auto &row) { return Tuple::of(row); });
    return localRows(newColumns(schema), std::move(tuples), plan.span);
}

PlanPtr Analysis::resolveReaching(Plan plan) const {
    const PlanPtr input = plan.child();
    const Exprs &output = input->output;
    if (const ExprPtr order = plan.is(Plan::Sort) ? plan.keys.front() : nullptr;
        order && order->children[0]->is(Expr::Star)) {
        plan.keys = mapped(output, [&](const ExprPtr &column) { return withChildren(order, {column}); });
    }
    const Scope scope = plan.is(Plan::Deduplicate) ? Scope(plan.children) : Scope::reaching(plan.child());
    Exprs wanted = mapped(expressionsOf(plan), [&](const ExprPtr &expr) {
        const bool isOrdinal = expr->is(Expr::SortOrder) && expr->children[0]->is(Expr::Ordinal);
        return resolveValue(isOrdinal ? withChildren(expr, {outputAt(output, *expr->children[0],
                                                                     "ORDER_BY_POS_OUT_OF_RANGE")})
                                      : expr,
                            scope);
    });
    PlanPtr child = reach(plan.child(), wanted);
    checkReached(wanted, child, scope);
    for (ExprPtr &order : wanted) {
        if (plan.is(Plan::Sort) && (containsKind(*order, Expr::Window) || !isDeterministic(*order))) {
            child = selection(child, joinedLists(child->output, {asNamed(order->children[0])}), plan.span);
            order = withChildren(order, {child->output.back()});
        }
    }
    checkPlain(wanted, plan.condition ? "a filter" : "this step");
    plan.children = {child};
    if (plan.condition) {
        plan.condition = asCondition(wanted.front(), "DATATYPE_MISMATCH.FILTER_NOT_BOOLEAN");
    } else {
        plan.keys = wanted;
    }

    const PlanPtr result = settle(std::move(plan));
    return child->output.size() == output.size() ? result : narrowedTo(result, *input);
}

PlanPtr narrowedTo(const PlanPtr &plan, const Plan &model) {
    return settle({.kind = Plan::Project,
                   .span = plan->span,
                   .children = {plan},
                   .expressions = model.output,
                   .hidden = model.hidden});
}

void checkPlain(const Exprs &exprs, std::string_view place) {
    contains(exprs, [&](const Expr &part) {
        if (isGroupingCall(part)) {
            unsupportedAt(part.span, "grouping or grouping_id anywhere but in the select list");
        }
        if (part.is(Expr::Window) || isAggregateCall(part) || isGeneratorCall(part)) {
            reject(part.span,
                   isGeneratorCall(part)                          ? "UNSUPPORTED_GENERATOR.OUTSIDE_SELECT"
                   : isAggregateCall(part) && place == "a filter" ? "INVALID_WHERE_CONDITION"
                   : isAggregateCall(part) && place == "GROUP BY" ? "GROUP_BY_AGGREGATE"
                                                                  : "UNSUPPORTED_EXPR_FOR_OPERATOR",
                   fmt::format("{} cannot be used in {}.", columnText(part), place),
                   "Make it a column first, and then use that column.");
        }
        return false;
    });
}

ExprPtr outputAt(const Exprs &outputs, const Expr &ordinal, std::string_view condition) {
    if (ordinal.id < 1 || ordinal.id > std::ssize(outputs)) {
        reject(ordinal.span, condition,
               fmt::format("There is no column {}: they go from 1 to {}.", ordinal.id, outputs.size()));
    }
    return outputs[ordinal.id - 1];
}

PlanPtr analyse(const Context &context, const PlanPtr &plan) {
    if (plan->id != 0) {
        return plan;
    }
    Plan root = *Analysis(context).resolve(plan);
    root.written = plan;
    return share(std::move(root));
}

ExprPtr columnOf(const PlanPtr &plan, std::string_view name) {
    const ExprPtr written = parseColumnName(name);
    const Scope scope({plan});
    const auto marked = [&](const ExprPtr &part) {
        Expr copy = *part;
        copy.planId = plan->id;
        return share(std::move(copy));
    };
    if (written->is(Expr::Star)) {
        return withChildren(written, mapped(scope.expand(*written), marked));
    }
    const ExprPtr found = scope.find(*written);
    if (!found) {
        scope.rejectName(*written);
    }
    return rewriteUp(found, marked);
}

Exprs matchingColumns(const PlanPtr &plan, const ExprPtr &reference) {
    if (reference->is(Expr::Name)) {
        return Scope({plan}).matches(*reference);
    }
    return selected(plan->output, [&](const Expr &column) { return same(column, *reference); });
}

} // namespace stagelight::sql
