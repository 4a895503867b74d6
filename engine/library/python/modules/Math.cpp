#include "engine/library/IntegerLimit.h"
#include "engine/library/python/BigInt.h"
#include "engine/library/python/Operators.h"
#include "engine/library/python/modules/Modules.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace stagelight::py {
namespace {

[[noreturn]] void outsideDomain() {
    fail("ValueError", "math domain error",
         "A logarithm needs a number above zero, and a square root one that is not negative.");
}

/// An infinite result of finite arguments is an overflow, or for other functions a pole.
Value checkedResult(double result, double first, double second, bool canOverflow) {
    if (std::isinf(result) && std::isfinite(first) && std::isfinite(second)) {
        canOverflow ? fail("OverflowError", "math range error") : outsideDomain();
    }
    if (std::isnan(result) && !std::isnan(first) && !std::isnan(second)) {
        outsideDomain();
    }
    return Value::real(result);
}

template <double (*Function)(double), bool CanOverflow = false>
Value realFunction(Call &call) {
    const double x = toDouble(call[0]);
    return checkedResult(Function(x), x, 0, CanOverflow);
}

template <double (*Function)(double, double)>
Value realFunctionOfTwo(Call &call) {
    const double x = toDouble(call[0]);
    const double y = toDouble(call[1]);
    return checkedResult(Function(x, y), x, y, x != 0);
}

template <double (*Function)(double)>
Value wholeFunction(Call &call) {
    return isInt(call[0]) ? unary(ast::UnaryOperator::Plus, call[0])
                          : integerFromDouble(Function(toDouble(call[0])));
}

/// Also of integers too large for a float.
double logarithm(const Value &number, double (*log)(double)) {
    if (isBigInt(number) && toMpz(number) > 0 && bitLength(toMpz(number)) > 1023) {
        const std::size_t bits = bitLength(toMpz(number));
        return log(divideToDouble(toMpz(number), mpz_class(1) << bits)) + log(2) * static_cast<double>(bits);
    }
    const double x = toDouble(number);
    return checkedResult(log(x), x, 0, false).asReal();
}

Value logarithmInBase(Call &call) {
    const Value natural = Value::real(logarithm(call[0], std::log));
    return call.has(1)
               ? arithmetic(BinaryOperator::Divide, natural, Value::real(logarithm(call[1], std::log)))
               : natural;
}

/// Finite floats are exact fractions, so their sum can be rounded just once.
Value exactSum(Call &call) {
    mpq_class total;
    double notFinite = 0;
    forEach(call[0], [&](const Value &item) {
        const double number = toDouble(item);
        std::isfinite(number) ? void(total += number) : void(notFinite += number);
    });
    return notFinite == 0 ? checkedResult(divideToDouble(total.get_num(), total.get_den()), 0, 0, true)
                          : Value::real(notFinite);
}

Value distanceFromOrigin(std::span<const Value> coordinates) {
    long double squares = 0;
    for (const Value &coordinate : coordinates) {
        squares += static_cast<long double>(toDouble(coordinate)) * toDouble(coordinate);
    }
    return Value::real(static_cast<double>(std::sqrt(squares)));
}

Value distanceBetween(Call &call) {
    std::vector<Value> from = collect(call[0]);
    const std::vector<Value> to = collect(call[1]);
    if (from.size() != to.size()) {
        fail("ValueError", "both points must have the same number of dimensions");
    }
    std::ranges::transform(from, to, from.begin(), [](const Value &a, const Value &b) {
        return Value::real(toDouble(a) - toDouble(b));
    });
    return distanceFromOrigin(from);
}

mpz_class naturalArgument(const Call &call, std::size_t index, const char *problem) {
    mpz_class number = toMpz(call[index]);
    if (number < 0) {
        fail("ValueError", problem);
    }
    return number;
}

mpz_class factorialOf(const mpz_class &number) {
    checkIntegerBits(number.get_d() * static_cast<double>(bitLength(number)));
    return factorial(number);
}

template <bool IsOrdered>
Value countChoices(Call &call) {
    const mpz_class items = naturalArgument(call, 0, "n must be a non-negative integer");
    const mpz_class chosen =
        call.given(1) ? naturalArgument(call, 1, "k must be a non-negative integer") : items;
    if (chosen > items) {
        return Value::integer(0);
    }
    const mpz_class fewer = std::min<mpz_class>(chosen, items - chosen);
    checkIntegerBits(fewer.get_d() * static_cast<double>(bitLength(items)));
    mpz_class ways;
    mpz_bin_ui(ways.get_mpz_t(), items.get_mpz_t(), fewer.get_ui());
    return fromMpz(IsOrdered ? ways * factorialOf(chosen) : ways);
}

template <bool IsMultiple>
Value commonFactor(Call &call) {
    mpz_class common = IsMultiple ? 1 : 0;
    for (const Value &number : call.rest) {
        (IsMultiple ? mpz_lcm : mpz_gcd)(common.get_mpz_t(), common.get_mpz_t(), toMpz(number).get_mpz_t());
    }
    return fromMpz(common);
}

Value isClose(Call &call) {
    const double a = toDouble(call[0]);
    const double b = toDouble(call[1]);
    const double allowed =
        std::max((call.has(2) ? toDouble(call[2]) : 1e-9) * std::max(std::abs(a), std::abs(b)),
                 call.has(3) ? toDouble(call[3]) : 0);
    return Value::boolean(a == b || (std::isfinite(a) && std::isfinite(b) && std::abs(a - b) <= allowed));
}

void addRealFunctions(Module &module) {
    module.addFunctions({
        {"sqrt", "x", "The square root.", "", realFunction<std::sqrt>},
        {"cbrt", "x", "The cube root.", "", realFunction<std::cbrt>},
        {"exp", "x", "e to the power x.", "", realFunction<std::exp, true>},
        {"exp2", "x", "2 to the power x.", "", realFunction<std::exp2, true>},
        {"expm1", "x", "exp(x) - 1, precise for small x.", "", realFunction<std::expm1, true>},
        {"log", "x, base?", "The natural logarithm, or that in a base.", "", logarithmInBase},
        {"log2", "x", "The logarithm in base 2.", "",
         [](Call &call) { return Value::real(logarithm(call[0], std::log2)); }},
        {"log10", "x", "The logarithm in base 10.", "",
         [](Call &call) { return Value::real(logarithm(call[0], std::log10)); }},
        {"log1p", "x", "log(1 + x), precise for small x.", "", realFunction<std::log1p>},
        {"sin", "x", "The sine of an angle in radians.", "", realFunction<std::sin>},
        {"cos", "x", "The cosine of an angle in radians.", "", realFunction<std::cos>},
        {"tan", "x", "The tangent of an angle in radians.", "", realFunction<std::tan>},
        {"asin", "x", "The angle with this sine.", "", realFunction<std::asin>},
        {"acos", "x", "The angle with this cosine.", "", realFunction<std::acos>},
        {"atan", "x", "The angle with this tangent.", "", realFunction<std::atan>},
        {"sinh", "x", "The hyperbolic sine.", "", realFunction<std::sinh, true>},
        {"cosh", "x", "The hyperbolic cosine.", "", realFunction<std::cosh, true>},
        {"tanh", "x", "The hyperbolic tangent.", "", realFunction<std::tanh>},
        {"asinh", "x", "The inverse of sinh.", "", realFunction<std::asinh>},
        {"acosh", "x", "The inverse of cosh.", "", realFunction<std::acosh>},
        {"atanh", "x", "The inverse of tanh.", "", realFunction<std::atanh>},
        {"erf", "x", "The error function.", "", realFunction<std::erf>},
        {"erfc", "x", "1 - erf(x).", "", realFunction<std::erfc>},
        {"fabs", "x", "The number without its sign, as a float.", "", realFunction<std::fabs>},
        {"pow", "x, y", "x to the power y, as a float.", "", realFunctionOfTwo<std::pow>},
        {"atan2", "y, x", "The angle of the point (x, y).", "", realFunctionOfTwo<std::atan2>},
        {"fmod", "x, y", "The remainder, with the sign of x.", "", realFunctionOfTwo<std::fmod>},
        {"remainder", "x, y", "x less the nearest multiple of y.", "", realFunctionOfTwo<std::remainder>},
        {"copysign", "x, y", "x with the sign of y.", "", realFunctionOfTwo<std::copysign>},
        {"degrees", "x", "An angle in radians, in degrees.", "",
         [](Call &call) { return Value::real(toDouble(call[0]) * (180 / std::numbers::pi)); }},
        {"radians", "x", "An angle in degrees, in radians.", "",
         [](Call &call) { return Value::real(toDouble(call[0]) * (std::numbers::pi / 180)); }},
        {"hypot", "*coordinates", "A point's distance from the origin.", "",
         [](Call &call) { return distanceFromOrigin(call.rest); }},
        {"dist", "p, q", "The distance between two points.", "", distanceBetween},
        {"fsum", "iterable", "A sum of floats without rounding errors on the way.", "", exactSum},
        {"isclose", "a, b, *, rel_tol?, abs_tol?", "Whether two numbers are nearly equal.", "", isClose},
        {"isnan", "x", "Whether it is not a number.", "",
         [](Call &call) { return Value::boolean(std::isnan(toDouble(call[0]))); }},
        {"isinf", "x", "Whether it is infinite.", "",
         [](Call &call) { return Value::boolean(std::isinf(toDouble(call[0]))); }},
        {"isfinite", "x", "Whether it is neither infinite nor NaN.", "",
         [](Call &call) { return Value::boolean(std::isfinite(toDouble(call[0]))); }},
        {"modf", "x", "The fraction and the whole part.", "",
         [](Call &call) {
             double whole = 0;
             const double fraction = std::modf(toDouble(call[0]), &whole);
             return makeTuple(Value::real(fraction), Value::real(whole));
         }},
    });
}

} // namespace

