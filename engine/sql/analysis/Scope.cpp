#include "engine/sql/analysis/Scope.h"

#include "engine/eval/Spelling.h"
#include "engine/sql/functions/Typing.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/types/Errors.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::sql {
namespace {

bool passesColumnsUp(const Plan &plan) {
    constexpr std::array kinds{Plan::Project,     Plan::Filter,   Plan::Sort,     Plan::Limit,
                               Plan::Offset,      Plan::Window,   Plan::Generate, Plan::Hint,
                               Plan::Repartition, Plan::Coalesce, Plan::Sample};
    return std::ranges::find(kinds, plan.kind) != kinds.end();
}

bool belongsTo(const Expr &column, const std::string &table) {
    return !column.path.empty() && sameName(column.path.back(), table);
}

/// The different columns that the first one or two parts of a path name.
Exprs columnsNamed(const Exprs &columns, const std::vector<std::string> &path, std::size_t parts) {
    return withoutRepeats(selected(columns, [&](const Expr &column) {
        return parts <= path.size() && sameName(column.name, path[parts - 1]) &&
               (parts == 1 || belongsTo(column, path[0]));
    }));
}

std::string quotedName(const Expr &column) {
    return (column.path.empty() ? "" : "`" + column.path.back() + "`.") + "`" + column.name + "`";
}

std::string quotedNames(const Exprs &columns) {
    constexpr std::size_t mostShown = 12;
    std::vector<std::string> names;
    for (const ExprPtr &column : std::span(columns).first(std::min(mostShown, columns.size()))) {
        names.push_back(quotedName(*column));
    }
    return fmt::format("[{}{}]", fmt::join(names, ", "), columns.size() > mostShown ? ", …" : "");
}

ExprPtr findAmong(const Exprs &columns, const Expr &name, std::size_t parts) {
    const Exprs found = columnsNamed(columns, name.path, parts);
    if (found.size() > 1) {
        reject(name.span, "AMBIGUOUS_REFERENCE",
               fmt::format("`{}` could mean any of {}.", columnText(name), quotedNames(found)),
               "Give the tables aliases and say which one, or join on the column's name so that it appears "
               "once.");
    }
    if (found.empty()) {
        return nullptr;
    }
    // A column goes by the name as it was typed.
    Expr spelt = *found.front();
    spelt.name = name.path[parts - 1];
    spelt.span = name.span;
    spelt.isImplicit = spelt.is(Expr::Alias);
    ExprPtr value = share(std::move(spelt));
    for (const std::string &field : std::span(name.path).subspan(parts)) {
        value = named(extractItem(withoutAlias(value), stringLiteral(field), name.span), field);
    }
    return value;
}

ExprPtr fieldAt(const ExprPtr &value, const std::string &name, std::size_t index, Span span) {
    return at(span, applied("struct.field",
                            {value, stringLiteral(name), integerLiteral(static_cast<std::int64_t>(index))}));
}

/// Adds what `wanted` needs of the groups to the aggregate's outputs.
PlanPtr reachGroups(const PlanPtr &plan, Exprs &wanted) {
    Plan wider = *plan;
    Exprs values = mapped(plan->expressions, withoutAlias);
    const ColumnSet input = idsOf(plan->child()->output);
    wanted = mapped(wanted, [&](const ExprPtr &expr) {
        return rewriteDown(expr, [&](const ExprPtr &part) -> ExprPtr {
            if (part->is(Expr::Window) || !usesOnly(part, input)) {
                return part->is(Expr::Window) ? part : nullptr;
            }
            if (!isAggregateCall(*part) && indexOf(plan->keys, *part) < 0) {
                return nullptr;
            }
            if (indexOf(values, *part) < 0) {
                values.push_back(part);
                wider.expressions.push_back(asNamed(part));
            }
            return at(part->span, columnFor(wider.expressions[indexOf(values, *part)]));
        });
    });
    return wider.expressions.size() == plan->expressions.size() ? plan : settle(std::move(wider));
}

} // namespace

Scope::Scope(const Plans &inputs) : inputs(inputs) {
    for (const PlanPtr &input : inputs) {
        columns = joinedLists(std::move(columns), input->output);
        hidden = joinedLists(std::move(hidden), input->hidden);
    }
}

