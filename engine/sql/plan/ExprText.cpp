#include "engine/sql/functions/Function.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/plan/PlanTrees.h"
#include "engine/sql/types/Cast.h"
#include "engine/value/Sequences.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::sql {
namespace {

class ExprWriter {
public:
    explicit ExprWriter(bool forPlan) : forPlan(forPlan) {}

    std::string write(const Expr &expr) const {
        switch (expr.kind) {
        case Expr::Name: return fmt::format("{}", fmt::join(expr.path, "."));
        case Expr::Star: return expr.path.empty() ? "*" : fmt::format("{}.*", fmt::join(expr.path, "."));
        case Expr::Ordinal: return std::to_string(expr.id);
        case Expr::Item: return fmt::format("{}[{}]", child(expr, 0), child(expr, 1));
        case Expr::Literal: return writeLiteral(expr.value, expr.type);
        case Expr::Column:
            return forPlan && !expr.path.empty() ? expr.path.back() + "." + expr.name : expr.name;
        case Expr::Outer: return "outer(" + expr.name + ")";
        case Expr::Call:
        case Expr::UserCall: return writeCall(expr);
        case Expr::Cast:
            return expr.isImplicit && !forPlan ? child(expr, 0)
                                               : fmt::format("{}CAST({} AS {})", expr.isTry ? "TRY_" : "",
                                                             child(expr, 0), expr.type.sqlName());
        case Expr::Case: return writeCase(expr);
        case Expr::Alias: {
            const std::string value = child(expr, 0);
            return value == expr.name || (!forPlan && expr.isImplicit) ? value : value + " AS " + expr.name;
        }
        case Expr::SortOrder: return child(expr, 0) + orderSuffix(expr);
        case Expr::Window: return writeWindow(expr);
        case Expr::Lambda: return "lambdafunction(" + list(expr.children) + ")";
        case Expr::Variable: return forPlan ? expr.name : "namedlambdavariable()";
        case Expr::ScalarSubquery: return "scalarsubquery(" + outerNames(expr.plan) + ")";
        case Expr::Exists: return "exists(" + outerNames(expr.plan) + ")";
        case Expr::InSubquery: return fmt::format("({} IN (listquery()))", list(expr.children));
        }
        return {};
    }

    std::string list(std::span<const ExprPtr> exprs) const {
        std::string text;
        for (const ExprPtr &expr : exprs) {
            text += (&expr == exprs.data() ? "" : ", ") + write(*expr);
        }
        return text;
    }

private:
    std::string child(const Expr &expr, std::size_t index) const { return write(*expr.children[index]); }

    std::string writeLiteral(const Value &value, const DataType &type) const {
        return type.is(DataType::String) && !forPlan ? toText(value, type, "NULL")
                                                     : toSqlLiteral(value, type);
    }

    /// In a layout, `{}` is the next argument and `{*}` all the rest.
    std::string writeCall(const Expr &expr) const {
        if (expr.isImplicit) {
            return expr.name;
        }
        std::string_view layout = expr.name;
        if (const Function *function = expr.function ? expr.function : findFunction(expr.name);
            function && !function->shown.empty() && function->firstName() == expr.name) {
            layout = function->shown;
        }
        if (isCall(expr, "first") || isCall(expr, "last")) {
            return fmt::format("{}({})", expr.name, child(expr, 0));
        }
        if (expr.is(Expr::UserCall) || layout.find_first_of("{(") == layout.npos) {
            return fmt::format("{}({}{})", expr.user ? expr.user->name : layout,
                               expr.distinct ? "DISTINCT " : "", list(expr.children));
        }
        std::string text;
        std::span<const ExprPtr> rest = expr.children;
        for (std::size_t at = layout.find('{'); at != layout.npos; at = layout.find('{')) {
            const std::size_t taken =
                layout[at + 1] == '*' ? rest.size() : std::min<std::size_t>(1, rest.size());
            text.append(layout.substr(0, at)).append(list(rest.first(taken)));
            rest = rest.subspan(taken);
            layout.remove_prefix(layout.find('}') + 1);
        }
        return text.append(layout);
    }

    static std::string outerNames(const PlanPtr &subquery) {
        std::vector<std::string> names;
        forEachNode(subquery, [&](const Plan &node) {
            const Exprs outer =
                collected(expressionsOf(node), [](const Expr &part) { return part.is(Expr::Outer); });
            std::ranges::transform(outer, std::back_inserter(names), &Expr::name);
        });
        return fmt::format("{}", fmt::join(names, ", "));
    }

    std::string writeCase(const Expr &expr) const {
        std::vector<std::string> parts(expr.children.size());
        std::ranges::transform(expr.children, parts.begin(),
                               [&](const ExprPtr &part) { return write(*part); });
        return caseText(parts);
    }

    static std::string writeBound(std::int64_t bound, bool isFromSql) {
        if (bound == WindowFrame::unboundedPreceding || bound == WindowFrame::unboundedFollowing) {
            return bound < 0 ? "UNBOUNDED PRECEDING" : "UNBOUNDED FOLLOWING";
        }
        if (bound < 0 && isFromSql) {
            return fmt::format("{} PRECEDING", -bound);
        }
        return bound == 0 ? "CURRENT ROW" : fmt::format("{} FOLLOWING", bound);
    }

    std::string writeWindow(const Expr &expr) const {
        const std::span<const ExprPtr> keys = std::span(expr.children).subspan(1, expr.id);
        const std::span<const ExprPtr> orders = std::span(expr.children).subspan(1 + expr.id);
        std::vector<std::string> parts;
        if (!keys.empty()) {
            parts.push_back("PARTITION BY " + list(keys));
        }
        if (!orders.empty()) {
            parts.push_back("ORDER BY " + list(orders));
        }
        if (expr.frame) {

            parts.push_back(fmt::format("{} BETWEEN {} AND {}", expr.frame->byRows ? "ROWS" : "RANGE",
                                        writeBound(expr.frame->start, expr.isImplicit),
                                        writeBound(expr.frame->end, expr.isImplicit)));
        }
        return fmt::format("{} OVER ({})", child(expr, 0), fmt::join(parts, " "));
    }

    bool forPlan;
};

} // namespace

std::string caseText(const std::vector<std::string> &parts) {
    std::string text = "CASE";
    for (std::size_t index = 0; index < parts.size(); ++index) {
        text += (index % 2 == 1 ? " THEN " : index + 1 < parts.size() ? " WHEN " : " ELSE ") + parts[index];
    }
    return text + " END";
}

std::string orderSuffix(const Expr &order) {
    return fmt::format(" {} NULLS {}", order.ascending ? "ASC" : "DESC", order.nullsFirst ? "FIRST" : "LAST");
}

std::string columnText(const Expr &expr) {
    return ExprWriter(false).write(expr);
}

std::string planText(const Expr &expr) {
    return ExprWriter(true).write(expr);
}

std::string planText(const Exprs &exprs) {
    return ExprWriter(true).list(exprs);
}

} // namespace stagelight::sql
