// Expressions, and lists of them, as Spark's plans show them.

#include "engine/sql/explain/Outline.h"
#include "engine/sql/functions/Function.h"
#include "engine/sql/plan/ExprTrees.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/types/Cast.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace stagelight::sql {
namespace {

std::string commaList(const Exprs &exprs, std::string_view separator = ", ") {
    return fmt::format("{}", fmt::join(catalystTexts(exprs), separator));
}

std::string nameWithId(const Expr &named) {
    return fmt::format("{}#{}{}", named.name, named.id != 0 ? named.id : freshId(),
                       named.resolved && named.type.is(DataType::Long) ? "L" : "");
}

std::string frameBoundText(std::int64_t bound) {
    return bound == WindowFrame::unboundedPreceding   ? "unboundedpreceding$()"
           : bound == WindowFrame::unboundedFollowing ? "unboundedfollowing$()"
           : bound == 0                               ? "currentrow$()"
                                                      : std::to_string(bound);
}

Exprs windowKeys(const Expr &window) {
    return {window.children.begin() + 1, window.children.begin() + 1 + window.id};
}
Exprs windowOrders(const Expr &window) {
    return {window.children.begin() + 1 + window.id, window.children.end()};
}

/// The ranks have what they order by as their arguments.
std::string windowFunctionText(const Expr &function, const Expr &window) {
    if (!isCall(function, "rank") && !isCall(function, "dense_rank") && !isCall(function, "percent_rank")) {
        return catalystText(function);
    }
    return fmt::format(
        "{}({})", function.name,
        commaList(mapped(windowOrders(window), [](const ExprPtr &order) { return order->children[0]; })));
}

std::string windowText(const Expr &window) {
    std::vector<std::string> parts = catalystTexts({window.children.begin() + 1, window.children.end()});
    parts.push_back(
        !window.frame
            ? "unspecifiedframe$()"
            : fmt::format("specifiedwindowframe({}Frame, {}, {})", window.frame->byRows ? "Row" : "Range",
                          frameBoundText(window.frame->start), frameBoundText(window.frame->end)));
    return fmt::format("{} windowspecdefinition({})", windowFunctionText(*window.children[0], window),
                       fmt::join(parts, ", "));
}

/// Empty unless the call is written in some other way than a name and its arguments.
std::string operatorText(std::string_view name, const Exprs &arguments) {
    static const std::map<std::string_view, std::string_view> layouts{
        {"and", "({} AND {})"},
        {"or", "({} OR {})"},
        {"div", "({} div {})"},
        {"not", "NOT {}"},
        {"-x", "-{}"},
        {"~", "~{}"},
        {"like", "{} LIKE {}"},
        {"[]", "{}[{}]"},
        {"struct.field", "{}.{}"},
        {"if", "if ({}) {} else {}"},
        {"startswith", "StartsWith({}, {})"},
        {"endswith", "EndsWith({}, {})"},
        {"contains", "Contains({}, {})"},
        {"size", "size({}, false)"},
        {"trim", "trim({}, None)"},
        {"ltrim", "ltrim({}, None)"},
        {"rtrim", "rtrim({}, None)"},
        {"collect_list", "collect_list({}, 0, 0)"},
        {"collect_set", "collect_set({}, 0, 0)"}};
    if (name == "in") {
        return fmt::format("{} IN ({})", catalystText(*arguments[0]),
                           commaList({arguments.begin() + 1, arguments.end()}, ","));
    }
    const auto layout = layouts.find(name);
    if (layout == layouts.end() && std::isalpha(static_cast<unsigned char>(name.front())) != 0) {
        return {};
    }
    std::vector<std::string> texts = catalystTexts(arguments);
    texts.resize(3);
    return layout != layouts.end() ? fmt::format(fmt::runtime(layout->second), texts[0], texts[1], texts[2])
                                   : fmt::format("({} {} {})", texts[0], name, texts[1]);
}

std::string writtenCallText(const Expr &call) {
    const bool isWord = std::isalpha(static_cast<unsigned char>(call.name.front())) != 0;
    if (!call.isMethod && (!isWord || call.name == "and" || call.name == "or" || call.name == "not" ||
                           call.name == "in" || call.name == "like")) {
        return operatorText(call.name, call.children);
    }
    const bool countsRows =
        call.name == "count" && call.children.size() == 1 && call.children[0]->is(Expr::Star);
    return fmt::format("'{}({}{})",
                       call.name == "not" ? "`!`"
                       : isWord           ? call.name
                                          : "`" + call.name + "`",
                       call.distinct ? "distinct " : "", countsRows ? "1" : commaList(call.children));
}

std::string resolvedCallText(const Expr &call) {
    const Function &function = *call.function;
    std::string_view name = function.firstName();
    Exprs arguments = call.children;
    if (name == "avg" && arguments[0]->isImplicit && arguments[0]->is(Expr::Cast) &&
        arguments[0]->children[0]->type.isNumeric()) {
        arguments = arguments[0]->children;
    } else if (name == "lag" && arguments[1]->is(Expr::Literal)) {
        arguments[1] = integerLiteral(-arguments[1]->value.asInteger());
    }
    if (std::string text = operatorText(name, arguments); !text.empty()) {
        return text;
    }
    if (!function.shown.empty() && function.shown.find_first_of("{(") == std::string_view::npos &&
        !function.window) {
        name = function.shown;
    } else if (!call.isImplicit && name != "avg") {
        name = call.name;
    }
    return fmt::format("{}({}{})", name, call.distinct ? "distinct " : "", commaList(arguments));
}

} // namespace