Scope Scope::reaching(const PlanPtr &input) {
    Scope scope({input});
    PlanPtr plan = input;
    for (; passesColumnsUp(*plan); plan = plan->child()) {
        scope.beneath.push_back(plan->child());
    }
    if (plan->is(Plan::Aggregate) && plan->child()->is(Plan::Expand)) {
        // Outside an aggregate function, a name means a rollup's own copy of the key.
        scope.beneath.push_back(projected(plan->child(), plan->keys, plan->span));
        scope.beneath.push_back(plan->child()->child());
    } else if (plan->is(Plan::Aggregate)) {
        scope.beneath.push_back(plan->child());
    }
    return scope;
}

Scope Scope::insideAggregate() const {
    return beneath.empty() ? *this : Scope({beneath.back()});
}

ExprPtr Scope::find(const Expr &name) const {
    const auto findIn = [&](const Exprs &shown, const Exprs &qualifiedOnly) {
        ExprPtr found = findAmong(shown, name, 2);
        found = found ? found : findAmong(qualifiedOnly, name, 2);
        return found ? found : findAmong(shown, name, 1);
    };
    ExprPtr found = findIn(columns, hidden);
    for (const PlanPtr &plan : beneath) {
        found = found ? found : findIn(plan->output, plan->hidden);
    }
    return found || !fallback ? found : findAmong(*fallback, name, 1);
}

Exprs Scope::matches(const Expr &name) const {
    return name.path.size() > 2 ? Exprs() : columnsNamed(columns, name.path, name.path.size());
}

ExprPtr Scope::refresh(const Expr &column) const {
    checkSelfJoin(column);
    const auto findIn = [&](const Exprs &shown, const Exprs &qualifiedOnly) -> ExprPtr {
        for (const Exprs *list : {&shown, &qualifiedOnly}) {
            if (const auto own = std::ranges::find(*list, column.id, &Expr::id); own != list->end()) {
                return *own;
            }
        }
        return nullptr;
    };
    for (std::size_t next = latest; next < std::min(latest + 3, columns.size()); ++next) {
        if (columns[next].get() == &column) {
            return columns[latest = next];
        }
    }
    ExprPtr found = findIn(columns, hidden);
    for (const PlanPtr &plan : beneath) {
        found = found ? found : findIn(plan->output, plan->hidden);
    }
    if (!found) {
        const bool hasNamesake = !columnsNamed(columns, {column.name}, 1).empty();
        reject(column.span,
               hasNamesake ? "MISSING_ATTRIBUTES.RESOLVED_ATTRIBUTE_APPEAR_IN_OPERATION"
                           : "MISSING_ATTRIBUTES.RESOLVED_ATTRIBUTE_MISSING_FROM_INPUT",
               fmt::format("The column `{}` belongs to another DataFrame. This one has {}.", column.name,
                           quotedNames(columns)),
               hasNamesake ? fmt::format("Use col(\"{}\") for the one that has this name here.", column.name)
                           : "");
    }
    Expr current = *found;
    current.name = column.name;
    current.span = column.span;
    return share(std::move(current));
}

void Scope::checkSelfJoin(const Expr &column) const {
    const auto check = [&](const Plan &plan) {
        for (const ExprPtr &copy :
             plan.id == column.planId ? columnsNamed(plan.output, {column.name}, 1) : Exprs()) {
            if (copy->id != column.id && !idsOf(plan.output).contains(column.id) &&
                idsOf(columns).contains(copy->id)) {
                reject(
                    column.span, "_LEGACY_ERROR_TEMP_1182",
                    fmt::format("Column {} is ambiguous, since both sides of a join come from its DataFrame.",
                                column.name),
                    R"(Give the sides aliases, as in df.alias("a"), and then write col("a.name").)");
            }
        }
    };
    for (const PlanPtr &input : column.planId == 0 ? Plans() : inputs) {
        forEachNode(input, check);
    }
}

