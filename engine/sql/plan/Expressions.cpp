#include "engine/sql/plan/Expressions.h"

#include "engine/eval/Runtime.h"
#include "engine/sql/plan/ExprTrees.h"
#include "engine/sql/types/Decimal.h"
#include "engine/sql/types/Errors.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::sql {
namespace {

ExprPtr writtenHere(Expr expr) {
    expr.span = Runtime::current().at;
    return share(std::move(expr));
}

} // namespace

ExprPtr at(Span span, const ExprPtr &expr) {
    Expr copy = *expr;
    copy.span = span;
    return share(std::move(copy));
}

ExprPtr literal(Value value, DataType type) {
    const bool nullable = value.isNone();
    return writtenHere(
        {.resolved = true, .type = std::move(type), .nullable = nullable, .value = std::move(value)});
}

ExprPtr nullLiteral(DataType type) {
    return literal(Value::none(), std::move(type));
}

ExprPtr booleanLiteral(bool value) {
    return literal(Value::boolean(value), DataType::Boolean);
}

ExprPtr integerLiteral(std::int64_t value) {
    return literal(Value::integer(value), fitsType(value, DataType::Int) ? DataType::Int : DataType::Long);
}

ExprPtr stringLiteral(std::string_view text) {
    return literal(Value::string(text), DataType::String);
}

ExprPtr decimalLiteral(std::string_view digits) {
    const std::optional<decimal::Scaled> number = decimal::parse(digits);
    if (!number) {
        raise("ParseException", "INVALID_NUMERIC_LITERAL_RANGE",
              fmt::format("{} is not a decimal number.", digits));
    }
    const int scale = std::max(0, number->scale);
    const Value whole = decimal::rescale(number->digits, number->scale, scale);
    return literal(whole, DataType::decimal(std::max(decimal::countDigits(whole), scale), scale));
}

ExprPtr columnName(std::vector<std::string> path) {
    return writtenHere({.kind = Expr::Name, .path = std::move(path)});
}

ExprPtr parseColumnName(std::string_view text) {
    std::vector<std::string> path(1);
    bool isQuoted = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '`' && !(isQuoted && text.substr(at + 1, 1) == "`")) {
            isQuoted = !isQuoted;
        } else if (text[at] == '.' && !isQuoted) {
            path.emplace_back();
        } else {
            path.back() += text[at];
            at += text[at] == '`' ? 1 : 0;
        }
    }
    if (isQuoted || text.starts_with('.') || text.ends_with('.')) {
        reject({}, "INVALID_ATTRIBUTE_NAME_SYNTAX", fmt::format("{} is not a column's name.", text),
               "Put a name that has a dot in it between backticks.");
    }
    if (text == "*" || text.ends_with(".*")) {
        path.pop_back();
        return star(std::move(path));
    }
    return columnName(std::move(path));
}

ExprPtr star(std::vector<std::string> path) {
    return writtenHere({.kind = Expr::Star, .path = std::move(path)});
}

ExprPtr ordinal(std::int64_t position) {
    return writtenHere({.kind = Expr::Ordinal, .id = position});
}

ExprPtr item(ExprPtr value, ExprPtr key) {
    return writtenHere({.kind = Expr::Item, .children = {std::move(value), std::move(key)}});
}

ExprPtr call(std::string name, Exprs arguments, bool distinct) {
    return writtenHere({.kind = Expr::Call,
                        .children = std::move(arguments),
                        .name = std::move(name),
                        .distinct = distinct});
}

ExprPtr userCall(std::shared_ptr<const UserFunction> function, Exprs arguments) {
    return writtenHere({.kind = Expr::UserCall,
                        .children = std::move(arguments),
                        .name = function->name,
                        .user = std::move(function)});
}

ExprPtr userReduce(std::shared_ptr<const UserFunction> function, ExprPtr argument) {
    return writtenHere({.kind = Expr::Call,
                        .children = {std::move(argument)},
                        .name = "user.reduce",
                        .user = std::move(function)});
}

ExprPtr lambda(std::vector<std::string> parameters, ExprPtr body) {
    return writtenHere({.kind = Expr::Lambda, .children = {std::move(body)}, .path = std::move(parameters)});
}

ExprPtr cast(ExprPtr value, DataType type, bool isTry) {
    return writtenHere(
        {.kind = Expr::Cast, .children = {std::move(value)}, .type = std::move(type), .isTry = isTry});
}

ExprPtr caseWhen(Exprs branches) {
    return writtenHere({.kind = Expr::Case, .children = std::move(branches)});
}

ExprPtr alias(ExprPtr value, std::string name) {
    return writtenHere({.kind = Expr::Alias, .children = {std::move(value)}, .name = std::move(name)});
}

ExprPtr aliases(ExprPtr generator, std::vector<std::string> names) {
    return names.size() == 1
               ? alias(std::move(generator), std::move(names.front()))
               : writtenHere(
                     {.kind = Expr::Alias, .children = {std::move(generator)}, .path = std::move(names)});
}

ExprPtr sortOrder(ExprPtr key, bool ascending, std::optional<bool> nullsFirst) {
    if (key->is(Expr::SortOrder)) {
        key = key->children.front();
    }
    return writtenHere({.kind = Expr::SortOrder,
                        .children = {std::move(key)},
                        .ascending = ascending,
                        .nullsFirst = nullsFirst.value_or(ascending)});
}

Exprs sortOrders(const Exprs &keys) {
    return mapped(keys, [](const ExprPtr &key) {
        return key->is(Expr::SortOrder) ? key : at(key->span, sortOrder(key));
    });
}

ExprPtr over(ExprPtr function, const Exprs &partitionBy, const Exprs &orderBy,
             std::optional<WindowFrame> frame) {
    return writtenHere(
        {.kind = Expr::Window,
         .children = joinedLists(joinedLists({std::move(function)}, partitionBy), sortOrders(orderBy)),
         .id = std::ssize(partitionBy),
         .frame = frame});
}

ExprPtr scalarSubquery(PlanPtr query) {
    return writtenHere({.kind = Expr::ScalarSubquery, .plan = std::move(query)});
}

ExprPtr exists(PlanPtr query) {
    return writtenHere({.kind = Expr::Exists, .plan = std::move(query)});
}

ExprPtr inSubquery(Exprs values, PlanPtr query) {
    return writtenHere({.kind = Expr::InSubquery, .children = std::move(values), .plan = std::move(query)});
}

} // namespace stagelight::sql
