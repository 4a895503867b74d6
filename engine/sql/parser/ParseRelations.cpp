// What follows FROM.

#include "engine/sql/parser/SqlGrammar.h"
#include "engine/sql/plan/ExprTrees.h"
#include "engine/sql/plan/PlanTrees.h"
#include "engine/value/ProgramError.h"

#include <algorithm>

namespace stagelight::sql {

PlanPtr SqlGrammar::fromClause() {
    PlanPtr rows = joins();
    while (accept(",")) {
        rows = join(rows, joins(), JoinType::Inner, nullptr);
    }
    while (accept("LATERAL VIEW")) {
        rows = lateralView(rows);
    }
    while (isAtAny("PIVOT UNPIVOT")) {
        rows = aliased(take().text == "PIVOT" ? pivoted(rows) : unpivoted(rows));
    }
    return rows;
}

PlanPtr SqlGrammar::pivoted(PlanPtr rows) {
    expect("(");
    Exprs aggregates = listOf([&] {
        const ExprPtr value = expression();
        return accept("AS") || !isAtAny("FOR ,") ? alias(value, takeName()) : value;
    });
    expect("FOR");
    if (isAt("(")) {
        unsupported("PIVOT on several columns");
    }
    ExprPtr column = reference();
    expect("IN (");
    Plan whole = *pivot(std::move(rows), {}, std::move(column), listOf([&] { return selectItem(); }),
                        std::move(aggregates));
    expect(") )");
    whole.isNatural = true;
    return share(std::move(whole));
}

/// The named columns are stacked, beside all the others.
PlanPtr SqlGrammar::unpivoted(PlanPtr rows) {
    const bool keepsNulls = !accept("EXCLUDE NULLS") && accept("INCLUDE NULLS");
    expect("(");
    if (isAt("(")) {
        unsupported("UNPIVOT into several columns");
    }
    const std::string valueName = takeName();
    expect("FOR");
    const std::string labelName = takeName();
    expect("IN (");
    Exprs others{star()};
    Exprs entries;
    for (const ExprPtr &item : listOf([&] { return selectItem(); })) {
        others.push_back(withoutAlias(item));
        entries.insert(entries.end(), {stringLiteral(item->is(Expr::Alias) ? item->name : columnText(*item)),
                                       others.back()});
    }
    expect(") )");
    rows = project(rows, {call("star.except", others),
                          aliases(call("explode", {call("map", entries)}), {labelName, valueName})});
    return keepsNulls ? rows : filter(rows, call("isnotnull", {columnName({valueName})}));
}

std::optional<JoinType> SqlGrammar::joinKeywords() {
    using enum JoinType;
    static constexpr std::pair<std::string_view, JoinType> spellings[] = {
        {"JOIN", Inner},           {"INNER JOIN", Inner}, {"CROSS JOIN", Cross},       {"LEFT JOIN", Left},
        {"LEFT OUTER JOIN", Left}, {"RIGHT JOIN", Right}, {"RIGHT OUTER JOIN", Right}, {"FULL JOIN", Full},
        {"FULL OUTER JOIN", Full}, {"SEMI JOIN", Semi},   {"LEFT SEMI JOIN", Semi},    {"ANTI JOIN", Anti},
        {"LEFT ANTI JOIN", Anti}};
    for (const auto &[words, type] : spellings) {
        if (accept(words)) {
            return type;
        }
    }
    return std::nullopt;
}

PlanPtr SqlGrammar::joins() {
    const Level level(*this);
    PlanPtr rows = relation();
    while (true) {
        const bool isNatural = accept("NATURAL");
        const std::optional<JoinType> type = joinKeywords();
        if (!type) {
            if (isNatural) {
                failHere("Spark expects JOIN here.");
            }
            return rows;
        }
        const PlanPtr other = relation();
        rows = isNatural         ? naturalJoin(rows, other, *type)
               : accept("USING") ? joinUsing(rows, other, *type, takeNameList())
                                 : join(rows, other, *type, accept("ON") ? expression() : nullptr);
    }
}

PlanPtr SqlGrammar::lateralView(PlanPtr rows) {
    const bool isOuter = accept("OUTER");
    ExprPtr generator = functionCall();
    std::string qualifier = isAt("AS") ? "" : takeName();
    std::vector<std::string> names;
    if (accept("AS") || isAtAlias()) {
        names = listOf([&] { return takeName(); });
    }
    return generate(std::move(rows), std::move(generator), isOuter, std::move(qualifier), std::move(names));
}

PlanPtr SqlGrammar::relation() {
    refuseAny("LATERAL");
    if (isAt("VALUES")) {
        return values();
    }
    if (!isAt("(")) {
        return aliased(isAt("(", 1) ? tableFunction() : table(tableName()));
    }
    std::size_t brackets = 1;
    while (isAt("(", brackets)) {
        ++brackets;
    }
    if (isAtQuery(brackets)) {
        return aliased(bracketedQuery());
    }
    take();
    const PlanPtr rows = joins();
    expect(")");
    return aliased(rows);
}

PlanPtr SqlGrammar::tableFunction() {
    const ExprPtr function = functionCall();
    if (!sameName(function->name, "range")) {
        return project(oneRow(), {function});
    }
    const Exprs &given = function->children;
    const auto isWhole = [](const ExprPtr &each) {
        return each->is(Expr::Literal) && each->type.isIntegral();
    };
    if (given.empty() || given.size() > 4 || !std::ranges::all_of(given, isWhole)) {
        unsupported("range in SQL with anything but one to four whole numbers");
    }
    std::array<std::int64_t, 4> numbers{0, 0, 1, 0};
    std::ranges::transform(given, numbers.begin() + (given.size() == 1 ? 1 : 0),
                           [](const ExprPtr &each) { return each->value.asInteger(); });
    return range(numbers[0], numbers[1], numbers[2], static_cast<int>(numbers[3]));
}

PlanPtr SqlGrammar::values() {
    expect("VALUES");
    return aliased(inlineTable(listOf([&] {
        if (!accept("(")) {
            return Exprs{expression()};
        }
        Exprs row = expressions();
        expect(")");
        return row;
    })));
}

PlanPtr SqlGrammar::aliased(PlanPtr rows) {
    refuseAny("TABLESAMPLE");
    if (!accept("AS") && !isAtAlias()) {
        return rows;
    }
    std::string name = takeName();
    return alias(std::move(rows), std::move(name), isAt("(") ? takeNameList() : std::vector<std::string>());
}

std::string SqlGrammar::tableName() {
    if (isAtAny("CSV JSON TEXT PARQUET ORC DELTA") && isAt(".", 1)) {
        unsupported("reading a file from within SQL",
                    "Read it with spark.read, and make it a temporary view.");
    }
    std::string name = takeName();
    while (accept(".")) {
        name += "." + takeName();
    }
    return name;
}

} // namespace stagelight::sql
