// Queries and the clauses of SELECT.

#include "engine/sql/functions/Catalogue.h"
#include "engine/sql/parser/SqlGrammar.h"
#include "engine/sql/plan/ExprTrees.h"
#include "engine/sql/plan/PlanTrees.h"
#include "engine/value/ProgramError.h"

#include <algorithm>
#include <ranges>
#include <set>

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

/// Each of the first with each of the second, as ascending lists.
GroupingSetList combinedSets(const GroupingSetList &first, const GroupingSetList &second) {
    constexpr std::size_t mostSets = 4096;
    if (first.size() * second.size() > mostSets) {
        unsupported("more than 4,096 grouping sets");
    }
    GroupingSetList sets;
    for (const std::vector<int> &left : first) {
        for (const std::vector<int> &right : second) {
            std::set<int> both(left.begin(), left.end());
            both.insert(right.begin(), right.end());
            sets.emplace_back(both.begin(), both.end());
        }
    }
    return sets;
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
                          : withOrigin(distinct(unionAll(rows, other)), Plan::Origin::SqlDistinct);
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
    if (isAt("ORDER BY ALL") && !isAt(",", 3)) {
        accept("ORDER BY ALL");
        rows = sort(rows, {sortItem(star())});
    } else if (accept("ORDER BY")) {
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
    const auto takeCount = [&] {
        if (isAtAny("( : ? CAST") || isAtAny("+ - * /", 1)) {
            unsupported("a LIMIT or an OFFSET that is no plain number");
        }
        return takeInteger();
    };
    const std::int64_t most = !accept("LIMIT ALL") && accept("LIMIT") ? takeCount() : -1;
    if (accept("OFFSET")) {
        rows = offset(rows, takeCount());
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
    rows = isDistinct ? withOrigin(distinct(rows), Plan::Origin::SqlDistinct) : rows;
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
    Exprs keys;
    if (accept("ALL")) {
        for (std::size_t index = 0; index < items.size(); ++index) {
            if (!callsAggregate(items[index])) {
                keys.push_back(ordinal(static_cast<std::int64_t>(index) + 1));
            }
        }
        return aggregate(std::move(rows), std::move(keys), std::move(items));
    }
    GroupingSetList sets{{}};
    bool isPlain = true;
    do {
        isPlain &= !isAt("ROLLUP (") && !isAt("CUBE (") && !isAt("GROUPING SETS");
        sets = combinedSets(sets, groupingElement(keys));
    } while (accept(","));
    if (isAt("GROUPING SETS")) {
        sets = groupingElement(keys);
    } else if (isPlain) {
        const Grouping grouping = accept("WITH ROLLUP") ? Grouping::Rollup
                                  : accept("WITH CUBE") ? Grouping::Cube
                                                        : Grouping::Plain;
        sets = groupingSetsFor(grouping, static_cast<int>(keys.size()));
    }
    if (std::set(sets.begin(), sets.end()).size() < sets.size()) {
        unsupported("a grouping set that occurs twice");
    }
    Plan grouped = *aggregate(std::move(rows), std::move(keys), std::move(items));
    grouped.groupingSets = std::move(sets);
    return share(std::move(grouped));
}

int SqlGrammar::groupingKey(Exprs &keys) {
    const ExprPtr key = keyOrPosition();
    const auto known = std::ranges::find_if(keys, [&](const ExprPtr &other) {
        return key->kind == other->kind && planText(*key) == planText(*other) && subqueriesIn({key}).empty();
    });
    const auto place = static_cast<int>(known - keys.begin());
    if (known == keys.end()) {
        keys.push_back(key);
    }
    return place;
}

GroupingSetList SqlGrammar::groupingElement(Exprs &keys) {
    const Level level(*this);
    const auto keyList = [&] {
        std::vector<int> list = isAt(")") ? std::vector<int>() : listOf([&] { return groupingKey(keys); });
        expect(")");
        return list;
    };
    GroupingSetList sets;
    if (accept("GROUPING SETS (")) {
        do {
            std::ranges::move(accept("(") ? combinedSets({{}}, {keyList()}) : groupingElement(keys),
                              std::back_inserter(sets));
        } while (accept(","));
        expect(")");
    } else if (const bool isCube = accept("CUBE ("); isCube || accept("ROLLUP (")) {
        const std::vector<int> list = keyList();
        sets = groupingSetsFor(isCube ? Grouping::Cube : Grouping::Rollup, static_cast<int>(list.size()));
        for (int &key : sets | std::views::join) {
            key = list[key];
        }
    } else {
        sets = {{groupingKey(keys)}};
    }
    return sets;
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
    // These are not reserved, so with nothing after them they can only be names.
    if (isAtAny("WHERE HAVING LIMIT OFFSET WINDOW") && isAt(Token::End, 1)) {
        return true;
    }
    return isAtName() && !isAt("BY", 1) &&
           !isAtAny("FROM WHERE HAVING LIMIT OFFSET UNION EXCEPT MINUS INTERSECT WINDOW LATERAL JOIN INNER "
                    "CROSS LEFT RIGHT FULL SEMI ANTI NATURAL ON USING PIVOT UNPIVOT TABLESAMPLE");
}

ExprPtr SqlGrammar::selectItem() {
    ExprPtr value = expression();
    if (value->is(Expr::Star) && isAt("EXCEPT (") && !isAtQuery(2)) {
        accept("EXCEPT (");
        value = call("star.except", joinedLists({value}, expressions()));
        expect(")");
        return value;
    }
    if (!accept("AS") && !isAtAlias()) {
        return value;
    }
    return isAt("(") ? aliases(value, takeNameList()) : alias(value, takeName());
}

} // namespace stagelight::sql
