#include "engine/api/frames/PythonDecimal.h"

#include "engine/library/NumberText.h"
#include "engine/library/python/Holder.h"
#include "engine/library/python/Operators.h"
#include "engine/library/python/Printing.h"
#include "engine/sql/types/Decimal.h"

namespace stagelight::frames {
namespace {

using sql::decimal::Rounding;
using sql::decimal::Scaled;

constexpr int pythonsPrecision = 28;

std::optional<std::partial_ordering> orderOfDecimals(const Value &left, const Value &right);

class PythonDecimal final : public py::Holder<PythonDecimal, 2> {
public:
    static Value from(const Scaled &number) { return of({number.digits, Value::integer(number.scale)}); }

    Scaled number() const { return {held[0], static_cast<int>(held[1].asInteger())}; }
    std::string text() const { return sql::decimal::text(held[0], number().scale); }
    double real() const { return sql::decimal::toDouble(held[0], number().scale); }

    const Type *type() const override { return &pythonDecimalType(); }
    std::optional<std::string> repr() const override { return "Decimal('" + text() + "')"; }
    bool equals(const Value &other) const override {
        return orderOfDecimals(Value(*this), other) == std::partial_ordering::equivalent;
    }
    std::optional<std::uint64_t> keyHash() const override { return stagelight::keyHash(Value::real(real())); }
};

/// Of a Decimal or an int.
std::optional<Scaled> exactNumberOf(const Value &value) {
    const auto *decimal = value.tryAs<PythonDecimal>();
    return decimal             ? decimal->number()
           : value.isInteger() ? std::optional(Scaled{Value::integer(value.asInteger())})
                               : std::nullopt;
}

Scaled withScale(const Scaled &number, int scale, Rounding rounding = Rounding::HalfEven) {
    return {sql::decimal::rescale(number.digits, number.scale, scale, rounding), scale};
}

std::optional<std::partial_ordering> orderOfDecimals(const Value &left, const Value &right) {
    const Scaled own = left.as<PythonDecimal>().number();
    const std::optional<Scaled> other = exactNumberOf(right);
    if (!other) {
        return right.isReal() ? std::optional(left.as<PythonDecimal>().real() <=> right.asReal())
                              : std::nullopt;
    }
    const int scale = std::max(own.scale, other->scale);
    return sql::decimal::compare(withScale(own, scale).digits, withScale(*other, scale).digits) <=> 0;
}

/// `__add__`, `__rsub__` and their like, whose name says the operation.
Value decimalArithmetic(Call &call) {
    const std::string_view name = call.native.spec.name;
    Scaled left = call.self<PythonDecimal>().number();
    std::optional<Scaled> right = exactNumberOf(call[1]);
    if (!right) {
        return py::notImplemented();
    }
    if (name.ends_with("sub__")) {
        Value &subtracted = name == "__sub__" ? right->digits : left.digits;
        subtracted = sql::decimal::negate(subtracted);
    }
    const int scale = std::max(left.scale, right->scale);
    const Scaled result =
        name.ends_with("mul__")
            ? Scaled{sql::decimal::multiply(left.digits, right->digits), left.scale + right->scale}
            : Scaled{sql::decimal::add(withScale(left, scale).digits, withScale(*right, scale).digits),
                     scale};

    const int excess = std::max(0, sql::decimal::countDigits(result.digits) - pythonsPrecision);
    if (excess > result.scale) {
        unsupported("a Decimal of more than 28 digits before the point");
    }
    return PythonDecimal::from(withScale(result, result.scale - excess));
}

/// To 28 digits, or as few places as an exact quotient needs.
Value divideDecimals(Call &call) {
    Scaled left = call.self<PythonDecimal>().number();
    std::optional<Scaled> right = exactNumberOf(call[1]);
    if (!right) {
        return py::notImplemented();
    }
    if (call.native.spec.name == "__rtruediv__") {
        std::swap(left, *right);
    }
    if (sql::decimal::compare(right->digits, Value::integer(0)) == 0) {
        fail("ZeroDivisionError", "[<class 'decimal.DivisionByZero'>]");
    }
    const int fewest = std::max(0, left.scale - right->scale);
    for (int scale = fewest;; ++scale) {
        const Value dividend = withScale(left, scale + right->scale).digits;
        const Value digits = sql::decimal::divide(dividend, right->digits, Rounding::HalfEven);
        if (sql::decimal::countDigits(digits) >= pythonsPrecision ||
            sql::decimal::compare(sql::decimal::multiply(digits, right->digits), dividend) == 0) {
            return PythonDecimal::from({digits, scale});
        }
    }
}

/// `__neg__`, `__pos__` and `__abs__`
Value signedDecimal(Call &call) {
    Scaled number = call.self<PythonDecimal>().number();
    const std::string_view name = call.native.spec.name;
    if (name == "__neg__" || (name == "__abs__" && call.self<PythonDecimal>().real() < 0)) {
        number.digits = sql::decimal::negate(number.digits);
    }
    return PythonDecimal::from(number);
}

Value refuseDecimalDivision(Call & /*call*/) {
    unsupported("// and % on Decimals", "Turn them into floats first, with float(...).");
}

Value constructPythonDecimal(Call &call) {
    const std::optional<Scaled> number =
        call[0].isReal() ? std::nullopt : sql::decimal::parse(py::str(call[0]));
    if (!number || number->scale < 0) {
        unsupported("a Decimal from " + py::repr(call[0]),
                    "Give its plain digits as a string, as in Decimal('2.50').");
    }
    return PythonDecimal::from(*number);
}

int decimalPlaces(std::int64_t places) {
    if (places < 0 || places > 100) {
        unsupported("rounding a Decimal to " + std::to_string(places) + " places");
    }
    return static_cast<int>(places);
}

Value wholeDecimal(const Call &call, Rounding rounding) {
    return callWith(python().builtin("int"),
                    Value::string(sql::decimal::text(
                        withScale(call.self<PythonDecimal>().number(), 0, rounding).digits, 0)));
}

/// It is rounded exactly, and then laid out as a float with as many places.
Value formatDecimal(Call &call) {
    const auto &self = call.self<PythonDecimal>();
    const std::string_view spec = call.text(1);
    const std::size_t point = spec.rfind('.');
    const std::string layout(spec.substr(0, std::min(point, spec.size() - (spec.ends_with('f') ? 1 : 0))));
    const auto places = point == std::string_view::npos ? self.number().scale
                        : spec.ends_with('f') ? parseInt64(spec.substr(point + 1, spec.size() - point - 2))
                                              : std::nullopt;
    const Scaled rounded = withScale(self.number(), decimalPlaces(places.value_or(0)));
    if (spec.empty()) {
        return Value::string(self.text());
    }
    constexpr int exactInAFloat = 15;
    if (!places || layout.find_first_of("eEgGn%") != std::string::npos ||
        sql::decimal::countDigits(rounded.digits) > exactInAFloat) {
        unsupported("this format for a Decimal", "Turn it into a float first, with float(...).");
    }
    return Value::string(python().format(Value::real(sql::decimal::toDouble(rounded.digits, rounded.scale)),
                                         0, fmt::format("{}.{}f", layout, *places)));
}

Type &definePythonDecimal() {
    using py::special;
    Type &type = py::builtinType({
        .name = "decimal.Decimal",
        .constructor = {"Decimal", "value", "An exact number with a fixed count of places.",
                        "Decimal('2.50')", constructPythonDecimal},
        .methods = {special("__str__", "",
                            [](Call &call) { return Value::string(call.self<PythonDecimal>().text()); }),
                    special("__float__", "",
                            [](Call &call) { return Value::real(call.self<PythonDecimal>().real()); }),
                    special("__int__", "", [](Call &call) { return wholeDecimal(call, Rounding::Down); }),
                    special(
                        "__bool__", "",
                        [](Call &call) { return Value::boolean(call.self<PythonDecimal>().real() != 0); }),
                    special("__format__", "spec", formatDecimal),
                    special("__round__", "ndigits?",
                            [](Call &call) {
                                return call.given(1) ? PythonDecimal::from(
                                                           withScale(call.self<PythonDecimal>().number(),
                                                                     decimalPlaces(call.integer(1))))
                                                     : wholeDecimal(call, Rounding::HalfEven);
                            })},
        .lacking =
            "quantize normalize sqrt ln log10 exp as_tuple is_nan is_zero to_integral_value from_float",
    });
    for (const std::string_view name : py::wordsOf("__add__ __radd__ __sub__ __rsub__ __mul__ __rmul__")) {
        addMethods(type, {special(name, "other", decimalArithmetic)});
    }
    for (const std::string_view name : py::wordsOf("__neg__ __pos__ __abs__")) {
        addMethods(type, {special(name, "", signedDecimal)});
    }
    addMethods(type, {special("__truediv__", "other", divideDecimals),
                      special("__rtruediv__", "other", divideDecimals)});
    for (const std::string_view name : py::wordsOf("__floordiv__ __mod__")) {
        addMethods(type, {special(name, "other", refuseDecimalDivision)});
    }
    return py::withOrder<orderOfDecimals>(type);
}

} // namespace

const Type &pythonDecimalType() {
    static const Type &type = definePythonDecimal();
    return type;
}

} // namespace stagelight::frames
