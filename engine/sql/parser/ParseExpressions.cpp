// Operators, from the loosest to the tightest.

#include "engine/sql/parser/SqlGrammar.h"
#include "engine/value/ProgramError.h"

namespace stagelight::sql {
namespace {

ExprPtr negatedIf(bool isNegated, ExprPtr test) {
    return isNegated ? call("not", {std::move(test)}) : test;
}

ExprPtr binaryCall(const std::string &symbol, const ExprPtr &left, const ExprPtr &right) {
    const bool isUnequal = symbol == "!=" || symbol == "<>";
    const std::string name = isUnequal || symbol == "==" ? "=" : symbol == "||" ? "concat" : foldName(symbol);
    return negatedIf(isUnequal, call(name, {left, right}));
}

} // namespace

ExprPtr SqlGrammar::expression() {
    const Level level(*this);
    ExprPtr value = conjunction();
    while (accept("OR")) {
        value = call("or", {value, conjunction()});
    }
    if (accept("->")) {
        std::vector<std::string> names;
        for (const ExprPtr &parameter : value->name == "struct" ? value->children : Exprs{value}) {
            if (!parameter->is(Expr::Name) || parameter->path.size() != 1) {
                failHere("The parameters of a lambda function have to be names.");
            }
            names.push_back(parameter->path.front());
        }
        return lambda(std::move(names), expression());
    }
    return value;
}

Exprs SqlGrammar::expressions() {
    return listOf([&] { return expression(); });
}

ExprPtr SqlGrammar::conjunction() {
    ExprPtr value = negation();
    while (accept("AND")) {
        value = call("and", {value, negation()});
    }
    return value;
}

ExprPtr SqlGrammar::negation() {
    if (!accept("NOT") && !accept("!")) {
        return predicate();
    }
    const Level level(*this);
    return negatedIf(true, negation());
}

ExprPtr SqlGrammar::predicate() {
    ExprPtr value = operation();
    if (accept("IS")) {
        return isTest(value);
    }
    const bool isNegated = isAtAny("BETWEEN IN LIKE ILIKE RLIKE REGEXP", 1) && accept("NOT");
    if (accept("BETWEEN")) {
        const ExprPtr low = operation();
        expect("AND");
        return negatedIf(isNegated, call("between", {value, low, operation()}));
    }
    if (isAt("IN (")) {
        return negatedIf(isNegated, inTest(value));
    }
    if (!isAtAny("LIKE ILIKE RLIKE REGEXP")) {
        return value;
    }
    const std::string name = accept("REGEXP") ? "rlike" : foldName(take().text);
    if (isAtAny("ANY SOME ALL") && isAt("(", 1)) {
        const std::string connective = take().text == "ALL" ? "and" : "or";
        take();
        ExprPtr all;
        for (const ExprPtr &pattern : expressions()) {
            const ExprPtr test = negatedIf(isNegated, call(name, {value, pattern}));
            all = all ? call(connective, {all, test}) : test;
        }
        expect(")");
        return all;
    }
    value = call(name, {value, operation()});
    refuseAny("ESCAPE");
    return negatedIf(isNegated, value);
}

ExprPtr SqlGrammar::isTest(ExprPtr value) {
    const bool isNegated = accept("NOT");
    if (accept("NULL") || accept("UNKNOWN")) {
        return call(isNegated ? "isnotnull" : "isnull", {std::move(value)});
    }
    if (isAtAny("TRUE FALSE")) {
        return negatedIf(isNegated, call("<=>", {std::move(value), primary()}));
    }
    if (!accept("DISTINCT FROM")) {
        failHere("IS goes with NULL, TRUE or FALSE. Compare other values with =.");
    }
    return negatedIf(!isNegated, call("<=>", {std::move(value), operation()}));
}

ExprPtr SqlGrammar::inTest(ExprPtr value) {
    expect("IN");
    if (isAtQuery(1)) {
        const bool isRow = value->is(Expr::Call) && value->name == "struct";
        return inSubquery(isRow ? value->children : Exprs{value}, bracketedQuery());
    }
    expect("(");
    Exprs operands = expressions();
    expect(")");
    operands.insert(operands.begin(), std::move(value));
    return call("in", std::move(operands));
}

ExprPtr SqlGrammar::operation(std::size_t level) {
    static constexpr std::array<std::string_view, 6> levels{
        "= == <=> <> != < <= > >=", "|", "^", "&", "+ - ||", "* / % DIV"};
    if (level == levels.size()) {
        return signedValue();
    }
    ExprPtr value = operation(level + 1);
    while (isAtAny(levels[level])) {
        const bool isShift = isAt("< <") || isAt("> >");
        if (isShift) {
            unsupported("the shift operators in SQL", "Multiply or divide by a power of two.");
        }
        const std::string &symbol = take().text;
        value = binaryCall(symbol, value, operation(level + 1));
    }
    return value;
}

ExprPtr SqlGrammar::signedValue() {
    if (!isAtAny("- + ~")) {
        return suffixed(primary());
    }
    const Level level(*this);
    const std::string &sign = take().text;
    if (sign == "-" && isAt(Token::Number)) {
        return suffixed(number(sign));
    }
    return call(sign == "-" ? "-x" : sign == "+" ? "positive" : sign, {signedValue()});
}

ExprPtr SqlGrammar::suffixed(ExprPtr value) {
    while (true) {
        if (accept("[")) {
            value = item(value, expression());
            expect("]");
        } else if (accept(".")) {
            value = item(value, stringLiteral(takeName()));
        } else if (accept("::")) {
            value = cast(value, dataType());
        } else {
            refuseAny("COLLATE");
            return value;
        }
    }
}

} // namespace stagelight::sql
