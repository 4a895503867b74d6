#include "engine/syntax/ParseFailure.h"
#include "engine/syntax/python/ExpressionParser.h"
#include "engine/syntax/python/Targets.h"

#include <array>
#include <utility>

namespace stagelight::pysyntax {

struct ExpressionParser::InfixOperator {
    std::string_view symbol;
    ast::BinaryOperator op;
    Precedence precedence;
    Precedence rightOperand;
};

const ExpressionParser::InfixOperator *ExpressionParser::findInfixOperator(std::string_view symbol) {
    using Op = ast::BinaryOperator;
    using enum Precedence;
    static constexpr std::array<InfixOperator, 13> operators = {{
        {"+", Op::Add, Sum, Product},
        {"-", Op::Subtract, Sum, Product},
        {"*", Op::Multiply, Product, Sign},
        {"/", Op::Divide, Product, Sign},
        {"//", Op::FloorDivide, Product, Sign},
        {"%", Op::Modulo, Product, Sign},
        {"@", Op::MatrixMultiply, Product, Sign},
        {"**", Op::Power, Power, Sign},
        {"<<", Op::ShiftLeft, Shift, Sum},
        {">>", Op::ShiftRight, Shift, Sum},
        {"&", Op::BitAnd, BitAnd, Shift},
        {"^", Op::BitXor, BitXor, BitAnd},
        {"|", Op::BitOr, BitOr, BitXor},
    }};
    for (const InfixOperator &infix : operators) {
        if (infix.symbol == symbol) {
            return &infix;
        }
    }
    return nullptr;
}

std::optional<ast::BinaryOperator> ExpressionParser::acceptAugmentedOperator() {
    const std::string_view symbol = spelling();
    const auto *infix =
        symbol.ends_with('=') ? findInfixOperator(symbol.substr(0, symbol.size() - 1)) : nullptr;
    return infix && accept(Lexeme::Kind::Operator) ? std::optional(infix->op) : std::nullopt;
}

std::optional<ast::ComparisonOperator> ExpressionParser::acceptComparisonOperator() {
    using enum ast::ComparisonOperator;
    static constexpr std::array<std::pair<std::string_view, ast::ComparisonOperator>, 7> symbols = {
        {{"==", Equal},
         {"!=", NotEqual},
         {"<", Less},
         {"<=", LessOrEqual},
         {">", Greater},
         {">=", GreaterOrEqual},
         {"in", In}}};
    for (const auto &[symbol, op] : symbols) {
        if (accept(symbol)) {
            return op;
        }
    }
    if (accept("is")) {
        return accept("not") ? IsNot : Is;
    }
    if (at("in", 1) && accept("not")) {
        advance();
        return NotIn;
    }
    return std::nullopt;
}

ast::ExpressionPtr ExpressionParser::parseYieldOrList() {
    return at("yield") ? parseYield() : parseExpressionList();
}

ast::ExpressionPtr ExpressionParser::parseExpressionList() {
    return parseBareTuple(&ExpressionParser::parseStarredOrExpression);
}

ast::ExpressionPtr ExpressionParser::parseLoopTarget() {
    ast::ExpressionPtr target = parseBareTuple(&ExpressionParser::parseTarget);
    checkAssignable(*target);
    expect("in", "A loop is written as: for item in items");
    return target;
}

ast::ExpressionPtr ExpressionParser::parseBareTuple(ItemParser parseItem) {
    const std::uint32_t begin = position();
    ast::ExpressionPtr first = (this->*parseItem)();
    if (!at(",")) {
        checkNotStarred(*first);
        return first;
    }
    ast::Collection tuple;
    tuple.items.push_back(std::move(first));
    while (accept(",") && atExpression()) {
        tuple.items.push_back((this->*parseItem)());
    }
    return make(begin, std::move(tuple));
}

ast::ExpressionPtr ExpressionParser::parseTarget() {
    return at("*") ? parseStarred() : parseOperand(Precedence::BitOr);
}

ast::ExpressionPtr ExpressionParser::parseStarredOrExpression() {
    return at("*") ? parseStarred() : parseExpression();
}

ast::ExpressionPtr ExpressionParser::parseStarredOrNamed() {
    return at("*") ? parseStarred() : parseNamed();
}

ast::ExpressionPtr ExpressionParser::parseStarred() {
    const std::uint32_t begin = advance().begin;
    return make(begin, ast::Starred{parseOperand(Precedence::BitOr)});
}

ast::ExpressionPtr ExpressionParser::parseNamed() {
    if (!at(":=", 1) || !at(Lexeme::Kind::Name)) {
        return parseExpression();
    }
    const std::uint32_t begin = position();
    ast::NamedValue named{.name = expectName()};
    advance();
    named.value = parseExpression();
    return make(begin, std::move(named));
}

ast::ExpressionPtr ExpressionParser::parseYield() {
    const DepthGauge::Level level(gauge, peek().span);
    const Span keyword = advance();
    if (scope.kind != Scope::Kind::Function) {
        failParse(keyword, "'yield' is outside a function", "Indent it so that it belongs to a def.");
    }
    scope.lastYield = keyword;
    ast::Yield yield{.delegates = accept("from")};
    if (yield.delegates) {
        yield.value = parseExpression();
    } else if (atExpression()) {
        yield.value = parseExpressionList();
    }
    return make(keyword.begin, std::move(yield));
}

ast::ExpressionPtr ExpressionParser::parseExpression() {
    const DepthGauge::Level level(gauge, peek().span);
    if (at("lambda")) {
        return parseLambda();
    }
    ast::ExpressionPtr value = parseOperators(Precedence::Or);
    return at("if") ? parseConditional(std::move(value)) : std::move(value);
}

ast::ExpressionPtr ExpressionParser::parseLambda() {
    const std::uint32_t begin = advance().begin;
    ast::Lambda lambda{.parameters = parseParameters(":")};
    if (at("return")) {
        failParse(peek().span, "a lambda has no 'return'", "Leave it out: the expression is the result.");
    }
    Scope outer = std::exchange(scope, {.kind = Scope::Kind::Function});
    lambda.body = parseExpression();
    scope = std::move(outer);
    return make(begin, std::move(lambda));
}

ast::ExpressionPtr ExpressionParser::parseConditional(ast::ExpressionPtr whenTrue) {
    const std::uint32_t begin = whenTrue->outerSpan.begin;
    advance();
    ast::ExpressionPtr condition = parseOperators(Precedence::Or);
    expect("else", at("=") ? "" : "A conditional value needs both sides: a if condition else b.");
    return make(begin, ast::Conditional{std::move(condition), std::move(whenTrue), parseExpression()});
}

ast::ExpressionPtr ExpressionParser::parseOperand(Precedence loosest) {
    const DepthGauge::Level level(gauge, peek().span);
    return parseOperators(loosest);
}

ast::ExpressionPtr ExpressionParser::parseOperators(Precedence loosest) {
    const std::uint32_t begin = position();
    ast::ExpressionPtr left = parsePrefixed(loosest);
    while (const InfixOperator *infix =
               at(Lexeme::Kind::Operator) ? findInfixOperator(spelling()) : nullptr) {
        if (infix->precedence < loosest) {
            return left;
        }
        advance();
        left = make(begin, ast::Binary{infix->op, std::move(left), parseOperand(infix->rightOperand)});
    }
    if (loosest <= Precedence::Comparison) {
        left = parseComparison(std::move(left));
    }
    while (loosest <= Precedence::And && accept("and")) {
        left = make(begin, ast::Logical{true, std::move(left), parseOperand(Precedence::Not)});
    }
    while (loosest == Precedence::Or && accept("or")) {
        left = make(begin, ast::Logical{false, std::move(left), parseOperand(Precedence::And)});
    }
    return left;
}

ast::ExpressionPtr ExpressionParser::parsePrefixed(Precedence loosest) {
    using enum ast::UnaryOperator;
    const std::uint32_t begin = position();
    if (loosest <= Precedence::Not && accept("not")) {
        return make(begin, ast::Unary{Not, parseOperand(Precedence::Not)});
    }
    if (at("-") || at("+") || at("~")) {
        const ast::UnaryOperator op = at("-") ? Negate : at("+") ? Plus : Invert;
        advance();
        return make(begin, ast::Unary{op, parseOperand(Precedence::Sign)});
    }
    if (accept("await")) {
        if (!scope.isAsync) {
            failParse(previous(), "'await' is outside an async function",
                      "Remove it, or move this into an async def. As a keyword, it cannot be a name.");
        }
        parseOperand(Precedence::Power);
        return make(begin, ast::Unsupported{"async and await"});
    }
    return parsePrimary();
}

ast::ExpressionPtr ExpressionParser::parseComparison(ast::ExpressionPtr first) {
    std::optional<ast::ComparisonOperator> op = acceptComparisonOperator();
    if (!op) {
        return first;
    }
    const std::uint32_t begin = first->outerSpan.begin;
    ast::Comparison comparison;
    comparison.operands.push_back(std::move(first));
    for (; op; op = acceptComparisonOperator()) {
        comparison.operators.push_back(*op);
        comparison.operands.push_back(parseOperand(Precedence::BitOr));
    }
    return make(begin, std::move(comparison));
}

} // namespace stagelight::pysyntax
