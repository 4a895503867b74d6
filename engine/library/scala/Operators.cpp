// The JVM's arithmetic and comparisons. Each has its commonest cases inline, for batches and folds.

#include "engine/eval/scala/Conversions.h"
#include "engine/library/scala/Collections.h"
#include "engine/library/scala/Strings.h"

#include <cmath>

namespace stagelight::scalalib {
namespace {

using ast::BinaryOperator;
using ast::ComparisonOperator;

std::string_view symbolOf(BinaryOperator op) {
    constexpr auto symbols = std::to_array<std::string_view>(
        {"+", "-", "*", "/", "//", "%", "**", "<<", ">>", "&", "|", "^", "@"});
    return symbols[static_cast<std::size_t>(op)];
}

/// Wraps round. An Int's result is the low half, so `bits` matters only to shifts.
STAGELIGHT_INLINE inline std::int64_t wholeResult(BinaryOperator op, std::int64_t left, std::int64_t right,
                                                  int bits) {
    const auto first = static_cast<std::uint64_t>(left);
    const auto second = static_cast<std::uint64_t>(right);
    if ((op == BinaryOperator::Divide || op == BinaryOperator::Modulo) && right == 0) {
        throwJava("ArithmeticException", "/ by zero",
                  "Test the divisor first, or divide Doubles, which give Infinity or NaN.");
    }
    switch (op) {
    case BinaryOperator::Add: return static_cast<std::int64_t>(first + second);
    case BinaryOperator::Subtract: return static_cast<std::int64_t>(first - second);
    case BinaryOperator::Multiply: return static_cast<std::int64_t>(first * second);
    case BinaryOperator::Divide: return right == -1 ? static_cast<std::int64_t>(0 - first) : left / right;
    case BinaryOperator::Modulo: return right == -1 ? 0 : left % right;
    case BinaryOperator::ShiftLeft: return static_cast<std::int64_t>(first << (right & (bits - 1)));
    case BinaryOperator::ShiftRight: return left >> (right & (bits - 1));
    case BinaryOperator::BitAnd: return left & right;
    case BinaryOperator::BitOr: return left | right;
    default: return left ^ right;
    }
}

STAGELIGHT_INLINE inline double realResult(BinaryOperator op, double left, double right) {
    switch (op) {
    case BinaryOperator::Add: return left + right;
    case BinaryOperator::Subtract: return left - right;
    case BinaryOperator::Multiply: return left * right;
    case BinaryOperator::Divide: return left / right;
    default: return std::fmod(left, right);
    }
}

/// The type in which two numbers meet: at least Int.
Kind commonKind(const Value &left, const Value &right) {
    const Kind wider = numericRank(left.kind()) > numericRank(right.kind()) ? left.kind() : right.kind();
    return wider == Kind::Char ? Kind::Int32 : wider;
}

bool areNumbers(const Value &left, const Value &right) {
    return numericRank(left.kind()) > 0 && numericRank(right.kind()) > 0;
}

/// For what is not built in: the left operand's method, once a number has become as big as the right one.
Value callOperator(std::string_view symbol, const Value &left, const Value &right) {
    if (left.isNumber()) {
        if (const Value big = asBigNumberLike(left, right); big.isBound()) {
            return scalaCall(big, symbol, right);
        }
    }
    if (left.isNumber() || (left.isString() && symbol != "*")) {
        failToCompile("operator " + std::string(symbol) + " cannot be applied to " +
                          scala().typeOf(left).name() + " and " + scala().typeOf(right).name(),
                      left.isString() || right.isString()
                          ? "Turn text into a number first, with toInt or toDouble."
                          : "");
    }
    return scalaCall(left, symbol, right);
}

template <BinaryOperator Op>
STAGELIGHT_INLINE inline Value applyBinary(const Value &left, const Value &right) {
    constexpr bool isBasic = Op <= BinaryOperator::Modulo;
    if (isBasic && left.tag() == right.tag()) {
        if (left.is(Kind::Int32)) {
            return intOf(wholeResult(Op, left.asInteger(), right.asInteger(), 32));
        }
        if (left.is(Kind::Float)) {
            return Value::real(realResult(Op, left.asReal(), right.asReal()));
        }
        if (left.is(Kind::Int)) {
            return Value::integer(wholeResult(Op, left.asInteger(), right.asInteger(), 64));
        }
    }
    return arithmetic(Op, left, right);
}

template <class Number>
bool standInOrder(ComparisonOperator op, Number left, Number right) {
    switch (op) {
    case ComparisonOperator::Equal: return left == right;
    case ComparisonOperator::NotEqual: return left != right;
    case ComparisonOperator::Less: return left < right;
    case ComparisonOperator::LessOrEqual: return left <= right;
    case ComparisonOperator::Greater: return left > right;
    default: return left >= right;
    }
}

Value compareSlowly(ComparisonOperator op, const Value &left, const Value &right) {
    if (areNumbers(left, right)) {
        const Kind kind = commonKind(left, right);
        return Value::boolean(
            standInOrder(op, castNumber(left, kind).asNumber(), castNumber(right, kind).asNumber()));
    }
    if (op == ComparisonOperator::Equal || op == ComparisonOperator::NotEqual) {
        return Value::boolean(equals(left, right) == (op == ComparisonOperator::Equal));
    }
    if (left.isString() && right.isString()) {
        return Value::boolean(standInOrder(op, compareStrings(left.asString(), right.asString()), 0));
    }
    constexpr auto symbols = std::to_array<std::string_view>({"==", "!=", "<", "<=", ">", ">="});
    return callOperator(symbols[static_cast<std::size_t>(op)], left, right);
}

template <ComparisonOperator Op>
Value applyComparison(const Value &left, const Value &right) {
    if (left.isInteger() && right.isInteger()) {
        return Value::boolean(standInOrder(Op, left.asInteger(), right.asInteger()));
    }
    if (Op <= ComparisonOperator::NotEqual && left.isInlineString()) {
        return Value::boolean(left.isIdentical(right) == (Op == ComparisonOperator::Equal));
    }
    return compareSlowly(Op, left, right);
}

} // namespace

Value arithmetic(BinaryOperator op, const Value &left, const Value &right) {
    const bool isBitwise = op >= BinaryOperator::ShiftLeft;
    if (areNumbers(left, right) && (!isBitwise || (left.isInteger() && right.isInteger()))) {
        const bool isShift = op == BinaryOperator::ShiftLeft || op == BinaryOperator::ShiftRight;
        const Kind kind = commonKind(left, isShift ? left : right);
        if (kind == Kind::Int32 || kind == Kind::Int) {
            return castNumber(Value::integer(wholeResult(op, left.asInteger(), right.asInteger(),
                                                         kind == Kind::Int ? 64 : 32)),
                              kind);
        }
        return castNumber(
            Value::real(realResult(op, castNumber(left, kind).asReal(), castNumber(right, kind).asReal())),
            kind);
    }
    if (left.is(Kind::Bool) && right.is(Kind::Bool) && op >= BinaryOperator::BitAnd) {
        return Value::boolean(wholeResult(op, left.asInteger(), right.asInteger(), 1) != 0);
    }
    // Anything without a + that takes a string can be put in front of a string.
    if (op == BinaryOperator::Add &&
        (left.isString() || (right.isString() && (!left.isObject() || isCollectionOfType(left, "Map") ||
                                                  !hasMember(left, Value::string("+")))))) {
        std::string text = textOf(left);
        appendText(text, right);
        checkAllocation(static_cast<double>(text.size()));
        return Value::string(text);
    }
    return callOperator(symbolOf(op), left, right);
}

Primitive binaryPrimitive(BinaryOperator op) {
    using enum BinaryOperator;
    switch (op) {
    case Add: return lift<applyBinary<Add>>();
    case Subtract: return lift<applyBinary<Subtract>>();
    case Multiply: return lift<applyBinary<Multiply>>();
    case Divide: return lift<applyBinary<Divide>>();
    case Modulo: return lift<applyBinary<Modulo>>();
    case ShiftLeft: return lift<applyBinary<ShiftLeft>>();
    case ShiftRight: return lift<applyBinary<ShiftRight>>();
    case BitAnd: return lift<applyBinary<BitAnd>>();
    case BitOr: return lift<applyBinary<BitOr>>();
    default: return lift<applyBinary<BitXor>>();
    }
}

Primitive comparisonPrimitive(ComparisonOperator op) {
    using enum ComparisonOperator;
    switch (op) {
    case Equal: return lift<applyComparison<Equal>>();
    case NotEqual: return lift<applyComparison<NotEqual>>();
    case Less: return lift<applyComparison<Less>>();
    case LessOrEqual: return lift<applyComparison<LessOrEqual>>();
    case Greater: return lift<applyComparison<Greater>>();
    default: return lift<applyComparison<GreaterOrEqual>>();
    }
}

Value applyUnary(ast::UnaryOperator op, const Value &operand) {
    using enum ast::UnaryOperator;
    if (op == Not && operand.is(Kind::Bool)) {
        return Value::boolean(!operand.asBool());
    }
    if (op == Negate && operand.isReal()) {
        return castNumber(Value::real(-operand.asReal()), operand.kind());
    }
    if (op != Not && numericRank(operand.kind()) > 0) {
        return op == Invert ? arithmetic(BinaryOperator::BitXor, operand, intOf(-1))
                            : arithmetic(BinaryOperator::Multiply, operand, intOf(op == Negate ? -1 : 1));
    }
    return scalaMember(operand, op == Negate   ? "unary_-"
                                : op == Plus   ? "unary_+"
                                : op == Invert ? "unary_~"
                                               : "unary_!");
}

} // namespace stagelight::scalalib
