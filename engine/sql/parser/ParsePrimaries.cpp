// Literals, names and the expressions that start with a keyword.

#include "engine/library/NumberText.h"
#include "engine/sql/parser/SqlGrammar.h"
#include "engine/sql/types/Cast.h"
#include "engine/sql/types/Intervals.h"
#include "engine/value/ProgramError.h"

#include <fmt/format.h>

namespace stagelight::sql {

ExprPtr SqlGrammar::primary() {
    if (isAt(Token::Number)) {
        return number("");
    }
    if (isAt(Token::String)) {
        std::string text;
        while (isAt(Token::String)) {
            text += take().text;
        }
        return stringLiteral(text);
    }
    if (accept("*")) {
        return star();
    }
    if (isAt("(")) {
        return bracketed();
    }
    if (isAt("?") || isAt(":")) {
        return argument();
    }
    if (ExprPtr special = keywordPrimary()) {
        return special;
    }
    // Keywords can be names too, but not where they more likely start their own clause.
    const bool standsAlone = isAt(Token::End, 1) || (isAt(Token::Symbol, 1) && !isAt("(", 1));
    if (!isAtName() || isAt("BY", 1) ||
        (isAtAny("SELECT FROM WHERE AND OR WHEN THEN ELSE AS") && !standsAlone)) {
        failHere("A column or a value is expected here. Is there a comma too many before it?");
    }
    return isAt("(", 1) ? windowed(functionCall()) : reference();
}

ExprPtr SqlGrammar::keywordPrimary() {
    if (accept("NULL")) {
        return nullLiteral();
    }
    if (isAtAny("TRUE FALSE")) {
        return booleanLiteral(take().text == "TRUE");
    }
    if (isAt("CASE") && !isAt(Token::End, 1) && !isAtAny(", ) = FROM", 1)) {
        return caseExpression();
    }
    if (isAt("EXISTS (") && isAtQuery(2)) {
        take();
        return exists(bracketedQuery());
    }
    if (isAtAny("DATE TIMESTAMP") && isAt(Token::String, 1)) {
        return dateLiteral();
    }
    if (isAt("INTERVAL") && (isAt(Token::String, 1) || isAt(Token::Number, isAt("-", 1) ? 2 : 1))) {
        return interval();
    }
    if (isAtAny("CURRENT_DATE CURRENT_TIMESTAMP") && !isAt("(", 1)) {
        return call(foldName(take().text), {});
    }
    return nullptr;
}

ExprPtr SqlGrammar::number(std::string_view sign) {
    const SqlToken &token = take();
    const std::size_t size = token.text.find_last_of("0123456789.") + 1;
    const std::string digits = std::string(sign) + token.text.substr(0, size);
    const std::string suffix = token.text.substr(size);
    const bool hasExponent = digits.find('E') != std::string::npos;
    if (suffix == "BD" || (suffix.empty() && !hasExponent)) {
        const std::optional<std::int64_t> whole = suffix.empty() ? parseInt64(digits) : std::nullopt;
        return whole ? integerLiteral(*whole) : decimalLiteral(digits);
    }
    const DataType type = suffix == "L"   ? DataType::Long
                          : suffix == "S" ? DataType::Short
                          : suffix == "Y" ? DataType::Byte
                          : suffix == "F" ? DataType::Float
                                          : DataType::Double;
    const Value value = tryCastValue(Value::string(digits), DataType::String, type);
    if (value.isNone()) {
        failSql(source, token.span,
                fmt::format("Numeric literal {} is outside the range of {}.", digits, type.sqlName()), {},
                "INVALID_NUMERIC_LITERAL_RANGE");
    }
    return literal(value, type);
}

ExprPtr SqlGrammar::dateLiteral() {
    const DataType type = take().text == "DATE" ? DataType::Date : DataType::Timestamp;
    const SqlToken &text = take();
    const Value value = tryCastValue(Value::string(text.text), DataType::String, type);
    if (value.isNone()) {
        failSql(
            source, text.span,
            fmt::format("The value of the typed literal \"{}\" is invalid: '{}'.", type.sqlName(), text.text),
            "Write the year first, as in '2024-02-29'.", "INVALID_TYPED_LITERAL");
    }
    return literal(value, type);
}

ExprPtr SqlGrammar::interval() {
    expect("INTERVAL");
    std::string text;
    while (isAt(Token::String) || isAt(Token::Number, isAt("-") && text.empty() ? 1 : 0)) {
        text += accept("-") ? " -" : " ";
        const bool hasUnit = peek().text.find(' ') != std::string::npos;
        text += take().text;
        text += hasUnit ? "" : " " + takeName();
    }
    const std::optional<Interval> parsed = isAt("TO") ? std::nullopt : parseInterval(text);
    if (!parsed) {
        unsupported("this form of interval", "Write numbers and units in turn, as in INTERVAL 1 DAY 2 HOURS, "
                                             "with years and months apart from the rest.");
    }
    return literal(Value::integer(parsed->amount), parsed->type);
}

ExprPtr SqlGrammar::argument() {
    const Span where = peek().span;
    const std::string name = take().text == "?" ? std::to_string(argumentsTaken++) : takeName();
    const auto found = arguments.find(name);
    if (found == arguments.end()) {
        failSql(source, where, fmt::format("Found the unbound parameter: {}.", name),
                "Give its value in the args of spark.sql.", "UNBOUND_SQL_PARAMETER");
    }
    return found->second;
}

ExprPtr SqlGrammar::bracketed() {
    if (isAtQuery(1)) {
        return scalarSubquery(bracketedQuery());
    }
    expect("(");
    Exprs parts = expressions();
    expect(")");
    return parts.size() == 1 ? parts.front() : call("struct", std::move(parts));
}

ExprPtr SqlGrammar::caseExpression() {
    expect("CASE");
    const ExprPtr subject = isAt("WHEN") ? nullptr : expression();
    Exprs branches;
    do {
        expect("WHEN");
        branches.push_back(subject ? call("=", {subject, expression()}) : expression());
        expect("THEN");
        branches.push_back(expression());
    } while (isAt("WHEN"));
    if (accept("ELSE")) {
        branches.push_back(expression());
    }
    expect("END");
    return caseWhen(std::move(branches));
}

ExprPtr SqlGrammar::reference() {
    std::vector<std::string> path{takeName()};
    while (accept(".")) {
        if (accept("*")) {
            return star(std::move(path));
        }
        path.push_back(takeName());
    }
    return columnName(std::move(path));
}

} // namespace stagelight::sql
