#include "engine/eval/Spelling.h"
#include "engine/sql/Context.h"
#include "engine/sql/analysis/Analysis.h"
#include "engine/sql/functions/Typing.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/types/Coercion.h"
#include "engine/sql/types/Errors.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace stagelight::sql {
namespace {

[[noreturn]] void rejectFunction(const Expr &call) {
    if (isLackingFunction(call.name)) {
        unsupportedAt(call.span, "the SQL function " + call.name);
    }
    std::vector<std::string> known;
    for (const FunctionInfo &function : builtInFunctions()) {
        known.emplace_back(function.name);
    }
    reject(call.span, "UNRESOLVED_ROUTINE", fmt::format("There is no function called `{}`.", call.name),
           didYouMean(call.name, known));
}

ExprPtr typeUserCall(Expr call) {
    const UserFunction &function = *call.user;
    if (!function.parameters.empty() && function.parameters.size() != call.children.size()) {
        reject(call.span, "WRONG_NUM_ARGS.WITHOUT_SUGGESTION",
               fmt::format("`{}` takes {} arguments, not {}.", function.name, function.parameters.size(),
                           call.children.size()));
    }
    for (std::size_t index = 0; index < function.parameters.size(); ++index) {
        if (!castsImplicitly(call.children[index]->type, function.parameters[index])) {
            rejectArgument(call, index, "of type " + function.parameters[index].sqlName());
        }
        call.children[index] = converted(call.children[index], function.parameters[index]);
    }
    call.kind = Expr::UserCall;
    call.value = function.bind(schemaOf(call.children));
    call.type = function.result.type;
    call.nullable = function.result.nullable;
    call.resolved = true;
    return share(std::move(call));
}

/// A node whose type is its first child's.
ExprPtr typeAsChild(Expr expr) {
    expr.type = expr.children.front()->type;
    expr.nullable = expr.children.front()->nullable;
    expr.resolved = true;
    return share(std::move(expr));
}

/// The frame that Spark gives a window function, whatever the program says.
WindowFrame ownFrame(const Expr &function) {
    if (isCall(function, "lag") || isCall(function, "lead")) {
        const std::int64_t offset =
            constantArgument(function, 1).asInteger() * (isCall(function, "lag") ? -1 : 1);
        return {true, offset, offset};
    }
    return {.byRows = !isCall(function, "cume_dist"), .end = 0};
}

void checkFrame(const Expr &window) {
    const WindowFrame &frame = *window.frame;
    const std::span<const ExprPtr> orders = std::span(window.children).subspan(1 + window.id);
    const auto isOffset = [](std::int64_t bound) {
        return bound != 0 && bound != WindowFrame::unboundedPreceding &&
               bound != WindowFrame::unboundedFollowing;
    };
    if (frame.start > frame.end) {
        reject(window.span, "DATATYPE_MISMATCH.SPECIFIED_WINDOW_FRAME_WRONG_COMPARISON",
               "A window's frame cannot start after it ends.");
    }
    if (!frame.byRows && (isOffset(frame.start) || isOffset(frame.end)) &&
        (orders.size() != 1 || (!orders[0]->type.isNumeric() && !orders[0]->type.is(DataType::Date)))) {
        reject(window.span,
               orders.size() > 1 ? "DATATYPE_MISMATCH.RANGE_FRAME_MULTI_ORDER"
                                 : "DATATYPE_MISMATCH.RANGE_FRAME_INVALID_TYPE",
               "A range between two offsets needs a window that is ordered by one number or date.");
    }
}

} // namespace

ExprPtr Analysis::resolve(const ExprPtr &expr, const Scope &scope) const {
    Expr node = *expr;
    switch (expr->kind) {
    case Expr::Literal: return expr;
    case Expr::Name: return resolveName(expr, scope);
    case Expr::Column: return scope.refresh(*expr);
    case Expr::Ordinal: return integerLiteral(expr->id);
    case Expr::Star:
        reject(expr->span, "INVALID_USAGE_OF_STAR_OR_REGEX", "A * cannot stand for one value here.");
    case Expr::Lambda: return resolveLambda(std::move(node), *expr, {}, scope);

    case Expr::Call:
    case Expr::UserCall: return resolveCall(std::move(node), scope, false);
    case Expr::Window: return resolveWindow(std::move(node), scope);
    case Expr::Cast:
        // The cast of an alias keeps its name.
        node.children = {resolve(expr->children.front(), scope)};
        if (const ExprPtr inner = node.children.front(); inner->is(Expr::Alias)) {
            node.children = inner->children;
            return named(typeCast(std::move(node)), inner->name);
        }
        return typeCast(std::move(node));
    default: break;
    }
    node.children = resolveValues(expr->children, scope);
    switch (expr->kind) {
    case Expr::Item: return extractItem(node.children[0], node.children[1], node.span);
    case Expr::Case: return typeCase(std::move(node));
    case Expr::Alias: node.id = freshId(); return typeAsChild(std::move(node));
    case Expr::SortOrder: needsOrder(node); return typeAsChild(std::move(node));
    default: return resolveSubquery(std::move(node), scope);
    }
}

