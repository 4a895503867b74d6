// Patterns, which are built from the nodes of expressions.

#include "engine/syntax/scala/Parser.h"

namespace stagelight::scalasyntax {

ast::ExpressionPtr Parser::parsePattern() {
    const std::uint32_t begin = position();
    ast::ExpressionPtr pattern = parseTypedPattern();
    while (accept("|")) {
        pattern =
            make(begin, ast::Binary{ast::BinaryOperator::BitOr, std::move(pattern), parseTypedPattern()});
    }
    return pattern;
}

ast::ExpressionPtr Parser::parseTypedPattern() {
    const std::uint32_t begin = position();
    ast::ExpressionPtr pattern = parseInfixPattern();
    if (!accept(":")) {
        return pattern;
    }
    return make(begin, ast::Ascription{std::move(pattern), parseCompoundType()});
}

ast::ExpressionPtr Parser::parseInfixPattern() {
    const DepthGauge::Level level(gauge, peek().span);
    const std::uint32_t begin = position();
    if (atName() && at("@", 1)) {
        std::string name = expectName();
        advance();
        return make(begin, ast::NamedValue{std::move(name), parseInfixPattern()});
    }
    ast::ExpressionPtr left = parseSimplePattern();
    while (at(Lexeme::Kind::Operator) && !at("|")) {
        const bool groupsRight = spelling().ends_with(':');
        ast::ExpressionPtr extractor = parseName();
        ast::Expressions parts;
        parts.push_back(std::move(left));
        parts.push_back(groupsRight ? parseInfixPattern() : parseSimplePattern());
        const Span right = parts.back()->outerSpan;
        left = makeCall(std::move(extractor), std::move(parts), spanFrom(begin), right);
        std::get<ast::Call>(left->node).form = ast::Call::Form::Infix;
    }
    return left;
}

ast::ExpressionPtr Parser::parseSimplePattern() {
    const std::uint32_t begin = position();
    if (accept("_")) {
        ast::ExpressionPtr wildcard = make(begin, ast::Name{"_"});
        return accept("*") ? make(begin, ast::Starred{std::move(wildcard)}) : std::move(wildcard);
    }
    if (atLiteral()) {
        return parseLiteral();
    }
    if (at("(")) {
        return parseParenthesized(&Parser::parsePattern);
    }
    if (!atName()) {
        failExpected("a name or a pattern");
    }
    ast::ExpressionPtr path = parseName();
    while (accept(".")) {
        path = make(begin, ast::Attribute{std::move(path), expectName(), previous()});
    }
    const std::uint32_t opening = position();
    if (!accept("(")) {
        return path;
    }
    ast::Expressions parts;
    for (bool more = !accept(")"); more; more = continuesList(")")) {
        parts.push_back(parsePattern());
    }
    return makeCall(std::move(path), std::move(parts), spanFrom(begin), spanFrom(opening));
}

} // namespace stagelight::scalasyntax
