#include "engine/eval/scala/Compilation.h"
#include "engine/eval/scala/Conversions.h"
#include "engine/syntax/Overloaded.h"

#include <fmt/core.h>

#include <charconv>

namespace stagelight::scalac {
namespace {

/// The parser has checked its size. Its largest values wrap round: they are hexadecimal or will be negated.
Value wholeNumber(const ast::IntLiteral &literal) {
    std::uint64_t bits = 0;
    std::from_chars(literal.digits.data(), literal.digits.data() + literal.digits.size(), bits, literal.base);
    return literal.isLong ? Value::integer(static_cast<std::int64_t>(bits))
                          : Value::int32(static_cast<std::int32_t>(bits));
}

Value numberedMember(const Value &object, const Value &index) {
    return scalaMember(object, fmt::format("_{}", index.asInteger() + 1));
}

} // namespace

const ast::Expression &withoutBraces(const ast::Expression &expression) {
    const auto *block = expression.as<ast::Block>();
    const auto *only =
        block && block->body.size() == 1 ? block->body.front().as<ast::ExpressionStatement>() : nullptr;
    return only ? withoutBraces(*only->value) : expression;
}

ExprPtr Compilation::compile(const ast::Expression &whole, const ast::TypeName &expected) {
    const ast::Expression &expression = withoutBraces(whole);
    const Span span = expression.span;
    const auto asStatement = [&] {
        return node::valueOf(compileInto(expression, {.keeps = true, .expected = expected}));
    };
    return std::visit(
        Overloaded{
            [&](const ast::NoneLiteral &) { return node::constant(Value::none()); },
            [&](const ast::BoolLiteral &truth) { return node::constant(Value::boolean(truth.value)); },
            [&](const ast::IntLiteral &number) { return node::constant(wholeNumber(number)); },
            [&](const ast::FloatLiteral &number) {
                return node::constant(number.isSingle ? Value::float32(static_cast<float>(number.value))
                                                      : Value::real(number.value));
            },
            [&](const ast::CharLiteral &character) {
                return node::constant(Value::character(character.unit));
            },
            [&](const ast::StringLiteral &string) { return node::constant(text(string.value)); },
            [&](const ast::Interpolation &interpolation) { return compileText(interpolation); },
            [&](const ast::Collection &tuple) {
                std::vector<const ast::Expression *> items(tuple.items.size());
                std::ranges::transform(tuple.items, items.begin(), &ast::ExpressionPtr::get);
                return items.empty() ? node::constant(Value::unit()) : compileTuple(items, expected);
            },
            [&](const ast::Unary &unary) { return compileUnary(unary, span); },
            [&](const ast::Binary &binary) {
                // Stands for any operator that one of the program's classes defines.
                scopes.function().methodsCalled.insert("<operator>");
                ExprPtr left = compile(*binary.left);
                return node::binary(scala.binary(binary.op), std::move(left), compile(*binary.right), span);
            },
            [&](const ast::Comparison &comparison) {
                ExprPtr left = compile(*comparison.operands[0]);
                return node::binary(scala.comparison(comparison.operators[0]), std::move(left),
                                    compile(*comparison.operands[1]), span);
            },
            [&](const ast::Logical &logical) { return compileLogical(logical, span); },
            [&](const ast::Lambda &lambda) {
                return compileLambda(lambda, expected, expected.simpleName() == "PartialFunction");
            },
            [&](const ast::Ascription &typed) { return compileAs(*typed.value, expand(typed.type)); },
            [&](const ast::MethodValue &value) { return compileUse(*value.method, {}, true); },
            [&](const ast::ForExpression &loop) { return compileFor(loop, 0); },
            [&](const ast::Block &) { return asStatement(); },
            [&](const ast::Conditional &) { return asStatement(); },
            [&](const ast::Match &) { return asStatement(); },
            [&](const ast::TryExpression &) { return asStatement(); },
            [&](const ast::Name &) { return compileUse(expression, expected); },
            [&](const ast::Attribute &) { return compileUse(expression, expected); },
            [&](const ast::Call &) { return compileUse(expression, expected); },
            [&](const ast::New &) { return compileUse(expression, expected); },
            [&](const ast::Unsupported &missing) { return node::lacking(missing.feature, span); },
            [&](const auto &) { return node::lacking("this kind of expression here", span); },
        },
        expression.node);
}

ExprPtr Compilation::compileAs(const ast::Expression &expression, const ast::TypeName &type) {
    ExprPtr value = compile(expression, type);
    const std::optional<Kind> kind = numericKind(type.simpleName());
    return kind ? node::converted(std::move(value), *kind, expression.span) : std::move(value);
}

ExprPtr Compilation::compileTuple(std::span<const ast::Expression *const> items,
                                  const ast::TypeName &expected) {
    const bool isExpected = expected.name.starts_with("Tuple") && expected.arguments.size() == items.size();
    node::Exprs values;
    for (const ast::Expression *item : items) {
        values.push_back(compileAs(*item, isExpected ? expected.arguments[values.size()] : ast::TypeName{}));
    }
    return node::tuple(std::move(values));
}

ExprPtr Compilation::tupleItem(ExprPtr tuple, int index, Span span) {
    return node::field(std::move(tuple), index, {.scalar = numberedMember}, span);
}

ExprPtr Compilation::compileUnary(const ast::Unary &unary, Span span) {
    ExprPtr operand = compile(*unary.operand);
    if (unary.op == ast::UnaryOperator::Negate && numericRank(operand->constant.kind()) > 0) {
        return node::constant(scala.unary(unary.op, operand->constant));
    }
    return node::expression(
        [&scala = scala, op = unary.op, operand = std::move(operand), span](Frame &frame) {
            const Value value = operand->evaluate(frame);
            frame.runtime.at = span;
            return scala.unary(op, value);
        });
}

ExprPtr Compilation::compileLogical(const ast::Logical &logical, Span span) {
    return node::expression([isAnd = logical.isAnd, left = compile(*logical.left),
                             right = compile(*logical.right), span](Frame &frame) {
        Value first = left->evaluate(frame);
        if (first.is(Kind::Bool)) {
            return first.asBool() == isAnd ? right->evaluate(frame) : first;
        }
        Value second = right->evaluate(frame);
        frame.runtime.at = span;
        return scalaCall(first, isAnd ? "&&" : "||", std::move(second));
    });
}

ExprPtr Compilation::compileText(const ast::Interpolation &interpolation) {
    struct Piece {
        ExprPtr value;
        std::string specifier;
        Span span;
    };
    std::vector<Piece> pieces;
    for (const ast::ExpressionPtr &part : interpolation.parts) {
        const auto *field = part->as<ast::FormattedValue>();
        pieces.push_back({compile(field ? *field->value : *part),
                          field && field->format ? field->format->as<ast::StringLiteral>()->value : "",
                          part->span});
    }
    return node::expression([&scala = scala, pieces = std::move(pieces)](Frame &frame) {
        std::string joined;
        for (const Piece &piece : pieces) {
            Value scratch;
            const Value &value = piece.value->peek(frame, scratch);
            frame.runtime.at = piece.span;
            if (!piece.specifier.empty()) {
                joined += scala.format(piece.specifier, value);
            } else if (value.isString()) {
                joined += value.asString();
            } else {
                joined += scala.toText(value);
            }
        }
        checkAllocation(static_cast<double>(joined.size()));
        return Value::string(joined);
    });
}

} // namespace stagelight::scalac