ExprPtr Analysis::resolveValue(const ExprPtr &expr, const Scope &scope) const {
    return withoutAlias(resolve(expr, scope));
}

Exprs Analysis::resolveValues(const Exprs &exprs, const Scope &scope) const {
    return mapped(exprs, [&](const ExprPtr &expr) { return resolveValue(expr, scope); });
}

Exprs Analysis::resolveList(const Exprs &exprs, Scope scope) const {
    Exprs items;
    Exprs earlier;
    scope.addAliases(earlier);
    for (const ExprPtr &expr : exprs) {
        if (expr->is(Expr::Call) && expr->name == "star.except") {
            const ColumnSet unwanted =
                idsOf(resolveValues({expr->children.begin() + 1, expr->children.end()}, scope));
            if (unwanted.contains(0)) {
                unsupportedAt(expr->span, "* EXCEPT with anything but whole columns");
            }
            items = joinedLists(std::move(items),
                                selected(scope.expand(*expr->children[0]),
                                         [&](const Expr &column) { return !unwanted.contains(column.id); }));
            continue;
        }
        if (expr->is(Expr::Star)) {
            items =
                joinedLists(std::move(items), expr->children.empty() ? scope.expand(*expr)
                                                                     : resolveList(expr->children, scope));
            continue;
        }
        items.push_back(resolve(expr, scope));
        if (const ExprPtr item = items.back(); item->isImplicit && item->is(Expr::Alias)) {
            items.back() = named(item, item->name);
        } else if (item->is(Expr::Alias) && !isGeneratorCall(*item->children.front())) {
            earlier.push_back(item);
        }
    }
    return items;
}

ExprPtr Analysis::resolveName(const ExprPtr &name, const Scope &scope) const {
    for (const ExprPtr &variable : variables | std::views::reverse) {
        if (sameName(variable->name, name->path.front())) {
            ExprPtr value = at(name->span, variable);
            for (const std::string &field : name->path | std::views::drop(1)) {
                value = extractItem(value, stringLiteral(field), name->span);
            }
            return value;
        }
    }
    if (ExprPtr found = scope.find(*name)) {
        return found;
    }
    if (const ExprPtr found = outer ? outer->find(*name) : nullptr) {
        return rewriteUp(found, [](const ExprPtr &part) {
            Expr copy = *part;
            copy.kind = part->is(Expr::Column) ? Expr::Outer : part->kind;
            return share(std::move(copy));
        });
    }
    if (const std::string word = foldName(columnText(*name));
        word == "current_date" || word == "current_timestamp") {
        return at(name->span, applied(word, {}));
    }
    scope.rejectName(*name);
}

