#include "engine/eval/Runtime.h"
#include "engine/rdd/SparkRandom.h"
#include "engine/sql/functions/Arithmetic.h"
#include "engine/sql/functions/InputFile.h"
#include "engine/sql/functions/Lift.h"
#include "engine/sql/functions/StrictMath.h"
#include "engine/sql/functions/Typing.h"
#include "engine/sql/plan/ExprTrees.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/types/Cast.h"
#include "engine/sql/types/Coercion.h"
#include "engine/sql/types/Decimal.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace stagelight::sql {
namespace {

using decimal::Rounding;

/// The JVM rounds a double's shortest digits. Away from a tie, plain arithmetic gives the same.
double roundReal(double number, int places, Rounding rounding) {
    if (!std::isfinite(number)) {
        return number;
    }
    if (places >= 0 && places <= 12) {
        const double unit = std::pow(10.0, places);
        const double scaled = number * unit;
        const double nearest = std::round(scaled);
        if (std::abs(scaled) < 1e11 && std::abs(scaled - nearest) < 0.499) {
            return nearest / unit + 0.0;
        }
    }
    const decimal::Scaled exact = decimal::ofDouble(number);
    return places >= exact.scale
               ? number + 0.0
               : decimal::toDouble(decimal::rescale(exact.digits, exact.scale, places, rounding), places);
}

Value roundNumber(const Site &site, const Value &number, std::int64_t wantedPlaces, Rounding rounding) {
    constexpr std::int64_t farthest = 400;
    const auto places = static_cast<int>(std::clamp(wantedPlaces, -farthest, farthest));
    const DataType &type = site.type(0);
    if (type.isReal()) {
        return castValue(Value::real(roundReal(number.asReal(), places, rounding)), DataType::Double, type);
    }
    const int kept = std::min(places, type.scale);
    const Value digits =
        decimal::rescale(decimal::rescale(number, type.scale, kept, rounding), kept, site.call.type.scale);
    if (type.isIntegral() && (digits.isString() || !fitsType(digits.asInteger(), type))) {
        raiseOverflow(type);
    }
    return digits;
}

DataType roundedDecimal(const DataType &type, std::int64_t places) {
    const std::int64_t scale = std::clamp<std::int64_t>(places, 0, type.scale);
    const std::int64_t digits = std::max(type.precision - type.scale + 1 + scale, 1 - places);
    return DataType::decimal(static_cast<int>(std::min<std::int64_t>(digits, DataType::mostDigits)),
                             static_cast<int>(scale));
}

void typeRound(Expr &call) {
    const Value places = constantArgument(call, 1);
    if (call.type.is(DataType::Decimal)) {
        call.type = roundedDecimal(call.type, places.asInteger());
    }
}

/// With a number of places, it rounds a decimal.
void typeWholePart(Expr &call) {
    if (call.children.size() > 1) {
        call.name = fmt::format("{}({}, {})", call.name, columnText(*call.children[0]),
                                columnText(*call.children[1]));
        call.isImplicit = true;
        call.type = call.type.is(DataType::Double)  ? DataType::decimal(30, 15)
                    : call.type.is(DataType::Float) ? DataType::decimal(14, 7)
                                                    : asDecimal(call.type);
        call.children[0] = converted(call.children[0], call.type);
        typeRound(call);
        return;
    }
    call.type = !call.type.is(DataType::Decimal) ? DataType::Long
                : call.type.scale == 0           ? call.type
                                                 : roundedDecimal(call.type, 0);
}

Value wholePart(const Row &row, Rounding rounding) {
    const Value &number = row[0];
    const DataType &type = row.site.type(0);
    if (row.size() > 1) {
        return roundNumber(row.site, number, row.whole(1), rounding);
    }
    if (!type.isReal()) {
        return decimal::rescale(number, type.scale, 0, rounding);
    }
    const double whole =
        rounding == Rounding::Floor ? std::floor(number.asReal()) : std::ceil(number.asReal());
    return Value::integer(std::isnan(whole) ? 0
                          : whole >= 0x1p63 ? INT64_MAX
                                            : static_cast<std::int64_t>(std::max(whole, -0x1p63)));
}

std::optional<double> ifPositive(double number, double result) {
    return number <= 0 ? std::nullopt : std::optional(result);
}

Value logarithm(const Row &row) {
    const double number = row[1].asReal();
    const double base = row[0].asReal();
    return number <= 0 || base <= 0 ? Value::none() : Value::real(strictLog(number) / strictLog(base));
}

std::optional<std::int64_t> factorialOf(std::int64_t number) {
    constexpr std::int64_t largest = 20;
    if (number < 0 || number > largest) {
        return std::nullopt;
    }
    return number == 0 ? 1 : number * *factorialOf(number - 1);
}

std::optional<std::int64_t> bucketOf(double number, double first, double last, std::int64_t buckets) {
    if (buckets <= 0 || buckets == INT64_MAX || std::isnan(number) || !std::isfinite(last - first) ||
        first == last) {
        return std::nullopt;
    }
    const double place = static_cast<double>(buckets) * (number - first) / (last - first);
    return place < 0                               ? 0
           : place >= static_cast<double>(buckets) ? buckets + 1
                                                   : static_cast<std::int64_t>(place) + 1;
}

/// Without a seed, the call gets one of the run's.
void typeRandom(Expr &call) {
    struct Draws {
        std::uint64_t count = 0;
    };
    if (call.children.empty()) {
        Runtime &runtime = Runtime::current();
        const std::uint64_t seed = mixHash(runtime.seed, ++runtime.state<Draws>().count);
        call.children.push_back(
            literal(Value::integer(static_cast<std::int64_t>(seed >> 2)), DataType::Long));
    }
    constantArgument(call, 0);
}

/// The draws of one call in one partition.
class RandomDraws {
public:
    explicit RandomDraws(const Row *row)
        : random(static_cast<std::int64_t>(static_cast<std::uint64_t>(row->whole(0)) + row->site.partition)) {
    }

