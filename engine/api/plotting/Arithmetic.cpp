// Operators on arrays and Series, which work value by value.

#include "engine/api/plotting/Methods.h"
#include "engine/library/python/Integers.h"
#include "engine/library/python/Operators.h"

#include <algorithm>

namespace stagelight::plotting {
namespace {

using py::BinaryOperator;
using py::ComparisonOperator;

/// Unlike Python, NumPy divides by zero, and a missing value makes the result missing.
Value calculate(BinaryOperator op, const Value &left, const Value &right) {
    using enum BinaryOperator;
    if (isMissing(left) || isMissing(right)) {
        return notANumber();
    }
    const bool divides = op == Divide || op == FloorDivide || op == Modulo;
    if (divides && left.isNumber() && right.isNumber() && right.asNumber() == 0) {
        return op == Modulo ? notANumber() : Value::real(left.asNumber() / right.asNumber());
    }
    Value result = py::arithmetic(op, left, right);
    if (py::isBigInt(result)) {
        unsupported("whole numbers beyond 64 bits in an array", "Convert them with astype(float) first.");
    }
    return result;
}

/// The operand as one value for each of `own`'s.
Vector operandFor(const VectorObject &own, const Value &other) {
    const VectorObject *series = asSeries(other);
    if (series && own.isSeries() && !series->index.hasSameValues(own.index)) {
        unsupported("combining two Series whose indexes differ",
                    "Take both from one DataFrame, or use their .values.");
    }
    if (!isMany(other)) {
        return {std::vector<Value>(own.data.size(), other), Dtype::Other, own.data.name};
    }
    Vector operand = toVector(other);
    if (operand.size() != own.data.size()) {
        fail("ValueError", fmt::format("operands could not be broadcast together with shapes ({},) ({},)",
                                       own.data.size(), operand.size()));
    }
    operand.name = series ? operand.name : own.data.name;
    return operand;
}

template <class Combine>
Value combine(Given &given, Dtype whenEmpty, Combine each) {
    const VectorObject &own = ownVector(given);
    const Value other = given.required("other");
    const Vector operand = operandFor(own, other);
    std::vector<Value> results(operand.size());
    std::ranges::transform(own.data.values, operand.values, results.begin(), each);
    Vector result =
        Vector::of(std::move(results), equals(own.data.name, operand.name) ? operand.name : Value::none());
    // A plain number takes on the width of the array's own.
    const bool keepsWidth =
        (!isMany(other) || operand.dtype == own.data.dtype) && own.data.isWhole() && result.isWhole();
    result.dtype = result.size() == 0 ? whenEmpty : keepsWidth ? own.data.dtype : result.dtype;
    if (own.type() == &indexType() && result.dtype == Dtype::Bool) {
        return makeArray(std::move(result));
    }
    return (asSeries(other) ? *asSeries(other) : own).with(std::move(result));
}

template <BinaryOperator Op>
Value applyOperator(Given &given) {
    const bool isReflected = given.function.starts_with("__r");
    return combine(given, ownVector(given).data.dtype, [&](const Value &own, const Value &other) {
        return isReflected ? calculate(Op, other, own) : calculate(Op, own, other);
    });
}

template <ComparisonOperator Op>
Value applyComparison(Given &given) {
    return combine(given, Dtype::Bool, [](const Value &own, const Value &other) {
        return isMissing(own) || isMissing(other) ? Value::boolean(Op == ComparisonOperator::NotEqual)
                                                  : py::compare(Op, own, other);
    });
}

Value applyUnary(Given &given) {
    Vector result = ownVector(given).data;
    result.isRange = false;
    for (Value &value : result.values) {
        value = py::isAmong(given.function, "abs __abs__") ? py::absolute(value)
                : value.is(Kind::Bool)                     ? Value::boolean(!value.asBool())
                                       : py::unary(given.function == "__neg__" ? ast::UnaryOperator::Negate
                                                                               : ast::UnaryOperator::Invert,
                                                   value);
    }
    return ownVector(given).with(std::move(result));
}

} // namespace

Vector rounded(const Vector &vector, std::int64_t digits) {
    if (!vector.isReal() && (!vector.isWhole() || digits >= 0)) {
        return vector;
    }
    // NumPy scales, rounds and scales back, which is not always what Python's round gives.
    const double scale = std::pow(10, std::abs(static_cast<double>(digits)));
    std::vector<double> numbers = vector.numbers();
    for (double &number : numbers) {
        number =
            digits >= 0 ? std::nearbyint(number * scale) / scale : std::nearbyint(number / scale) * scale;
    }
    return vector.with(Vector::ofNumbers(numbers).values).as(vector.dtype);
}

void addOperators(Type &type) {
    using enum BinaryOperator;
    using enum ComparisonOperator;
    addRoutines(type, {
                          {"__add__ __radd__", "other", applyOperator<Add>},
                          {"__sub__ __rsub__", "other", applyOperator<Subtract>},
                          {"__mul__ __rmul__", "other", applyOperator<Multiply>},
                          {"__truediv__ __rtruediv__", "other", applyOperator<Divide>},
                          {"__floordiv__ __rfloordiv__", "other", applyOperator<FloorDivide>},
                          {"__mod__ __rmod__", "other", applyOperator<Modulo>},
                          {"__pow__ __rpow__", "other", applyOperator<Power>},
                          {"__and__ __rand__", "other", applyOperator<BitAnd>},
                          {"__or__ __ror__", "other", applyOperator<BitOr>},
                          {"__eq__", "other", applyComparison<Equal>},
                          {"__ne__", "other", applyComparison<NotEqual>},
                          {"__lt__", "other", applyComparison<Less>},
                          {"__le__", "other", applyComparison<LessOrEqual>},
                          {"__gt__", "other", applyComparison<Greater>},
                          {"__ge__", "other", applyComparison<GreaterOrEqual>},
                          {"__neg__ __invert__ __abs__ abs", "", applyUnary},
                          {"round __round__", "decimals",
                           [](Given &given) {
                               return ownVector(given).with(
                                   rounded(ownVector(given).data, given.integer("decimals", 0)));
                           }},
                      });
}

} // namespace stagelight::plotting
