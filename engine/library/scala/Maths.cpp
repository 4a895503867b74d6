// scala.math and java.lang.Math.

#include "engine/eval/scala/Conversions.h"
#include "engine/library/scala/Library.h"

#include <cmath>
#include <numbers>

namespace stagelight::scalalib {
namespace {

using ast::BinaryOperator;

const Value &numberAt(const Call &call, std::size_t index) {
    call.number(index);
    return call[index];
}

template <double (*Function)(double)>
Value applyReal(Call &call) {
    return Value::real(Function(call.number(0)));
}

Value floorModulo(Call &call) {
    const Value remainder = arithmetic(BinaryOperator::Modulo, call[0], call[1]);
    const bool differs = remainder.asInteger() != 0 && (remainder.asInteger() < 0) != (call.integer(1) < 0);
    return differs ? arithmetic(BinaryOperator::Add, remainder, call[1]) : remainder;
}

Value power(Call &call) {
    // Unlike C, Java gives no number for 1 to an endless or undefined power.
    const bool isUndefined = std::abs(call.number(0)) == 1 && !std::isfinite(call.number(1));
    return Value::real(isUndefined ? std::nan("") : std::pow(call.number(0), call.number(1)));
}

} // namespace

Value absoluteOf(const Value &number) {
    const bool isNegative = number.isReal() ? std::signbit(number.asReal()) : number.asInteger() < 0;
    return isNegative ? applyUnary(ast::UnaryOperator::Negate, number) : number;
}

Value signOf(const Value &number) {
    const double real = number.asNumber();
    return real > 0 || real < 0 ? castNumber(intOf(real > 0 ? 1 : -1), number.kind()) : number;
}

Value roundedOf(const Value &number) {
    if (number.isInteger()) {
        return number;
    }
    const double below = std::floor(number.asReal());
    return castNumber(Value::real(number.asReal() - below >= 0.5 ? below + 1 : below),
                      number.is(Kind::Float) ? Kind::Int : Kind::Int32);
}

Value extremeOf(const Value &left, const Value &right, bool isMaximum) {
    const bool isUndefined = left.isReal() && std::isnan(left.asReal());
    const bool takesLeft = isUndefined || (!(right.isReal() && std::isnan(right.asReal())) &&
                                           (compareBy({}, left, right) >= 0) == isMaximum);
    return takesLeft ? widenedLike(right, left) : widenedLike(left, right);
}

void addMaths(Module &package) {
    package.addFunctions({
        method("abs", "x", [](Call &call) { return absoluteOf(numberAt(call, 0)); }),
        method("signum", "x", [](Call &call) { return signOf(numberAt(call, 0)); }),
        method("round", "x", [](Call &call) { return roundedOf(numberAt(call, 0)); }),
        method("max", "x, y",
               [](Call &call) { return extremeOf(numberAt(call, 0), numberAt(call, 1), true); }),
        method("min", "x, y",
               [](Call &call) { return extremeOf(numberAt(call, 0), numberAt(call, 1), false); }),
        method("floorMod", "x, y", floorModulo),
        method("floorDiv", "x, y",
               [](Call &call) {
                   return arithmetic(BinaryOperator::Divide,
                                     arithmetic(BinaryOperator::Subtract, call[0], floorModulo(call)),
                                     call[1]);
               }),
        method("pow", "x, y", power),
        method("atan2", "y, x",
               [](Call &call) { return Value::real(std::atan2(call.number(0), call.number(1))); }),
        method("hypot", "x, y",
               [](Call &call) { return Value::real(std::hypot(call.number(0), call.number(1))); }),
        method("toRadians", "x",
               [](Call &call) { return Value::real(call.number(0) * (std::numbers::pi / 180)); }),
        method("toDegrees", "x",
               [](Call &call) { return Value::real(call.number(0) * (180 / std::numbers::pi)); }),
        method("sqrt", "x", applyReal<::sqrt>),
        method("cbrt", "x", applyReal<::cbrt>),
        method("exp", "x", applyReal<::exp>),
        method("expm1", "x", applyReal<::expm1>),
        method("log", "x", applyReal<::log>),
        method("log10", "x", applyReal<::log10>),
        method("log1p", "x", applyReal<::log1p>),
        method("floor", "x", applyReal<::floor>),
        method("ceil", "x", applyReal<::ceil>),
        method("rint", "x", applyReal<::rint>),
        method("sin", "x", applyReal<::sin>),
        method("cos", "x", applyReal<::cos>),
        method("tan", "x", applyReal<::tan>),
        method("asin", "x", applyReal<::asin>),
        method("acos", "x", applyReal<::acos>),
        method("atan", "x", applyReal<::atan>),
        method("sinh", "x", applyReal<::sinh>),
        method("cosh", "x", applyReal<::cosh>),
        method("tanh", "x", applyReal<::tanh>),
        effect("random", "", [](Call &) { return Value::real(sharedRandomDouble()); }),
    });
    package.add("Pi", Value::real(std::numbers::pi));
    package.add("E", Value::real(std::numbers::e));
    addAliases(package.members, {{"PI", "Pi"}});
}

} // namespace stagelight::scalalib
