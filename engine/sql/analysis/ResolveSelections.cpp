#include "engine/sql/analysis/Analysis.h"
#include "engine/sql/functions/Evaluator.h"
#include "engine/sql/functions/Typing.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/types/Cast.h"
#include "engine/sql/types/Comparing.h"
#include "engine/sql/types/Errors.h"
#include "engine/value/KeyTable.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::sql {
namespace {

bool needsOwnStep(const Expr &expr) {
    return expr.is(Expr::Window) || isGeneratorCall(expr);
}

bool isTimeWindow(const Expr &expr) {
    return expr.is(Expr::Call) && sameName(expr.name, "window");
}

bool sameWindow(const Expr &left, const Expr &right) {
    return left.id == right.id &&
           sameLists(std::span(left.children).subspan(1), std::span(right.children).subspan(1));
}

/// Moves the innermost window functions of one partitioning and order to a step of their own. False if there
/// are none.
bool extractWindows(PlanPtr &child, Exprs &items) {
    Exprs windows;
    items = mapped(items, [&](const ExprPtr &item) {
        const ExprPtr rest = rewriteDown(item, [&](const ExprPtr &part) -> ExprPtr {
            const auto isWindow = [](const Expr &each) { return each.is(Expr::Window); };
            if (!isWindow(*part) || contains(part->children, isWindow) ||
                (!windows.empty() && !sameWindow(*windows.front()->children.front(), *part))) {
                return nullptr;
            }
            const bool isWhole = item->is(Expr::Alias) && item->children.front() == part;
            return columnFor(
                windows.emplace_back(isWhole ? item : named(part, fmt::format("_we{}", windows.size()))));
        });
        return !windows.empty() && windows.back() == item ? columnFor(item) : rest;
    });
    if (!windows.empty()) {
        child = settle({.kind = Plan::Window,
                        .span = windows.front()->span,
                        .children = {child},
                        .expressions = windows});
    }
    return !windows.empty();
}

void checkGrouped(const ExprPtr &output, const Exprs &keys) {
    rewriteDown(output, [&](const ExprPtr &part) -> ExprPtr {
        if (isAggregateCall(*part) || indexOf(keys, *part) >= 0) {
            return part;
        }
        if (part->is(Expr::Column)) {
            reject(part->span, keys.empty() ? "MISSING_GROUP_BY" : "MISSING_AGGREGATION",
                   fmt::format("`{}` may differ between the rows of a group, so it has no one value.",
                               part->name),
                   "Group by it too, or put it inside an aggregate such as max or first.");
        }
        return nullptr;
    });
}

/// Works out a rollup or cube by giving each row once for each grouping set, with nulls for the keys that it
/// leaves out.
class GroupingSets {
public:
    GroupingSets(const PlanPtr &child, Exprs written, const Plan &plan) : written(std::move(written)) {
        for (const ExprPtr &key : this->written) {
            const auto hasKey = [&](const std::vector<int> &set) {
                return std::ranges::count(set, std::ssize(keys)) > 0;
            };
            Expr copy = *newColumn({asNamed(key)->name, key->type,
                                    key->nullable || !std::ranges::all_of(plan.groupingSets, hasKey)});
            copy.path = key->path;
            keys.push_back(share(std::move(copy)));
        }
        keys.push_back(newColumn({"spark_grouping_id", DataType::Long, false}));
        Exprs rows;
        for (const std::vector<int> &set : plan.groupingSets) {
            rows = joinedLists(std::move(rows), child->output);
            std::int64_t absent = 0;
            for (int key = 0; key < std::ssize(this->written); ++key) {
                const bool isKept = std::ranges::find(set, key) != set.end();
                rows.push_back(isKept ? this->written[key] : nullLiteral(keys[key]->type));
                absent = absent * 2 + (isKept ? 0 : 1);
            }
            rows.push_back(literal(Value::integer(absent), DataType::Long));
        }
        expanded = settle({.kind = Plan::Expand,
                           .span = plan.span,
                           .children = {child},
                           .expressions = rows,
                           .made = joinedLists(child->output, keys)});
    }

