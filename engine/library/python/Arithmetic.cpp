#include "engine/library/python/Containers.h"
#include "engine/library/python/Errors.h"
#include "engine/library/python/Formatting.h"
#include "engine/library/python/Integers.h"
#include "engine/library/python/Operators.h"
#include "engine/library/python/Strings.h"

#include <cmath>

namespace stagelight::py {
namespace {

struct OperatorNames {
    std::string_view symbol;
    std::string_view forward;
    std::string_view reflected;
    std::string_view inPlace;
};

/// In the order of ast::BinaryOperator.
constexpr auto operatorNames = std::to_array<OperatorNames>({
    {"+", "__add__", "__radd__", "__iadd__"},
    {"-", "__sub__", "__rsub__", "__isub__"},
    {"*", "__mul__", "__rmul__", "__imul__"},
    {"/", "__truediv__", "__rtruediv__", "__itruediv__"},
    {"//", "__floordiv__", "__rfloordiv__", "__ifloordiv__"},
    {"%", "__mod__", "__rmod__", "__imod__"},
    {"**", "__pow__", "__rpow__", "__ipow__"},
    {"<<", "__lshift__", "__rlshift__", "__ilshift__"},
    {">>", "__rshift__", "__rrshift__", "__irshift__"},
    {"&", "__and__", "__rand__", "__iand__"},
    {"|", "__or__", "__ror__", "__ior__"},
    {"^", "__xor__", "__rxor__", "__ixor__"},
    {"@", "__matmul__", "__rmatmul__", "__imatmul__"},
});

const OperatorNames &namesOf(BinaryOperator op) {
    return operatorNames[static_cast<std::size_t>(op)];
}

bool isAnswer(const Value &result) {
    return result.isBound() && !result.isIdentical(notImplemented());
}

void checkDivisor(bool isZero, const char *message) {
    if (isZero) {
        fail("ZeroDivisionError", message, "Check for a count or total of zero before dividing by it.");
    }
}

/// Takes the sign of the divisor.
double floorRemainder(double left, double right) {
    const double remainder = std::fmod(left, right);
    return remainder == 0                   ? std::copysign(0.0, right)
           : (remainder < 0) != (right < 0) ? remainder + right
                                            : remainder;
}

double floatPower(double base, double exponent) {
    checkDivisor(base == 0 && exponent < 0 && std::isfinite(exponent),
                 "0.0 cannot be raised to a negative power");
    const double result = std::pow(base, exponent);
    if (std::isfinite(base) && std::isfinite(exponent) && !std::isfinite(result)) {
        if (std::isnan(result)) {
            unsupported("complex numbers, such as a root of a negative number");
        }
        fail("OverflowError", "(34, 'Numerical result out of range')");
    }
    return result;
}

Value floatArithmetic(BinaryOperator op, double left, double right) {
    using enum BinaryOperator;
    switch (op) {
    case Add: return Value::real(left + right);
    case Subtract: return Value::real(left - right);
    case Multiply: return Value::real(left * right);
    case Divide: checkDivisor(right == 0, "float division by zero"); return Value::real(left / right);
    case Modulo: checkDivisor(right == 0, "float modulo"); return Value::real(floorRemainder(left, right));
    case Power: return Value::real(floatPower(left, right));
    case FloorDivide: break;
    default: return {};
    }
    checkDivisor(right == 0, "float floor division by zero");
    const double remainder = std::fmod(left, right);
    const double quotient =
        (left - remainder) / right - (remainder != 0 && (remainder < 0) != (right < 0) ? 1 : 0);
    return Value::real(quotient == 0 ? std::copysign(0.0, left / right) : std::round(quotient));
}

/// Says whether the result fits 64 bits. If not, or if the operator has an error to raise, GMP takes over.
template <BinaryOperator Op>
STAGELIGHT_INLINE inline bool smallArithmetic(std::int64_t left, std::int64_t right, std::int64_t &result) {
    using enum BinaryOperator;
    const auto a = static_cast<std::uint64_t>(left);
    const auto b = static_cast<std::uint64_t>(right);
    if constexpr (Op == Add) {
        result = static_cast<std::int64_t>(a + b);
        return ((left ^ result) & (right ^ result)) >= 0;
    } else if constexpr (Op == Subtract) {
        result = static_cast<std::int64_t>(a - b);
        return ((left ^ right) & (left ^ result)) >= 0;
    } else if constexpr (Op == Multiply) {
        result = static_cast<std::int64_t>(a * b);
        return std::abs(static_cast<double>(left) * static_cast<double>(right)) < 9e18;
    } else if constexpr (Op == FloorDivide || Op == Modulo) {
        if (right <= 0) {
            return false;
        }
        const bool isBelow = left % right < 0;
        result = Op == Modulo ? left % right + (isBelow ? right : 0) : left / right - isBelow;
        return true;
    } else if constexpr (Op == Power) {
        constexpr double exactUpTo = 0x1p52;
        const double power = right == 2 ? static_cast<double>(left) * static_cast<double>(left) : exactUpTo;
        result = static_cast<std::int64_t>(std::min(power, exactUpTo));
        return power < exactUpTo;
    } else if constexpr (Op == ShiftLeft || Op == ShiftRight) {
        result = Op == ShiftLeft ? static_cast<std::int64_t>(a << (b & 63)) : left >> (b & 63);
        return b < 64 && (Op == ShiftRight || result >> b == left);
    } else {
        result = Op == BitAnd ? left & right : Op == BitOr ? left | right : left ^ right;
        return Op == BitAnd || Op == BitOr || Op == BitXor;
    }
}

Value exactArithmetic(BinaryOperator op, const Value &left, const Value &right) {
    using enum BinaryOperator;
    const std::partial_ordering sign = compareNumbers(right, Value::integer(0));
    if (op == Divide || op == FloorDivide || op == Modulo) {
        checkDivisor(std::is_eq(sign), op == Divide   ? "division by zero"
                                       : op == Modulo ? "integer modulo by zero"
                                                      : "integer division or modulo by zero");
    }
    if (std::is_lt(sign) && op == Power) {
        return floatArithmetic(op, toDouble(left), toDouble(right));
    }
    if (std::is_lt(sign) && (op == ShiftLeft || op == ShiftRight)) {
        fail("ValueError", "negative shift count");
    }
    Value result = integerArithmetic(op, left, right);
    const bool staysBool =
        left.is(Kind::Bool) && right.is(Kind::Bool) && (op == BitAnd || op == BitOr || op == BitXor);
    return staysBool ? Value::boolean(result.asBool()) : result;
}

Value joinedStrings(std::string_view left, std::string_view right) {
    if (left.size() + right.size() <= Value::inlineCapacity) {
        std::array<char, sizeof(Value)> padded{};
        right.copy(padded.data() + left.copy(padded.data(), left.size()), right.size());
        return Value::paddedString({padded.data(), left.size() + right.size()});
    }
    checkAllocation(static_cast<double>(left.size() + right.size()));
    std::string joined;
    joined.reserve(left.size() + right.size());
    return Value::string(joined.append(left).append(right));
}

bool isListOrTuple(const Value &value) {
    return value.is(Kind::Tuple) || isList(value);
}

Value sequenceLike(const Value &model, std::vector<Value> items) {
    return model.is(Kind::Tuple) ? Tuple::of(items) : makeList(std::move(items));
}

Value repeated(const Value &sequence, const Value &count) {
    const std::int64_t times = std::max<std::int64_t>(0, toIndex(count));
    if (sequence.isString()) {
        return Value::string(repeatText(sequence.asString(), times));
    }
    const std::span<const Value> once = itemsOf(sequence);
    checkAllocation(static_cast<double>(once.size_bytes()) * static_cast<double>(times));
    std::vector<Value> items;
    items.reserve(once.size() * times);
    while (items.size() < once.size() * times) {
        items.insert(items.end(), once.begin(), once.end());
    }
    return sequenceLike(sequence, std::move(items));
}

/// Unbound if the built-in types have no such operation.
Value plainArithmetic(BinaryOperator op, const Value &left, const Value &right) {
    using enum BinaryOperator;
    if (op == Add && isListOrTuple(left) && isListOrTuple(right) && left.tag() == right.tag()) {
        checkAllocation(static_cast<double>(itemsOf(left).size_bytes() + itemsOf(right).size_bytes()));
        std::vector<Value> items;
        items.reserve(itemsOf(left).size() + itemsOf(right).size());
        items.insert(items.end(), itemsOf(left).begin(), itemsOf(left).end());
        items.insert(items.end(), itemsOf(right).begin(), itemsOf(right).end());
        return sequenceLike(left, std::move(items));
    }
    if (isNumeric(left) && isNumeric(right)) {
        return left.isReal() || right.isReal() ? floatArithmetic(op, toDouble(left), toDouble(right))
                                               : exactArithmetic(op, left, right);
    }
    if (op == Multiply && (isInt(left) || isInt(right))) {
        const Value &sequence = isInt(left) ? right : left;
        return sequence.isString() || isListOrTuple(sequence) ? repeated(sequence, isInt(left) ? left : right)
                                                              : Value();
    }
    if (op == Modulo && left.isString()) {
        return Value::string(percentFormat(left.asString(), right));
    }
    if (op == BitOr && left.is(Kind::Dict) && right.is(Kind::Dict)) {
        Value merged = copyDict(left.as<Dict>());
        updateDict(merged.as<Dict>(), right);
        return merged;
    }
    if (op == BitOr && (left.is(Kind::Type) || left.is(Kind::Tuple)) &&
        (right.is(Kind::Type) || right.isNone())) {
        unsupported("joining types with | outside an annotation",
                    "Use a tuple of types: isinstance(x, (int, float))");
    }
    return {};
}

[[noreturn]] void refuseOperands(BinaryOperator op, const Value &left, const Value &right, bool isInPlace) {
    const auto either = [&](auto test) { return test(left) || test(right); };
    std::string hint = hintFor(left).empty() ? hintFor(right) : hintFor(left);
    if (hint.empty() && either([](const Value &value) { return value.isString(); })) {
        hint = "Fields read from a file are text: convert them with int(...) or float(...). To build a "
               "message, use str(...) or an f-string.";
    } else if (hint.empty() && either(isSequence) && either(isNumeric)) {
        hint = "One side is a whole tuple or list. Pick an item from it, as in pair[1].";
    }
    const auto isText = [](const Value &value) { return value.isString() || isListOrTuple(value); };
    if (op == BinaryOperator::Add && isText(left)) {
        const std::string_view name = left.is(Kind::Tuple) ? "tuple" : typeName(left);
        fail("TypeError",
             fmt::format("can only concatenate {0} (not \"{1}\") to {0}", name, shownTypeName(right)), hint);
    }
    if (op == BinaryOperator::Multiply && either(isText)) {
        fail("TypeError",
             fmt::format("can't multiply sequence by non-int of type '{}'",
                         shownTypeName(isText(left) ? right : left)),
             hint);
    }
    fail("TypeError",
         fmt::format("unsupported operand type(s) for {}{}: '{}' and '{}'", namesOf(op).symbol,
                     isInPlace                     ? "="
                     : op == BinaryOperator::Power ? " or pow()"
                                                   : "",
                     shownTypeName(left), shownTypeName(right)),
         hint);
}

Value generalArithmetic(BinaryOperator op, const Value &left, const Value &right, bool isInPlace) {
    if (op == BinaryOperator::Add && left.isString() && right.isString()) {
        return joinedStrings(left.asString(), right.asString());
    }
    Value result;
    const auto answers = [&](std::string_view name, const Value &self, const Value &other) {
        return !isBigInt(self) && findSpecial(self, name) &&
               isAnswer(result = callSpecial(name, {self, other}));
    };
    if ((isInPlace && answers(namesOf(op).inPlace, left, right)) ||
        answers(namesOf(op).forward, left, right)) {
        return result;
    }
    result = plainArithmetic(op, left, right);
    if (!result.isBound() && !answers(namesOf(op).reflected, right, left)) {
        refuseOperands(op, left, right, isInPlace);
    }
    return result;
}

Value arithmeticInPlace(BinaryOperator op, const Value &left, const Value &right) {
    if (isList(left) && op == BinaryOperator::Add) {
        extendList(left.as<List>(), right);
    } else if (isList(left) && op == BinaryOperator::Multiply && isInt(right)) {
        left.as<List>().items() = std::move(repeated(left, right).as<List>().items());
    } else if (left.is(Kind::Dict) && op == BinaryOperator::BitOr && !findSpecial(left, "__ior__")) {
        updateDict(left.as<Dict>(), right);
    } else {
        return generalArithmetic(op, left, right, true);
    }
    return left;
}

template <BinaryOperator Op, bool IsInPlace>
STAGELIGHT_INLINE inline Value applyOperator(const Value &left, const Value &right) {
    using enum BinaryOperator;
    constexpr bool isBitwise = Op == BitAnd || Op == BitOr || Op == BitXor;
    if (isBitwise ? left.is(Kind::Int) && right.is(Kind::Int) : left.isInteger() && right.isInteger()) {
        if constexpr (Op == Divide) {
            if (right.asBool() && std::abs(left.asNumber()) < 0x1p53 && std::abs(right.asNumber()) < 0x1p53) {
                return Value::real(left.asNumber() / right.asNumber());
            }
        } else if (std::int64_t result = 0;
                   smallArithmetic<Op>(left.asInteger(), right.asInteger(), result)) {
            return Value::integer(result);
        }
    } else if (Op <= Power && left.isNumber() && right.isNumber()) {
        const double a = left.asNumber();
        const double b = right.asNumber();
        return Op <= Multiply ? Value::real(Op == Add        ? a + b
                                            : Op == Subtract ? a - b
                                                             : a * b)
                              : floatArithmetic(Op, a, b);
    }
    return IsInPlace ? arithmeticInPlace(Op, left, right) : generalArithmetic(Op, left, right, false);
}

template <bool IsInPlace>
constexpr auto operatorPrimitives = []<std::size_t... Op>(std::index_sequence<Op...>) {
    return std::array{lift<applyOperator<static_cast<BinaryOperator>(Op), IsInPlace>>()...};
}(std::make_index_sequence<operatorNames.size()>());

Value unarySpecial(std::string_view member, std::string_view shown, const Value &operand) {
    Value result = callSpecial(member, {operand});
    if (!result.isBound()) {
        fail("TypeError", fmt::format("bad operand type for {}: '{}'", shown, shownTypeName(operand)),
             operand.isString()
                 ? "Convert text to a number first. To sort text backwards, ask for a descending sort."
                 : hintFor(operand));
    }
    return result;
}

} // namespace

Primitive binaryPrimitive(BinaryOperator op) {
    return operatorPrimitives<false>[static_cast<std::size_t>(op)];
}

Primitive augmentedPrimitive(BinaryOperator op) {
    return operatorPrimitives<true>[static_cast<std::size_t>(op)];
}

Value arithmetic(BinaryOperator op, const Value &left, const Value &right) {
    return binaryPrimitive(op).scalar(left, right);
}

Value add(const Value &left, const Value &right) {
    return applyOperator<BinaryOperator::Add, false>(left, right);
}

Value unary(ast::UnaryOperator op, const Value &operand) {
    const auto from = [&](std::int64_t start) {
        return arithmetic(BinaryOperator::Subtract, Value::integer(start), operand);
    };
    switch (op) {
    case ast::UnaryOperator::Negate:
        return operand.isReal() ? Value::real(-operand.asReal())
               : isInt(operand) ? from(0)
                                : unarySpecial("__neg__", "unary -", operand);
    case ast::UnaryOperator::Plus:
        return operand.isInteger()  ? Value::integer(operand.asInteger())
               : isNumeric(operand) ? operand
                                    : unarySpecial("__pos__", "unary +", operand);
    case ast::UnaryOperator::Invert:
        return isInt(operand) ? from(-1) : unarySpecial("__invert__", "unary ~", operand);
    case ast::UnaryOperator::Not: break;
    }
    return Value::boolean(!truth(operand));
}

Value absolute(const Value &number) {
    if (number.isReal()) {
        return Value::real(std::abs(number.asReal()));
    }
    if (!isInt(number)) {
        return unarySpecial("__abs__", "abs()", number);
    }
    return unary(less(number, Value::integer(0)) ? ast::UnaryOperator::Negate : ast::UnaryOperator::Plus,
                 number);
}

} // namespace stagelight::py