ExprPtr Analysis::resolveCall(Expr call, const Scope &scope, bool isWindowed) const {
    call.name = foldName(call.name);
    if (const auto registered = context.functions.find(call.name);
        !call.user && registered != context.functions.end()) {
        call.kind = Expr::UserCall;
        call.user = registered->second;
    }
    if ((call.name == "+" || call.name == "-") && call.children.back()->is(Expr::Call) &&
        sameName(call.children.back()->name, "make_interval")) {
        // Months and days together are no type of Stagelight's, so they can only be added to a time at once.
        call.children = joinedLists({call.children.front()}, call.children.back()->children);
        call.name = call.name == "+" ? "calendar.later" : "calendar.earlier";
    }
    if (call.name == "aggregate.filter") {
        return resolveFiltered(call, scope, isWindowed);
    }
    if (call.name == "count" && !call.distinct && call.children.size() == 1 &&
        call.children[0]->is(Expr::Star)) {
        if (!call.children[0]->path.empty()) {
            reject(call.span, "INVALID_USAGE_OF_STAR_OR_REGEX", "count cannot take a table's *.",
                   "Write count(*), or name the columns.");
        }
        call.children = {integerLiteral(1)};
    }
    call.function = call.is(Expr::Call) ? findFunction(call.name) : nullptr;
    const std::optional<DataType> target = call.function || call.user ? std::nullopt : simpleType(call.name);
    if (target && call.children.size() == 1) {
        return resolve(at(call.span, cast(call.children.front(), *target)), scope);
    }
    if (!call.function && !call.user) {
        rejectFunction(call);
    }
    const bool gathers = isAggregateCall(call) && !isWindowed;
    const Scope inner = gathers ? scope.insideAggregate() : Scope();
    Exprs arguments;
    for (const ExprPtr &argument : call.children) {
        const Exprs more = argument->is(Expr::Lambda)
                               ? Exprs{resolveLambda(*argument, call, arguments, scope)}
                           : argument->is(Expr::Star) ? resolveList({argument}, scope)
                                                      : Exprs{resolve(argument, gathers ? inner : scope)};
        arguments.insert(arguments.end(), more.begin(), more.end());
    }
    call.children =
        call.name == "struct" || call.name == "arrays_zip" ? arguments : mapped(arguments, withoutAlias);
    if (isCall(call, "struct")) {
        // Its fields' names go into its type, and into its own name.
        call.name = columnText(call);
        call.isImplicit = true;
    }
    if (!call.function) {
        return typeUserCall(std::move(call));
    }
    if ((call.function->window || (call.function->aggregation && !call.function->aggregation->merge)) &&
        !isWindowed) {
        reject(call.span, "WINDOW_FUNCTION_WITHOUT_OVER_CLAUSE",
               fmt::format("{} needs a window.", columnText(call)), "Follow it with over(…).");
    }
    if (gathers && contains(call.children, isAggregateCall)) {
        reject(call.span, "NESTED_AGGREGATE_FUNCTION",
               fmt::format("{} has an aggregate inside an aggregate.", columnText(call)),
               "Aggregate in two steps.");
    }
    if (gathers) {
        checkPlain(call.children, "an aggregate's arguments");
    }
    if (call.distinct && !gathers) {
        reject(call.span,
               isWindowed ? "DISTINCT_WINDOW_FUNCTION_UNSUPPORTED"
                          : "INVALID_SQL_SYNTAX.FUNCTION_WITH_UNSUPPORTED_SYNTAX",
               fmt::format("{} cannot have DISTINCT here.", call.name));
    }
    if (call.user) {
        call.value = call.user->bind(schemaOf({call.children.front(), call.children.front()}));
    }
    const ExprPtr typed = typeCall(std::move(call));
    return withChildren(typed, mapped(typed->children, withoutAlias));
}

ExprPtr Analysis::resolveFiltered(const Expr &call, const Scope &scope, bool isWindowed) const {
    const ExprPtr aggregate = resolveValue(call.children[0], scope);
    if (!isAggregateCall(*aggregate)) {
        reject(call.span, "INVALID_SQL_SYNTAX.FUNCTION_WITH_UNSUPPORTED_SYNTAX",
               fmt::format("{} is no aggregate, so it cannot have FILTER.", columnText(*aggregate)));
    }
    const bool keepsNulls = (isCall(*aggregate, "first") || isCall(*aggregate, "last")) &&
                            aggregate->children[0]->nullable && !constantArgument(*aggregate, 1).asBool();
    if (isWindowed || keepsNulls) {
        unsupportedAt(call.span, "FILTER over a window, or after first or last without IGNORE NULLS");
    }
    const ExprPtr condition = asCondition(resolveValue(call.children[1], scope.insideAggregate()),
                                          "INVALID_AGGREGATE_FILTER.NOT_BOOLEAN");
    checkPlain({condition}, "an aggregate's FILTER");
    Expr filtered = *restrictedTo(aggregate, condition);
    filtered.name = fmt::format("{} FILTER (WHERE {})", columnText(*aggregate), columnText(*condition));
    filtered.isImplicit = true;
    return share(std::move(filtered));
}