    ExprPtr rewrite(const ExprPtr &output) const {
        const ExprPtr result = rewriteDown(output, [&](const ExprPtr &part) -> ExprPtr {
            if (isCall(*part, "grouping") && indexOf(written, *part->children.front()) >= 0) {
                const std::int64_t bit =
                    std::int64_t{1} << (std::ssize(written) - 1 - indexOf(written, *part->children.front()));
                return converted(
                    applied(">", {applied("&", {keys.back(), integerLiteral(bit)}), integerLiteral(0)}),
                    DataType::Byte);
            }
            if (isCall(*part, "grouping_id") && !part->children.empty() &&
                !sameLists(part->children, written)) {
                reject(part->span, "GROUPING_ID_COLUMN_MISMATCH",
                       "grouping_id takes all the keys in their order, or none.");
            }
            const int key = indexOf(written, *part);
            return isAggregateCall(*part)         ? part
                   : isCall(*part, "grouping_id") ? keys.back()
                   : key >= 0                     ? keys[key]
                                                  : nullptr;
        });
        Expr item = *named(result, output->name, output->is(Expr::Alias) ? output->id : 0);
        item.nullable |=
            contains(*result, [](const Expr &part) { return part.is(Expr::Column) && part.nullable; }) &&
            !containsAggregate(*result);
        return share(std::move(item));
    }

    Exprs written;
    Exprs keys;
    PlanPtr expanded;
};

/// Leaves `outputs` with what the aggregate itself can work out, and returns the list as a projection of
/// those.
Exprs liftOwnSteps(Exprs &outputs, const Exprs &keys) {
    Exprs inner;
    std::function<ExprPtr(const ExprPtr &)> lift = [&](const ExprPtr &expr) {
        return rewriteDown(expr, [&](const ExprPtr &part) -> ExprPtr {
            if (part->is(Expr::Window)) {
                Exprs children = mapped({part->children.begin() + 1, part->children.end()}, lift);
                children.insert(
                    children.begin(),
                    withChildren(part->children.front(), mapped(part->children.front()->children, lift)));
                return withChildren(part, std::move(children));
            }
            const bool isOfGroup =
                isAggregateCall(*part) || part->is(Expr::Column) || indexOf(keys, *part) >= 0;
            return isOfGroup ? columnFor(inner.emplace_back(named(part, asNamed(part)->name))) : nullptr;
        });
    };
    Exprs top = mapped(outputs, [&](const ExprPtr &item) {
        return contains(*item, needsOwnStep) ? lift(item) : columnFor(inner.emplace_back(item));
    });
    outputs = std::move(inner);
    return top;
}

/// Generators stay as they are, since they name their own columns.
Exprs namedItems(const Exprs &items) {
    return mapped(items, [](const ExprPtr &item) { return isGeneratorCall(*item) ? item : asNamed(item); });
}

std::string pivotName(const ExprPtr &value, const ExprPtr &aggregate, bool isOnlyAggregate) {
    const ExprPtr &constant = withoutAlias(value);
    const std::string name =
        value->is(Expr::Alias) ? value->name : toText(evaluateConstant(constant), constant->type);
    return isOnlyAggregate ? name : name + "_" + aggregate->name;
}

/// A pivot that groups by its column too, gathers each aggregate's results into an array, and takes that
/// apart.
PlanPtr pivotInTwoSteps(const Plan &plan, const Exprs &keys, const ExprPtr &column, const Exprs &values,
                        const Exprs &aggregates) {
    KeyTable places;
    std::vector<Value> different;
    Exprs positions;
    for (const ExprPtr &value : values) {
        const Value constant = evaluateConstant(converted(withoutAlias(value), column->type));
        Value &place = places[asKey(constant)];
        if (!place.isBound()) {
            place = Value::integer(std::ssize(different));
            different.push_back(constant);
        }
        positions.push_back(integerLiteral(place.asInteger()));
    }
    const Exprs groups = joinedLists(keys, {named(column, "pivot")});
    const PlanPtr cells =
        aggregated(plan.child(), mapped(groups, withoutAlias), joinedLists(groups, aggregates), plan.span);
    const Exprs arrays = mapped(aggregates, [&](const ExprPtr &aggregate) {
        return named(applied("spread.pivot", {columnFor(aggregate), columnFor(groups.back()),
                                              literal(makeList(different), DataType::array(column->type)),
                                              integerLiteral(std::ssize(different))}),
                     "__pivot_" + aggregate->name);
    });
    Exprs outputs = mapped(keys, columnFor);
    const PlanPtr gathered = aggregated(cells, outputs, joinedLists(outputs, arrays), plan.span);
    for (std::size_t value = 0; value < values.size(); ++value) {
        for (std::size_t index = 0; index < aggregates.size(); ++index) {
            outputs.push_back(named(applied("[]", {columnFor(arrays[index]), positions[value]}),
                                    pivotName(values[value], aggregates[index], aggregates.size() == 1)));
        }
    }
    return projected(gathered, std::move(outputs), plan.span);
}

} // namespace