    double uniform() { return random.nextDouble(); }
    /// The polar method, which makes two at a time.
    double normal() {
        if (spare) {
            return *std::exchange(spare, std::nullopt);
        }
        while (true) {
            const double x = 2 * uniform() - 1;
            const double y = 2 * uniform() - 1;
            if (const double radius = x * x + y * y; radius < 1 && radius != 0) {
                const double factor = std::sqrt(-2 * strictLog(radius) / radius);
                spare = y * factor;
                return x * factor;
            }
        }
    }

private:
    XorShiftRandom random;
    std::optional<double> spare;
};

Function volatileFunction(Function function) {
    function.isVolatile = true;
    return function;
}

} // namespace

FunctionTable mathsFunctions() {
    constexpr std::string_view real = "double -> double?";
    constexpr std::string_view twoReals = "double, double -> double";
    return {
        {"round", "number, int=0 -> first?", "Rounds to a number of places, halves away from zero.",
         "round(2.345, 2)", strict([](Site &site, const Value &number, std::int64_t places) {
             return roundNumber(site, number, places, Rounding::HalfUp);
         }),
         "", typeRound},
        {"bround", "number, int=0 -> first?", "Rounds to a number of places, halves to the even digit.",
         "bround(2.5)", strict([](Site &site, const Value &number, std::int64_t places) {
             return roundNumber(site, number, places, Rounding::HalfEven);
         }),
         "", typeRound},
        {"floor", "number, int? -> first?", "The largest whole number that is not above it.", "floor(2.7)",
         strictRow([](const Row &row) { return wholePart(row, Rounding::Floor); }), "FLOOR", typeWholePart},
        {"ceil ceiling", "number, int? -> first?", "The smallest whole number that is not below it.",
         "ceil(2.1)", strictRow([](const Row &row) { return wholePart(row, Rounding::Ceiling); }), "CEIL",
         typeWholePart},
        {"rint", real, "The nearest whole number, as a double.", "rint(2.5)",
         strict([](double x) { return std::nearbyint(x); })},
        {"signum sign", real, "-1, 0 or 1, as the number is negative, zero or positive.", "signum(-4)",
         strict([](double x) { return x > 0   ? 1
                                      : x < 0 ? -1
                                              : x; }), "SIGNUM"},
        {"sqrt", real, "The square root.", "sqrt(9)", strict([](double x) { return std::sqrt(x); }), "SQRT"},
        {"cbrt", real, "The cube root.", "cbrt(8)", strict([](double x) { return std::cbrt(x); }), "CBRT"},
        {"power pow", twoReals, "The first number to the power of the second.", "power(2, 10)",
         strict([](double x, double y) { return std::pow(x, y); }), "POWER"},
        {"exp", real, "e to this power.", "exp(1)", strict([](double x) { return strictExp(x); }), "EXP"},
        {"expm1", real, "e to this power, less 1.", "expm1(0.5)",
         strict([](double x) { return std::expm1(x); }), "EXPM1"},
        {"ln", real, "The natural logarithm.", "ln(1)",
         strict([](double x) { return ifPositive(x, strictLog(x)); })},
        {"log", "double, double? -> double?",
         "The natural logarithm or, given a base first, the logarithm to it.", "log(2, 8)",
         strictRow([](const Row &row) { return logarithm(row); }), "LOG",
         [](Expr &call) {
             if (call.children.size() == 1) {
                 call.children.insert(call.children.begin(), applied("e", {}));
             }
         }},
        {"log10", real, "The logarithm to base 10.", "log10(1000)",
         strict([](double x) { return ifPositive(x, strictLog10(x)); }), "LOG10"},
        {"log2", real, "The logarithm to base 2.", "log2(8)",
         strict([](double x) { return ifPositive(x, strictLog(x) / std::numbers::ln2); }), "LOG2"},
        {"log1p", real, "The natural logarithm of 1 more than the number.", "log1p(0)",
         strict([](double x) { return ifPositive(x + 1, std::log1p(x)); }), "LOG1P"},
        {"sin", real, "The sine of an angle in radians.", "sin(0)",
         strict([](double x) { return std::sin(x); }), "SIN"},
        {"cos", real, "The cosine of an angle in radians.", "cos(0)",
         strict([](double x) { return std::cos(x); }), "COS"},
        {"tan", real, "The tangent of an angle in radians.", "tan(0)",
         strict([](double x) { return std::tan(x); }), "TAN"},
        {"cot", real, "The cotangent of an angle in radians.", "cot(1)",
         strict([](double x) { return 1 / std::tan(x); }), "COT"},
        {"asin", real, "The angle that has this sine.", "asin(1)",
         strict([](double x) { return std::asin(x); }), "ASIN"},
        {"acos", real, "The angle that has this cosine.", "acos(1)",
         strict([](double x) { return std::acos(x); }), "ACOS"},
        {"atan", real, "The angle that has this tangent.", "atan(1)",
         strict([](double x) { return std::atan(x); }), "ATAN"},
        {"atan2", twoReals, "The angle of the point whose y and x are given.", "atan2(1, 1)",
         strict([](double y, double x) { return std::atan2(y + 0.0, x + 0.0); }), "ATAN2"},
        {"sinh", real, "The hyperbolic sine.", "sinh(1)", strict([](double x) { return std::sinh(x); }),
         "SINH"},
        {"cosh", real, "The hyperbolic cosine.", "cosh(1)", strict([](double x) { return std::cosh(x); }),
         "COSH"},
        {"tanh", real, "The hyperbolic tangent.", "tanh(1)", strict([](double x) { return std::tanh(x); }),
         "TANH"},
        {"hypot", twoReals, "The length of the hypotenuse.", "hypot(3, 4)",
         strict([](double x, double y) { return std::hypot(x, y); }), "HYPOT"},
        {"degrees", real, "Turns radians into degrees.", "degrees(pi())",
         strict([](double x) { return x * (180 / std::numbers::pi); }), "DEGREES"},
        {"radians", real, "Turns degrees into radians.", "radians(180)",
         strict([](double x) { return x * (std::numbers::pi / 180); }), "RADIANS"},
        {"pi", "-> double", "The ratio of a circle's circumference to its diameter.", "pi()",
         eachRow([](const Row &) { return std::numbers::pi; }), "PI"},
        {"e", "-> double", "The base of natural logarithms.", "e()",
         eachRow([](const Row &) { return std::numbers::e; }), "E"},
        {"width_bucket", "double, double, double, long -> long?",
         "Which of so many equal buckets between two bounds a number is in, from 1.",
         "width_bucket(7, 0, 10, 5)", strict([](double x, double first, double last, std::int64_t buckets) {
             return bucketOf(x, first, last, buckets);
         })},
        {"factorial", "int -> long?", "The product of the numbers from 1 up to this one.", "factorial(5)",
         strict([](std::int64_t n) { return factorialOf(n); })},
        volatileFunction({"rand random", "long? -> double!",
                          "A random number from 0 up to 1, from a seed if one is given.", "rand(7)",
                          eachRow([](const Row &row) { return row.site.kept<RandomDraws>(&row).uniform(); }),
                          "", typeRandom}),
        volatileFunction({"randn", "long? -> double!",
                          "A random number from the standard normal distribution.", "randn(7)",
                          eachRow([](const Row &row) { return row.site.kept<RandomDraws>(&row).normal(); }),
                          "", typeRandom}),
        volatileFunction(
            {"input_file_name", "-> string", "The address of the file that the row is being read from.",
             "input_file_name()",
             eachRow([](const Row &) { return Runtime::current().state<InputFile>().address; })}),
        volatileFunction({"spark_partition_id", "-> int", "The number of the partition that the row is in.",
                          "spark_partition_id()", eachRow([](const Row &row) { return row.site.partition; }),
                          "SPARK_PARTITION_ID"}),
        volatileFunction({"monotonically_increasing_id", "-> long",
                          "A number that differs for each row, and rises within a partition.",
                          "monotonically_increasing_id()", eachRow([](const Row &row) {
                              return row.site.kept<std::int64_t>(std::int64_t{row.site.partition} << 33)++;
                          })}),
    };
}

} // namespace stagelight::sql
