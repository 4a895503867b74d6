// Calls of functions, and their windows.

#include "engine/sql/functions/Function.h"
#include "engine/sql/parser/SqlGrammar.h"
#include "engine/sql/plan/ExprTrees.h"
#include "engine/value/ProgramError.h"

#include <algorithm>

namespace stagelight::sql {

ExprPtr SqlGrammar::callWithKeywords() {
    if (const bool isTry = accept("TRY_CAST ("); isTry || accept("CAST (")) {
        const ExprPtr value = expression();
        expect("AS");
        return cast(value, dataType(), isTry);
    }
    if (accept("EXTRACT (")) {
        const ExprPtr unit = stringLiteral(takeName());
        expect("FROM");
        return call("extract", {unit, expression()});
    }
    const bool namesSide = isAtAny("BOTH LEADING TRAILING", 2) && !isAt(")", 3);
    if (isAt("TRIM (") && (namesSide || isAt("FROM", 3))) {
        accept("TRIM (");
        const std::string side = namesSide ? take().text : "";
        Exprs operands = isAt("FROM") ? Exprs() : Exprs{expression()};
        expect("FROM");
        operands.push_back(expression());
        return call(side == "LEADING" ? "ltrim" : side == "TRAILING" ? "rtrim" : "trim", std::move(operands));
    }
    if (isAtAny("TIMESTAMPADD DATEADD DATE_ADD TIMESTAMPDIFF DATEDIFF DATE_DIFF") && isAt(",", 3) &&
        isAtAny("YEAR QUARTER MONTH WEEK DAY HOUR MINUTE SECOND MILLISECOND MICROSECOND", 2)) {
        const std::size_t start = position;
        const bool adds = take().text.ends_with("ADD");
        take();
        const ExprPtr unit = stringLiteral(take().text);
        take();
        if (const Exprs operands = expressions(); operands.size() == 2) {
            return call(adds ? "timestampadd" : "timestampdiff", {unit, operands[0], operands[1]});
        }
        // With two arguments, the first is a column that has a unit's name.
        position = start;
    }
    if (accept("PERCENTILE_CONT (")) {
        const ExprPtr share = expression();
        expect(") WITHIN GROUP ( ORDER BY");
        const ExprPtr order = sortItem(expression());
        return call("percentile",
                    {order->children[0], order->ascending ? share : call("-", {integerLiteral(1), share})});
    }
    if (accept("POSITION (")) {
        Exprs operands{operation()};
        while (accept("IN") || accept(",")) {
            operands.push_back(operation());
        }
        return call("locate", std::move(operands));
    }
    return nullptr;
}

ExprPtr SqlGrammar::functionCall() {
    const Level level(*this);
    if (ExprPtr special = callWithKeywords()) {
        expect(")");
        return special;
    }
    std::string name = takeName();
    expect("(");
    const bool isDistinct = !accept("ALL") && accept("DISTINCT");
    const bool isSubstring = sameName(name, "substring") || sameName(name, "substr");
    const bool isStruct = sameName(name, "struct");
    Exprs operands;
    for (bool hasMore = !isAt(")"); hasMore;) {
        operands.push_back(isStruct ? selectItem() : expression());
        hasMore = accept(",") || (isSubstring && (accept("FROM") || accept("FOR")));
    }
    bool ignoresNulls = accept("IGNORE NULLS");
    expect(")");
    ignoresNulls |= !accept("RESPECT NULLS") && accept("IGNORE NULLS");
    if (ignoresNulls) {
        const Function *function = findFunction(foldName(name));
        if (!function || (function->firstName() != "first" && function->firstName() != "last" &&
                          function->firstName() != "nth_value")) {
            unsupported("IGNORE NULLS with " + name);
        }
        operands.push_back(booleanLiteral(true));
    }
    refuseAny("WITHIN GROUP");
    ExprPtr function = call(std::move(name), std::move(operands), isDistinct);
    if (accept("FILTER ( WHERE")) {
        function = call("aggregate.filter", {function, expression()});
        expect(")");
    }
    return function;
}

ExprPtr SqlGrammar::windowed(ExprPtr function) {
    if (!accept("OVER")) {
        return function;
    }
    const WindowClause window = windowClause();
    Expr whole = *over(std::move(function), window.partitionBy, window.orderBy, window.frame);
    whole.isImplicit = window.frame.has_value();
    return share(std::move(whole));
}

SqlGrammar::WindowClause SqlGrammar::windowClause() {
    const Level level(*this);
    if (!accept("(")) {
        const std::size_t here = position;
        const std::string name = takeName();
        // The WINDOW clause comes later in the text.
        if (definitions.empty()) {
            for (position = 0; !isAt(Token::End); ++position) {
                if (isAt("AS (", 1)) {
                    definitions.emplace(foldName(peek().text), position + 2);
                }
            }
        }
        const auto [first, last] = definitions.equal_range(foldName(name));
        const auto found = std::find_if(first, last, [&](const auto &entry) { return entry.second > here; });
        if (found == last) {
            failSql(source, tokens[here].span,
                    "Window specification " + name + " is not defined in the WINDOW clause.", {},
                    "MISSING_WINDOW_SPECIFICATION");
        }
        position = found->second;
        WindowClause window = windowClause();
        position = here + 1;
        return window;
    }
    WindowClause window;
    if (accept("PARTITION BY")) {
        window.partitionBy = expressions();
    }
    if (accept("ORDER BY")) {
        window.orderBy = listOf([&] { return sortItem(expression()); });
    }
    if (isAtAny("ROWS RANGE")) {
        window.frame = {.byRows = take().text == "ROWS", .end = 0};
        const bool hasEnd = accept("BETWEEN");
        window.frame->start = frameBound();
        if (hasEnd) {
            expect("AND");
            window.frame->end = frameBound();
        }
    }
    expect(")");
    return window;
}

std::int64_t SqlGrammar::frameBound() {
    if (accept("CURRENT ROW")) {
        return 0;
    }
    refuseAny("INTERVAL");
    const bool isUnbounded = accept("UNBOUNDED");
    const std::int64_t distance = isUnbounded ? 0 : takeInteger();
    if (accept("PRECEDING")) {
        return isUnbounded ? WindowFrame::unboundedPreceding : -distance;
    }
    expect("FOLLOWING");
    return isUnbounded ? WindowFrame::unboundedFollowing : distance;
}

} // namespace stagelight::sql