ExprPtr restrictedTo(const ExprPtr &call, const ExprPtr &condition) {
    if (isCall(*call, "first") || isCall(*call, "last")) {
        return withChildren(call, {choose({condition, call->children[0]}), booleanLiteral(true)});
    }
    return withChildren(call, mapped(call->children, [&](const ExprPtr &argument) {
                            return argument == call->children[0] || !isConstant(*argument)
                                       ? choose({condition, argument})
                                       : argument;
                        }));
}

bool isGroupingCall(const Expr &expr) {
    return isCall(expr, "grouping") || isCall(expr, "grouping_id");
}

PlanPtr generated(const PlanPtr &child, const ExprPtr &generator, const std::vector<std::string> &names,
                  const std::string &qualifier, bool isOuter) {
    if (!isGeneratorCall(*generator)) {
        reject(generator->span, "UNSUPPORTED_GENERATOR.NOT_GENERATOR",
               fmt::format("{} makes no rows.", columnText(*generator)));
    }
    checkPlain(generator->children, "a generator");
    const Schema &fields = generator->type.fields();
    if (!names.empty() && names.size() != fields.size()) {
        reject(generator->span, "UDTF_ALIAS_NUMBER_MISMATCH",
               fmt::format("{} gives {} columns, so it needs as many names.", columnText(*generator),
                           fields.size()));
    }
    isOuter |= generator->name.ends_with("_outer");
    Exprs made;
    for (const Field &field : fields) {
        Expr column = *newColumn(
            {names.empty() ? field.name : names[made.size()], field.type, field.nullable || isOuter});
        column.path.assign(qualifier.empty() ? 0 : 1, qualifier);
        made.push_back(share(std::move(column)));
    }
    return settle({.kind = Plan::Generate,
                   .span = generator->span,
                   .children = {child},
                   .condition = generator,
                   .made = made,
                   .isOuter = isOuter});
}

PlanPtr selection(PlanPtr child, const Exprs &items, Span span) {
    Exprs plain;
    for (const ExprPtr &item : items) {
        const ExprPtr &value = withoutAlias(item);
        if (contains(value->children, isGeneratorCall)) {
            reject(item->span, "UNSUPPORTED_GENERATOR.NESTED_IN_EXPRESSIONS",
                   fmt::format("{} has a generator inside it.", columnText(*value)),
                   "Make the generator's column first, and use it in the next step.");
        }
        if (!isGeneratorCall(*value)) {
            plain.push_back(item);
            continue;
        }
        Exprs generator{value};
        while (extractWindows(child, generator)) {
        }
        const std::vector<std::string> names =
            item == value || !item->path.empty() ? item->path : std::vector{item->name};
        child = generated(child, generator.front(), names, "", false);
        plain = joinedLists(std::move(plain), child->made);
    }
    while (extractWindows(child, plain)) {
    }
    return projected(child, std::move(plain), span);
}

/// A window of time becomes a column, in a step beneath the selection.
Plan Analysis::withTimeWindow(Plan plan, const ExprPtr &call) const {
    const Exprs columns = plan.child()->output;
    plan.children = {generated(plan.child(), resolveValue(call, Scope(plan.children)), {}, "", false)};
    const auto replaced = [&](const ExprPtr &expr) {
        if (expr->is(Expr::Star) && expr->path.empty() && expr->children.empty()) {
            return withChildren(expr, columns);
        }
        return rewriteDown(expr, [&](const ExprPtr &part) -> ExprPtr {
            if (isTimeWindow(*part) && columnText(*part) != columnText(*call)) {
                unsupportedAt(part->span, "two different windows of time in one step");
            }
            return isTimeWindow(*part) ? plan.child()->made.front() : nullptr;
        });
    };
    plan.keys = mapped(plan.keys, replaced);
    plan.expressions = mapped(plan.expressions, replaced);
    return plan;
}