void defineMath(StandardModule &module) {
    addRealFunctions(module);
    module.addFunctions({
        {"floor", "x", "Rounds down.", "", wholeFunction<std::floor>},
        {"ceil", "x", "Rounds up.", "", wholeFunction<std::ceil>},
        {"trunc", "x", "Rounds towards zero.", "", wholeFunction<std::trunc>},
        {"factorial", "n", "The product of 1 to n.", "",
         [](Call &call) {
             return fromMpz(
                 factorialOf(naturalArgument(call, 0, "factorial() not defined for negative values")));
         }},
        {"isqrt", "n", "The square root, rounded down.", "",
         [](Call &call) {
             return fromMpz(sqrt(naturalArgument(call, 0, "isqrt() argument must be nonnegative")));
         }},
        {"comb", "n, k", "The ways to choose k of n items.", "", countChoices<false>},
        {"perm", "n, k?", "The ways to choose k of n items in order.", "", countChoices<true>},
        {"gcd", "*integers", "The greatest common divisor.", "", commonFactor<false>},
        {"lcm", "*integers", "The least common multiple.", "", commonFactor<true>},
        {"prod", "iterable, *, start?", "Multiplies the items.", "",
         [](Call &call) {
             Value product = call.valueOr(1, Value::integer(1));
             forEach(call[0], [&](const Value &item) {
                 product = arithmetic(BinaryOperator::Multiply, product, item);
             });
             return product;
         }},
    });
    module.add("pi", Value::real(std::numbers::pi));
    module.add("tau", Value::real(2 * std::numbers::pi));
    module.add("e", Value::real(std::numbers::e));
    module.add("inf", Value::real(std::numeric_limits<double>::infinity()));
    module.add("nan", Value::real(std::numeric_limits<double>::quiet_NaN()));
}

} // namespace stagelight::py