std::string catalystText(const Expr &expr) {
    const auto child = [&](std::size_t index) { return catalystText(*expr.children[index]); };
    switch (expr.kind) {
    case Expr::Name: return "'" + columnText(expr);
    case Expr::Ordinal: return fmt::format("unresolvedordinal({})", expr.id);
    case Expr::Item: return fmt::format("{}[{}]", child(0), child(1));
    case Expr::Literal: return toText(expr.value, expr.type);
    case Expr::Column: return nameWithId(expr);
    case Expr::Outer: return "outer(" + nameWithId(expr) + ")";
    case Expr::Variable: return "lambda " + nameWithId(expr);
    case Expr::Lambda: return fmt::format("lambdafunction({}, false)", commaList(expr.children));
    case Expr::Call: return expr.function ? resolvedCallText(expr) : writtenCallText(expr);
    case Expr::UserCall: return fmt::format("{}({})", expr.user->name, commaList(expr.children));
    case Expr::Cast:
        return fmt::format("{}cast({} as {})", expr.isTry ? "try_" : "", child(0), expr.type.simpleString());
    case Expr::Case: return caseText(catalystTexts(expr.children));
    case Expr::Alias: return child(0) + " AS " + nameWithId(expr);
    case Expr::SortOrder: return child(0) + orderSuffix(expr);
    case Expr::Window: return windowText(expr);
    case Expr::ScalarSubquery: return fmt::format("scalar-subquery#{} []", expr.plan->id);
    case Expr::Exists: return fmt::format("exists#{} []", expr.plan->id);
    case Expr::InSubquery: return fmt::format("{} IN (list#{} [])", commaList(expr.children), expr.plan->id);
    default: return columnText(expr);
    }
}

std::vector<std::string> catalystTexts(const Exprs &exprs) {
    std::vector<std::string> texts(exprs.size());
    std::ranges::transform(exprs, texts.begin(), [](const ExprPtr &expr) { return catalystText(*expr); });
    return texts;
}

std::string listed(std::vector<std::string> items, std::string_view separator) {
    constexpr std::size_t mostShown = 25;
    if (const std::size_t count = items.size(); count > mostShown) {
        items.resize(mostShown);
        items.push_back(fmt::format("... {} more fields", count - mostShown));
    }
    return fmt::format("[{}]", fmt::join(items, separator));
}

std::string counted(std::string_view label, const std::vector<std::string> &items) {
    return items.empty() ? fmt::format("{}: []", label)
                         : fmt::format("{} [{}]: [{}]", label, items.size(), fmt::join(items, ", "));
}

std::string windowArguments(const Exprs &windows) {
    const Expr &first = *windows.front()->children.front();
    std::string text = listed(windows);
    for (const Exprs &list : {windowKeys(first), windowOrders(first)}) {
        text += list.empty() ? "" : ", " + listed(list);
    }
    return text;
}

std::string expandArguments(const Exprs &cells, const Exprs &columns) {
    std::vector<std::string> rows;
    for (auto row = cells.begin(); row != cells.end(); row += std::ssize(columns)) {
        rows.push_back(listed(Exprs(row, row + std::ssize(columns))));
    }
    return listed(std::move(rows)) + ", " + listed(columns);
}

std::string groupLimitArguments(const Expr &window, const ExprPtr &ranking, std::string_view limit) {
    return fmt::format("{}{}, {}, {}", window.id == 0 ? "" : listed(windowKeys(window)) + ", ",
                       listed(windowOrders(window)), windowFunctionText(*ranking, window), limit);
}

} // namespace stagelight::sql
