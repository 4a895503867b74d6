// Infix, prefix and postfix operators. Any name may be one, and its first character gives its precedence.

#include "engine/syntax/scala/Parser.h"

#include <algorithm>
#include <array>
#include <optional>

namespace stagelight::scalasyntax {
namespace {

int precedenceOf(std::string_view name, bool isSymbolic) {
    constexpr auto levels = std::to_array<std::string_view>({"|", "^", "&", "=!", "<>", ":", "+-", "*/%"});
    if (!isSymbolic) {
        return 1;
    }
    if (name.ends_with('=') && !name.starts_with('=') && name != "<=" && name != ">=" && name != "!=") {
        return 0;
    }
    const auto level = std::ranges::find_if(
        levels, [&](std::string_view firsts) { return firsts.find(name.front()) != std::string_view::npos; });
    return 2 + static_cast<int>(level - levels.begin());
}

template <class Operator>
std::optional<Operator> lookUp(std::string_view name,
                               std::initializer_list<std::pair<std::string_view, Operator>> table) {
    const auto found = std::ranges::find(table, name, &std::pair<std::string_view, Operator>::first);
    return found == table.end() ? std::nullopt : std::optional(found->second);
}

std::optional<ast::BinaryOperator> binaryNamed(std::string_view name) {
    using enum ast::BinaryOperator;
    return lookUp<ast::BinaryOperator>(name, {{"+", Add},
                                              {"-", Subtract},
                                              {"*", Multiply},
                                              {"/", Divide},
                                              {"%", Modulo},
                                              {"<<", ShiftLeft},
                                              {">>", ShiftRight},
                                              {"&", BitAnd},
                                              {"|", BitOr},
                                              {"^", BitXor}});
}

std::optional<ast::ComparisonOperator> comparisonNamed(std::string_view name) {
    using enum ast::ComparisonOperator;
    return lookUp<ast::ComparisonOperator>(name, {{"==", Equal},
                                                  {"!=", NotEqual},
                                                  {"<", Less},
                                                  {"<=", LessOrEqual},
                                                  {">", Greater},
                                                  {">=", GreaterOrEqual}});
}

std::optional<ast::UnaryOperator> unaryNamed(std::string_view name) {
    using enum ast::UnaryOperator;
    return lookUp<ast::UnaryOperator>(name, {{"-", Negate}, {"+", Plus}, {"~", Invert}, {"!", Not}});
}

} // namespace

ast::ExpressionPtr Parser::parseOperators(int loosest) {
    ast::ExpressionPtr left = parsePrefixed();
    while (atName()) {
        const int precedence = precedenceOf(spelling(), at(Lexeme::Kind::Operator));
        if (precedence < loosest) {
            break;
        }
        const bool isSymbolic = at(Lexeme::Kind::Operator);
        std::string name = expectName();
        const Span nameSpan = previous();
        if (at(Lexeme::Kind::Newline) && peek().span.empty() && atOperand(1)) {
            advance();
        }
        if (!atOperand() && (!isSymbolic || name == "!")) {
            const std::uint32_t begin = left->outerSpan.begin;
            return make(begin, ast::Attribute{std::move(left), std::move(name), nameSpan});
        }
        if (!atOperand()) {
            failExpected("a value", name == "++" || name == "--"
                                        ? "Scala has no ++ or --; write += 1 or -= 1."
                                    : at("if") ? "Put the whole if in parentheses."
                                               : "");
        }
        const DepthGauge::Level level(gauge, nameSpan);
        ast::ExpressionPtr right = parseOperators(name.ends_with(':') ? precedence : precedence + 1);
        left = combine(std::move(left), std::move(name), nameSpan, std::move(right));
    }
    return left;
}

ast::ExpressionPtr Parser::combine(ast::ExpressionPtr left, std::string name, Span nameSpan,
                                   ast::ExpressionPtr right) {
    const std::uint32_t begin = left->outerSpan.begin;
    const Span operand = right->outerSpan;
    if (name == "&&" || name == "||") {
        return make(begin, ast::Logical{name == "&&", std::move(left), std::move(right)});
    }
    ast::Expressions values;
    if (const auto comparison = comparisonNamed(name)) {
        values.push_back(std::move(left));
        values.push_back(std::move(right));
        return make(begin, ast::Comparison{{*comparison}, std::move(values)});
    }
    // In `a slice (1, 3)` the parentheses hold two arguments.
    auto *tuple = std::get_if<ast::Collection>(&right->node);
    if (tuple && right->span == operand && name != "->" && !name.ends_with(':')) {
        values = std::move(tuple->items);
    } else if (const auto binary = binaryNamed(name)) {
        return make(begin, ast::Binary{*binary, std::move(left), std::move(right)});
    } else {
        if (name.ends_with(':')) {
            std::swap(left, right);
        }
        values.push_back(std::move(right));
    }
    const Span calleeSpan{std::min(left->outerSpan.begin, nameSpan.begin),
                          std::max(left->outerSpan.end, nameSpan.end)};
    ast::ExpressionPtr call =
        makeCall(make(calleeSpan, ast::Attribute{std::move(left), std::move(name), nameSpan}),
                 std::move(values), spanFrom(begin), operand);
    std::get<ast::Call>(call->node).form = ast::Call::Form::Infix;
    return call;
}

ast::ExpressionPtr Parser::parsePrefixed() {
    const auto unary =
        at(Lexeme::Kind::Operator) && atOperand(1) && !atLiteral() ? unaryNamed(spelling()) : std::nullopt;
    if (!unary) {
        return parseSuffixes(parseAtom());
    }
    const std::uint32_t begin = advance().begin;
    return make(begin, ast::Unary{*unary, parseSuffixes(parseAtom())});
}

} // namespace stagelight::scalasyntax