PlanPtr Analysis::resolveSelection(const Plan &plan, const PlanPtr &having) const {
    if (const Exprs windows = collected(expressionsOf(plan), isTimeWindow); !windows.empty()) {
        return resolveSelection(withTimeWindow(plan, windows.front()), having);
    }
    Scope scope(plan.children);
    Exprs outputs = namedItems(resolveList(plan.expressions, scope));
    scope.addAliases(outputs);
    Exprs keys = mapped(plan.keys, [&](const ExprPtr &key) {
        return withoutAlias(key->is(Expr::Ordinal) ? outputAt(outputs, *key, "GROUP_BY_POS_OUT_OF_RANGE")
                                                   : resolve(key, scope));
    });
    checkPlain(keys, "GROUP BY");
    Exprs concealed =
        selected(plan.child()->hidden, [used = references(joinedLists(outputs, keys))](const Expr &column) {
            return used.contains(column.id);
        });
    PlanPtr child = reach(plan.child(), concealed);
    if (!plan.groupingSets.empty()) {
        const GroupingSets sets(child, keys, plan);
        outputs = mapped(outputs, [&](const ExprPtr &output) { return sets.rewrite(output); });
        keys = sets.keys;
        child = sets.expanded;
    }
    if (contains(outputs, isGroupingCall)) {
        reject(plan.span, "UNSUPPORTED_GROUPING_EXPRESSION",
               "grouping and grouping_id are for the keys of a rollup or cube.");
    }
    if (plan.is(Plan::Project) &&
        std::ranges::none_of(outputs, [](const ExprPtr &output) { return containsAggregate(*output); })) {
        return selection(child, outputs, plan.span);
    }
    const Exprs top = contains(outputs, needsOwnStep) ? liftOwnSteps(outputs, keys) : Exprs();
    for (const ExprPtr &output : outputs) {
        checkGrouped(output, keys);
    }
    PlanPtr result = aggregated(child, withoutRepeats(keys), std::move(outputs), plan.span);
    if (having) {
        Plan filter = *having;
        filter.children = {result};
        result = resolveReaching(std::move(filter));
    }
    return top.empty() ? result : selection(result, top, plan.span);
}

PlanPtr Analysis::resolvePivot(const Plan &plan) const {
    const Scope scope(plan.children);
    Exprs keys = namedItems(resolveList(plan.keys, scope));
    const ExprPtr column = resolveValue(plan.condition, scope);
    const Exprs aggregates = namedItems(resolveList(plan.expressions, scope));
    if (plan.isNatural) {
        keys = selected(plan.child()->output, [used = references(joinedLists(aggregates, {column}))](
                                                  const Expr &each) { return !used.contains(each.id); });
    }
    checkPlain(
        joinedLists(joinedLists(keys, {column}),
                    collected(aggregates,
                              [](const Expr &part) { return needsOwnStep(part) || isGroupingCall(part); })),
        "a pivot");
    for (const ExprPtr &aggregate : aggregates) {
        checkGrouped(aggregate, {});
    }
    const Exprs values = resolveList(plan.values, Scope());
    const auto isOfFixedSize = [](const ExprPtr &each) {
        return each->type.isNumeric() || each->type.is(DataType::Boolean);
    };
    if (!values.empty() && std::ranges::all_of(aggregates, isOfFixedSize)) {
        return pivotInTwoSteps(plan, keys, column, values, aggregates);
    }
    Exprs outputs = keys;
    for (const ExprPtr &value : values) {
        const ExprPtr matches = applied("<=>", {column, converted(withoutAlias(value), column->type)});
        const auto restricted = [&](const ExprPtr &part) {
            return isAggregateCall(*part) ? restrictedTo(part, matches) : nullptr;
        };
        for (const ExprPtr &aggregate : aggregates) {

            outputs.push_back(named(rewriteDown(aggregate, restricted),
                                    pivotName(value, aggregate, aggregates.size() == 1)));
        }
    }
    return aggregated(plan.child(), mapped(keys, withoutAlias), std::move(outputs), plan.span);
}

} // namespace stagelight::sql
