// Queries and the clauses of SELECT.

#include "engine/sql/functions/Catalogue.h"
#include "engine/sql/parser/SqlGrammar.h"
#include "engine/value/ProgramError.h"

#include <algorithm>

namespace stagelight::sql {
namespace {

bool callsAggregate(const ExprPtr &expr) {
    static const std::vector<FunctionInfo> functions = builtInFunctions();
    const auto isIt = [&](const FunctionInfo &function) {
        return function.kind == FunctionInfo::Kind::Aggregate && sameName(function.name, expr->name);
    };
    return (expr->is(Expr::Call) && std::ranges::any_of(functions, isIt)) ||
           std::ranges::any_of(expr->children, callsAggregate);
}

PlanPtr withHint(PlanPtr rows, const std::string &name, Exprs arguments) {
    if (name != "repartition" && name != "coalesce") {
        std::vector<std::string> tables;
        for (const ExprPtr &argument : arguments) {
            tables.push_back(columnText(*argument));
        }
        return hint(std::move(rows), name, std::move(tables));
    }
    int partitions = 0;
    if (!arguments.empty() && arguments.front()->type.is(DataType::Int)) {
        partitions = static_cast<int>(arguments.front()->value.asInteger());
        arguments.erase(arguments.begin());
    }
    return name == "coalesce" ? coalesce(std::move(rows), partitions)
                              : repartition(std::move(rows), partitions, std::move(arguments));
}

} // namespace

bool SqlGrammar::isAtQuery(std::size_t ahead) const {
    return isAtAny("SELECT WITH", ahead) || (isAt("VALUES", ahead) && !isAtAny(", )", ahead + 1));
}

PlanPtr SqlGrammar::query() {
    const Level level(*this);
    std::vector<std::pair<std::string, PlanPtr>> named;
    refuseAny("WITH RECURSIVE");
    if (accept("WITH")) {
        named = listOf([&] {
            std::string name = takeName();
            const auto columns = isAt("(") && !isAtQuery(1) ? takeNameList() : std::vector<std::string>();
            accept("AS");
            PlanPtr definition = bracketedQuery();
            return std::pair(std::move(name), columns.empty() ? definition : alias(definition, "", columns));
        });
    }
    PlanPtr rows = organized(unions());
    for (; !named.empty(); named.pop_back()) {
        rows = with(named.back().first, named.back().second, rows);
    }
    return rows;
}

PlanPtr SqlGrammar::bracketedQuery() {
    expect("(");
    PlanPtr rows = query();
    expect(")");
    return rows;
}

PlanPtr SqlGrammar::unions() {
    PlanPtr rows = intersections();
    while (isAtAny("UNION EXCEPT MINUS")) {
        const bool isUnion = take().text == "UNION";
        const bool keepsAll = !accept("DISTINCT") && accept("ALL");
        const PlanPtr other = intersections();
        rows = !isUnion   ? except(rows, other, keepsAll)
               : keepsAll ? unionAll(rows, other)
                          : distinct(unionAll(rows, other));
    }
    return rows;
}

PlanPtr SqlGrammar::intersections() {
    PlanPtr rows = queryPrimary();
    while (accept("INTERSECT")) {
        const bool keepsAll = !accept("DISTINCT") && accept("ALL");
        rows = intersect(rows, queryPrimary(), keepsAll);
    }
    return rows;
}

PlanPtr SqlGrammar::queryPrimary() {
    return isAt("(")         ? bracketedQuery()
           : isAt("VALUES")  ? values()
           : accept("TABLE") ? table(tableName())
                             : select();
}

PlanPtr SqlGrammar::organized(PlanPtr rows) {
    const auto orders = [&] { return listOf([&] { return sortItem(keyOrPosition()); }); };
    refuseAny("ORDER BY ALL");
    if (accept("ORDER BY")) {
        rows = sort(rows, orders());
    }
    if (accept("CLUSTER BY")) {
        const Exprs keys = expressions();
        rows = sort(repartition(rows, 0, keys), keys, false);
    }
    if (accept("DISTRIBUTE BY")) {
        rows = repartition(rows, 0, expressions());
    }
    if (accept("SORT BY")) {
        rows = sort(rows, orders(), false);
    }
    if (accept("WINDOW")) {
        // Each has been read already, where it is used.
        listOf([&] {
            takeName();
            expect("AS");
            return windowClause();
        });
        return organized(rows);
    }
    const std::int64_t most = !accept("LIMIT ALL") && accept("LIMIT") ? takeInteger() : -1;
    if (accept("OFFSET")) {
        rows = offset(rows, takeInteger());
    }
    refuseAny("|>");
    return most < 0 ? rows : limit(rows, most);
}

PlanPtr SqlGrammar::select() {
    expect("SELECT");
    std::vector<Hint> given = hints();
    const bool isDistinct = !accept("ALL") && accept("DISTINCT");
    if (isAt("TOP") && isAt(Token::Number, 1)) {
        take();
        failHere("Spark has no TOP. Write LIMIT at the end of the query.");
    }
    Exprs items = listOf([&] { return selectItem(); });
    PlanPtr rows = accept("FROM") ? fromClause() : oneRow();
    if (accept("WHERE")) {
        rows = filter(rows, expression());
    }
    rows = isAt("GROUP BY") ? grouped(rows, std::move(items))
           : isAt("HAVING") ? aggregate(rows, {}, std::move(items))
                            : project(rows, std::move(items));
    if (accept("HAVING")) {
        rows = filter(rows, expression());
    }
    rows = isDistinct ? distinct(rows) : rows;
    for (; !given.empty(); given.pop_back()) {
        rows = withHint(rows, given.back().name, given.back().arguments);
    }
    return rows;
}

std::vector<SqlGrammar::Hint> SqlGrammar::hints() {
    std::vector<Hint> found;
    while (accept("/*+")) {
        while (!accept("*/")) {
            refuseAny("REPARTITION_BY_RANGE");
            found.push_back({foldName(takeName())});
            if (accept("(")) {
                found.back().arguments = expressions();
                expect(")");
            }
            accept(",");
        }
    }
    return found;
}

PlanPtr SqlGrammar::grouped(PlanPtr rows, Exprs items) {
    expect("GROUP BY");
    refuseAny("GROUPING SETS");
    Exprs keys;
    Grouping grouping = accept("ROLLUP (") ? Grouping::Rollup
                        : accept("CUBE (") ? Grouping::Cube
                                           : Grouping::Plain;
    if (accept("ALL")) {
        for (std::size_t index = 0; index < items.size(); ++index) {
            if (!callsAggregate(items[index])) {
                keys.push_back(ordinal(static_cast<std::int64_t>(index) + 1));
            }
        }
    } else {
        keys = listOf([&] {
            refuseAny("ROLLUP (,CUBE (");
            return keyOrPosition();
        });
    }
    if (grouping != Grouping::Plain) {
        expect(")");
    }
    grouping = accept("WITH ROLLUP") ? Grouping::Rollup : accept("WITH CUBE") ? Grouping::Cube : grouping;
    refuseAny("GROUPING SETS");
    return aggregate(std::move(rows), std::move(keys), std::move(items), grouping);
}

ExprPtr SqlGrammar::keyOrPosition() {
    ExprPtr key = expression();
    return key->is(Expr::Literal) && key->type.is(DataType::Int) ? ordinal(key->value.asInteger()) : key;
}

ExprPtr SqlGrammar::sortItem(ExprPtr key) {
    const bool ascending = accept("ASC") || !accept("DESC");
    const std::optional<bool> nullsFirst = accept("NULLS FIRST")  ? std::optional(true)
                                           : accept("NULLS LAST") ? std::optional(false)
                                                                  : std::nullopt;
    return sortOrder(std::move(key), ascending, nullsFirst);
}

bool SqlGrammar::isAtAlias() const {
    return isAtName() && !isAt("BY", 1) &&
           !isAtAny("FROM WHERE HAVING LIMIT OFFSET UNION EXCEPT MINUS INTERSECT WINDOW LATERAL JOIN INNER "
                    "CROSS LEFT RIGHT FULL SEMI ANTI NATURAL ON USING PIVOT UNPIVOT TABLESAMPLE");
}

ExprPtr SqlGrammar::selectItem() {
    ExprPtr value = expression();
    if (value->is(Expr::Star) && isAt("EXCEPT (") && !isAtQuery(2)) {
        unsupported("* EXCEPT in SQL", "Name the columns that you want.");
    }
    if (!accept("AS") && !isAtAlias()) {
        return value;
    }
    return isAt("(") ? aliases(value, takeNameList()) : alias(value, takeName());
}

} // namespace stagelight::sql