ExprPtr Analysis::resolveLambda(Expr lambda, const Expr &call, const Exprs &earlier,
                                const Scope &scope) const {
    if (!call.function || !call.function->lambdaParameters || earlier.empty()) {
        reject(lambda.span, "INVALID_LAMBDA_FUNCTION_CALL.NON_HIGHER_ORDER_FUNCTION",
               "A lambda function cannot stand here.",
               "It goes after the array or map in a function such as transform or filter.");
    }
    const Schema offered = call.function->lambdaParameters(earlier);
    const bool mayOmitLast = offered.back().name == "index";
    if (lambda.path.size() != offered.size() && (!mayOmitLast || lambda.path.size() + 1 != offered.size())) {
        reject(lambda.span, "INVALID_LAMBDA_FUNCTION_CALL.NUM_ARGS_MISMATCH",
               fmt::format("This lambda function needs {} parameters, not {}.", offered.size(),
                           lambda.path.size()));
    }
    Analysis inner = *this;
    lambda.children.resize(1);
    for (const std::string &name : lambda.path) {
        const Field &parameter = offered[lambda.children.size() - 1];
        inner.variables.push_back(share({.kind = Expr::Variable,
                                         .name = name,
                                         .id = std::ssize(inner.variables),
                                         .resolved = true,
                                         .type = parameter.type,
                                         .nullable = parameter.nullable}));
        lambda.children.push_back(inner.variables.back());
    }
    lambda.children[0] = inner.resolveValue(lambda.children[0], scope);
    return typeAsChild(std::move(lambda));
}

ExprPtr Analysis::resolveWindow(Expr window, const Scope &scope) const {
    const ExprPtr written = withoutAlias(window.children.front());
    const ExprPtr function =
        written->is(Expr::Call) ? resolveCall(*written, scope, true) : resolveValue(written, scope);
    if (!function->function || (!function->function->window && !isAggregateCall(*function))) {
        reject(window.span, "UNSUPPORTED_EXPR_FOR_WINDOW",
               fmt::format("{} is neither an aggregate nor a window function.", columnText(*function)),
               "Put over(…) straight after the aggregate, before rounding or other work.");
    }
    window.children =
        joinedLists({function}, resolveValues({window.children.begin() + 1, window.children.end()}, scope));
    const bool isOrdered = std::ssize(window.children) > 1 + window.id;
    if (function->function->window) {
        if (!isOrdered) {
            reject(window.span, "WINDOW_FUNCTION_FRAME_NOT_ORDERED",
                   fmt::format("{} needs a window that is ordered.", columnText(*function)),
                   "Add orderBy to the window.");
        }
        if (window.frame && *window.frame != ownFrame(*function)) {
            reject(window.span, "WINDOW_FUNCTION_AND_FRAME_MISMATCH",
                   fmt::format("{} cannot have this frame.", columnText(*function)),
                   "Leave out rowsBetween or rangeBetween.");
        }
        window.frame = ownFrame(*function);
    } else if (!window.frame) {
        window.frame = isOrdered ? WindowFrame{.byRows = false, .end = 0} : WindowFrame();
    }
    checkFrame(window);
    return typeAsChild(std::move(window));
}

ExprPtr Analysis::resolveSubquery(Expr subquery, const Scope &scope) const {
    Analysis inner = *this;
    inner.outer = &scope;
    subquery.plan = inner.resolve(subquery.plan);
    Exprs columns = subquery.plan->output;
    const std::size_t wanted = subquery.is(Expr::InSubquery) ? subquery.children.size() : 1;
    if (!subquery.is(Expr::Exists) && columns.size() != wanted) {
        reject(subquery.span,
               subquery.is(Expr::InSubquery)
                   ? "DATATYPE_MISMATCH.IN_SUBQUERY_LENGTH_MISMATCH"
                   : "INVALID_SUBQUERY_EXPRESSION.SCALAR_SUBQUERY_RETURN_MORE_THAN_ONE_OUTPUT_COLUMN",
               fmt::format("This sub-query has to give {} column{}, not {}.", wanted, wanted == 1 ? "" : "s",
                           columns.size()));
    }
    for (std::size_t index = 0; index < subquery.children.size(); ++index) {
        applied("=", {subquery.children[index], columns[index]});
    }
    subquery.type = subquery.is(Expr::ScalarSubquery) ? columns.front()->type : DataType::Boolean;
    subquery.nullable = !subquery.is(Expr::Exists);
    subquery.resolved = true;
    return share(std::move(subquery));
}

} // namespace stagelight::sql
