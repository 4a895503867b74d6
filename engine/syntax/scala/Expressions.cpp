// Function literals and control structures.

#include "engine/syntax/ParseFailure.h"
#include "engine/syntax/scala/Parser.h"

#include <algorithm>
#include <utility>

namespace stagelight::scalasyntax {
namespace {

bool isPlaceholder(const ast::Expression &expression, const ast::Parameter &last) {
    const auto *typed = expression.as<ast::Ascription>();
    const auto *name = (typed ? *typed->value : expression).as<ast::Name>();
    return name && name->name == last.name;
}

} // namespace

ast::ExpressionPtr Parser::parseExpression(Place place) {
    const DepthGauge::Level level(gauge, peek().span);
    const std::size_t outer = placeholders.size();
    ast::ExpressionPtr body = atLambda(place) ? parseLambda(place) : parseControl(place);
    // Underscores belong to the innermost expression that is more than an underscore.
    if (placeholders.size() == outer || isPlaceholder(*body, placeholders.back())) {
        return body;
    }
    std::vector<ast::Parameter> parameters(std::move_iterator(placeholders.begin() + outer),
                                           std::move_iterator(placeholders.end()));
    placeholders.resize(outer);
    const Span span = body->outerSpan;
    return make(span, ast::Lambda{std::move(parameters), std::move(body)});
}

bool Parser::atLambda(Place place) const {
    if (at("(")) {
        return at("=>", peek().toCloser + 1);
    }
    std::size_t ahead = at("implicit") ? 1 : 0;
    if (!atName(ahead) && !at("_", ahead)) {
        return false;
    }
    ++ahead;
    if (at(":", ahead) && place == Place::InBlock) {
        do {
            ahead += peek(ahead).toCloser + 1;
        } while (atName(ahead) || at(".", ahead) || at("[", ahead) || at("(", ahead));
    }
    return at("=>", ahead);
}

ast::ExpressionPtr Parser::parseLambda(Place place) {
    const std::uint32_t begin = position();
    std::vector<ast::Parameter> parameters;
    accept("implicit");
    const bool isList = accept("(");
    for (bool more = !isList || !accept(")"); more; more = isList && continuesList(")")) {
        if (at("(")) {
            failParse(peek().span, "a function's parameters cannot take a tuple apart",
                      "Write it as a case in braces: { case ((a, b), c) => ... }.");
        }
        ast::Parameter &parameter = parameters.emplace_back();
        parameter.name = accept("_") ? "_" : expectName();
        parameter.span = previous();
        if (accept(":")) {
            parameter.type = isList ? parseType() : parseCompoundType();
        }
    }
    expect("=>");
    ast::ExpressionPtr body = place == Place::InBlock ? parseRestOfBlock() : parseExpression();
    return make(begin, ast::Lambda{std::move(parameters), std::move(body)});
}

ast::ExpressionPtr Parser::parseRestOfBlock() {
    const Span arrow = previous();
    ast::Body body;
    parseStatements(body, Place::InBlock);
    if (body.empty()) {
        return make(Span{arrow.end, arrow.end}, ast::Block{});
    }
    if (auto *only = std::get_if<ast::ExpressionStatement>(&body.front().node); only && body.size() == 1) {
        return std::move(only->value);
    }
    const Span span{body.front().span.begin, body.back().span.end};
    return make(span, ast::Block{std::move(body)});
}

ast::ExpressionPtr Parser::wrap(ast::Statement statement) {
    const Span span = statement.span;
    ast::Body body;
    body.push_back(std::move(statement));
    return make(span, ast::Block{std::move(body)});
}

ast::ExpressionPtr Parser::parseControl(Place place) {
    if (at("if")) {
        return parseIf();
    }
    if (at("while") || at("do")) {
        return parseWhile();
    }
    if (at("for")) {
        return parseFor();
    }
    if (at("try")) {
        return parseTry();
    }
    if (at("return") || at("throw")) {
        return parseJump();
    }
    return parseAfterOperators(parseOperators(), place);
}

ast::ExpressionPtr Parser::parseAfterOperators(ast::ExpressionPtr left, Place place) {
    const std::uint32_t begin = left->outerSpan.begin;
    while (accept("match")) {
        left = make(begin, ast::Match{std::move(left), parseCases()});
    }
    if (accept("=")) {
        const auto *call = left->as<ast::Call>();
        if (!left->as<ast::Name>() && !left->as<ast::Attribute>() &&
            (!call || call->form != ast::Call::Form::Parentheses)) {
            failParse(left->outerSpan, "this cannot be assigned to",
                      "To compare two values, write ==. To define a name, start with val.");
        }
        ast::Assignment assignment;
        assignment.targets.push_back(std::move(left));
        assignment.value = parseExpression();
        return wrap({spanFrom(begin), spanFrom(begin), std::move(assignment)});
    }
    if (!at(":") || (at("_", 1) && at("*", 2))) {
        return left;
    }
    advance();
    if (at("@")) {
        skipAnnotations();
        return left;
    }
    ast::TypeName type = place == Place::InBlock ? parseCompoundType() : parseType();
    return make(begin, ast::Ascription{std::move(left), std::move(type)});
}

ast::ExpressionPtr Parser::parseCondition() {
    expect("(", "A condition stands in parentheses.");
    ast::ExpressionPtr condition = parseExpression();
    expect(")");
    return condition;
}

ast::ExpressionPtr Parser::parseIf() {
    // A ladder of `else if` is read in a loop, so that its length does not count as nesting.
    std::vector<std::pair<std::uint32_t, ast::Conditional>> rungs;
    ast::ExpressionPtr rest;
    for (bool more = true; more;) {
        auto &[begin, choice] = rungs.emplace_back(advance().begin, ast::Conditional{});
        choice.condition = parseCondition();
        accept(Lexeme::Kind::Newline);
        choice.whenTrue = parseExpression();
        if (at(";") && at("else", 1)) {
            advance();
        }
        const bool hasElse = accept("else");
        more = hasElse && at("if");
        rest = hasElse && !more ? parseExpression() : nullptr;
    }
    for (; !rungs.empty(); rungs.pop_back()) {
        rungs.back().second.whenFalse = std::move(rest);
        rest = make(rungs.back().first, std::move(rungs.back().second));
    }
    return rest;
}

ast::ExpressionPtr Parser::parseWhile() {
    ast::While loop{.testsAfter = at("do")};
    const std::uint32_t begin = advance().begin;
    if (!loop.testsAfter) {
        loop.condition = parseCondition();
        accept(Lexeme::Kind::Newline);
    }
    const std::uint32_t headerEnd = at("{") ? peek().span.end : previous().end;
    appendTo(loop.body, parseExpression());
    if (loop.testsAfter) {
        accept(";");
        accept(Lexeme::Kind::Newline);
        expect("while");
        loop.condition = parseCondition();
    }
    return wrap({spanFrom(begin), {begin, headerEnd}, std::move(loop)});
}

ast::ExpressionPtr Parser::parseFor() {
    constexpr std::string_view example = "A loop is written as in for (word <- words) println(word).";
    const std::uint32_t begin = advance().begin;
    const std::string_view closing = at("{") ? "}" : ")";
    expect(closing == "}" ? "{" : "(", example);
    ast::ForExpression loop;
    do {
        if (!loop.clauses.empty() && accept("if")) {
            loop.clauses.back().conditions.push_back(parseOperators());
        } else {
            accept("case");
            accept("val");
            ast::Comprehension::Clause clause{.target = parseTypedPattern()};
            clause.isDefinition = !loop.clauses.empty() && accept("=");
            if (!clause.isDefinition) {
                expect("<-", example);
            }
            clause.iterable = parseExpression();
            loop.clauses.push_back(std::move(clause));
        }
        if (loop.clauses.size() > DepthGauge::deepestNesting) {
            refuseParse(spanFrom(begin), "a for with more than 200 clauses", "Split it into several.");
        }
    } while ((accept(";") || accept(Lexeme::Kind::Newline) || at("if")) && !at(closing));
    expect(closing);
    accept(Lexeme::Kind::Newline);
    loop.yields = accept("yield");
    loop.body = parseExpression();
    return make(begin, std::move(loop));
}

ast::ExpressionPtr Parser::parseTry() {
    const std::uint32_t begin = advance().begin;
    ast::TryExpression attempt{.attempt = parseExpression()};
    if (accept("catch")) {
        attempt.cases = parseCases();
    }
    if (accept("finally")) {
        attempt.cleanup = parseExpression();
    }
    return make(begin, std::move(attempt));
}

ast::ExpressionPtr Parser::parseJump() {
    const bool isReturn = at("return");
    const std::uint32_t begin = advance().begin;
    ast::ExpressionPtr value = !isReturn || atExpression() ? parseExpression() : nullptr;
    const Span span = spanFrom(begin);
    return isReturn ? wrap({span, span, ast::Return{std::move(value)}})
                    : wrap({span, span, ast::Raise{std::move(value)}});
}

std::vector<ast::Case> Parser::parseCases() {
    constexpr std::string_view example = "Write the cases in braces: { case pattern => result }.";
    std::vector<ast::Case> cases;
    expect("{", example);
    do {
        expect("case", example);
        ast::Case &option = cases.emplace_back();
        option.pattern = parsePattern();
        if (accept("if")) {
            option.guard = parseOperators();
        }
        expect("=>", example);
        option.body = parseRestOfBlock();
    } while (!accept("}"));
    return cases;
}

} // namespace stagelight::scalasyntax