Exprs Scope::expand(const Expr &star) const {
    if (star.path.empty()) {
        return columns;
    }
    Exprs own = selected(joinedLists(hidden, columns), [&](const Expr &column) {
        return star.path.size() == 1 && belongsTo(column, star.path[0]);
    });
    if (!own.empty()) {
        return withoutRepeats(own);
    }
    const ExprPtr whole = find(star);
    if (!whole || !whole->type.is(DataType::Struct)) {
        reject(star.span, "CANNOT_RESOLVE_STAR_EXPAND",
               fmt::format("{} needs a table or a struct. The columns are {}.", columnText(star),
                           quotedNames(columns)));
    }
    for (const Field &field : whole->type.fields()) {
        own.push_back(named(fieldAt(withoutAlias(whole), field.name, own.size(), star.span), field.name));
    }
    return own;
}

void Scope::rejectName(const Expr &name) const {
    const std::string subject = fmt::format("There is no column called `{}`.", fmt::join(name.path, "`.`"));
    if (columns.empty()) {
        reject(name.span, "UNRESOLVED_COLUMN.WITHOUT_SUGGESTION", subject);
    }
    std::vector<std::string> names;
    std::ranges::transform(columns, std::back_inserter(names), &Expr::name);
    const std::string whole = columnText(name);
    const bool hasDot = name.path.size() > 1 && std::ranges::find(names, whole) != names.end();
    reject(name.span, "UNRESOLVED_COLUMN.WITH_SUGGESTION",
           fmt::format("{} The columns are {}.", subject, quotedNames(columns)),
           hasDot ? fmt::format("A name with a dot in it needs backticks: `{}`.", whole)
                  : didYouMean(name.path.back(), names));
}

ExprPtr extractItem(const ExprPtr &value, const ExprPtr &key, Span span) {
    const DataType &type = value->type;
    const bool isName = key->is(Expr::Literal) && key->value.isString();
    const DataType &record = type.is(DataType::Array) && isName ? type.element().type : type;
    if (!type.isNested() || (record.is(DataType::Struct) && !isName)) {
        reject(span, type.isNested() ? "INVALID_EXTRACT_FIELD_TYPE" : "INVALID_EXTRACT_BASE_FIELD_TYPE",
               fmt::format("{} is of type {}, which has no part {}.", columnText(*value), type.sqlName(),
                           planText(*key)));
    }
    if (!record.is(DataType::Struct)) {
        return at(span, applied("[]", {value, key}));
    }
    const std::string name(key->value.asString());
    const Schema &fields = record.fields();
    const auto field =
        std::ranges::find_if(fields, [&](const Field &each) { return sameName(each.name, name); });
    if (field == fields.end()) {
        reject(span, "FIELD_NOT_FOUND",
               fmt::format("There is no field `{}` among {}.", name, quotedNames(newColumns(fields))));
    }
    return fieldAt(value, name, field - fields.begin(), span);
}

PlanPtr reach(const PlanPtr &plan, Exprs &wanted) {
    const ColumnSet own = idsOf(plan->output);
    const auto isMissing = [&](const Expr &part) { return part.is(Expr::Column) && !own.contains(part.id); };
    if (!contains(wanted, isMissing) &&
        std::ranges::none_of(wanted, [](const ExprPtr &expr) { return containsAggregate(*expr); })) {
        return plan;
    }
    if (plan->is(Plan::Aggregate)) {
        return reachGroups(plan, wanted);
    }
    Plans children = plan->children;
    for (PlanPtr &child : children) {
        Exprs concealed = selected(child->hidden, [&](const Expr &column) {
            return isMissing(column) && references(wanted).contains(column.id);
        });
        child = passesColumnsUp(*plan) ? reach(child, wanted)
                : plan->is(Plan::Join) ? reach(child, concealed)
                                       : child;
    }
    if (!plan->is(Plan::Project)) {
        return withChildren(plan, std::move(children));
    }
    Plan wider = *plan;
    const ColumnSet used = references(wanted);
    wider.children = std::move(children);
    wider.expressions =
        joinedLists(plan->expressions, selected(wider.child()->output, [&](const Expr &column) {
                        return isMissing(column) && used.contains(column.id);
                    }));
    return settle(std::move(wider));
}

} // namespace stagelight::sql
