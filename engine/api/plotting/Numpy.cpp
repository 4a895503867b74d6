// The NumPy functions that go with drawing: positions for bars, and simple sums over values.

#include "engine/api/plotting/Data.h"
#include "engine/api/plotting/Modules.h"

#include <algorithm>
#include <numbers>

namespace stagelight::plotting {
namespace {

/// `count` values, the first being `start`.
Vector evenlySpaced(double start, double step, double count) {
    checkAllocation(count * sizeof(Value) * 2);
    std::vector<double> numbers(count > 0 ? static_cast<std::size_t>(count) : 0);
    std::ranges::generate(numbers, [&, at = 0.0]() mutable { return start + (at++ * step); });
    return Vector::ofNumbers(numbers);
}

Value withDtype(Given &given, const Vector &values) {
    return makeArray(given.has("dtype") ? values.as(dtypeNamed(given["dtype"])) : values);
}

Value arangeOf(Given &given) {
    const bool hasBoth = given.has("start") && given.has("stop");
    const Vector bounds = Vector::of({hasBoth ? given["start"] : Value::integer(0),
                                      given.required(hasBoth ? "stop" : "start stop"),
                                      given.has("step") ? given["step"] : Value::integer(1)});
    const std::vector<double> numbers = bounds.numbers();
    if (numbers[2] == 0) {
        fail("ZeroDivisionError", "division by zero");
    }
    const Vector values = evenlySpaced(numbers[0], (numbers[0] + numbers[2]) - numbers[0],
                                       std::ceil((numbers[1] - numbers[0]) / numbers[2]));
    return withDtype(given, bounds.isWhole() ? values.as(Dtype::Int64) : values);
}

Value linspaceOf(Given &given) {
    const double start = toNumber(given.required("start"), "start");
    const double stop = toNumber(given.required("stop"), "stop");
    const auto count = static_cast<double>(given.integer("num", 50));
    const bool hasEnd = given.flag("endpoint", true) && count > 1;
    Vector values = evenlySpaced(start, (stop - start) / (count - hasEnd), count);
    if (hasEnd) {
        values.values.back() = Value::real(stop);
    }
    return withDtype(given, values);
}

Value filledArray(Given &given) {
    if (isMany(given.required("shape"))) {
        unsupported("NumPy arrays of more than one dimension");
    }
    return withDtype(
        given, evenlySpaced(given.function == "ones", 0, static_cast<double>(given.integer("shape", 0))));
}

Value toArray(const Value &items) {
    Vector values = toVector(items);
    if (std::ranges::any_of(values.values, isMany)) {
        unsupported("NumPy arrays of more than one dimension");
    }
    if (!isMany(items)) {
        unsupported("a NumPy array of no dimensions");
    }
    const auto hasNone = [&] { return std::ranges::any_of(oneOrMany(items), &Value::isNone); };
    if (!items.tryAs<VectorObject>() &&
        (values.dtype == Dtype::Other ? values.size() > 0 : isSequence(items) && hasNone())) {
        unsupported("a NumPy array of mixed values, or with None", "Use np.nan, or a pandas Series.");
    }
    values.isRange = false;
    return makeArray(values.size() == 0 ? values.as(Dtype::Float64) : values);
}

/// np.sum(values) is values.sum().
Value asMethodOfArray(Given &given) {
    const Value values = given.required("a");
    if (!isMany(values) && py::isAmong(given.function, "abs round")) {
        const Value one =
            callValue(py::attributeOf(toArray(makeList({values})), given.function), {given.takeRest()});
        return toVector(one).values[0];
    }
    const bool keepsLabels =
        asSeries(values) && py::isAmong(given.function, "abs round cumsum sum mean min max");
    const std::vector<Value> rest = given.takeRest();
    if (!rest.empty() && given.function != "round") {
        given.refuse("axis");
    }
    return callValue(py::attributeOf(keepsLabels ? values : toArray(values), given.function), {rest});
}

Value applyMaths(Given &given) {
    static const std::map<std::string_view, double (*)(double)> functions{
        {"ceil", std::ceil},   {"cos", std::cos}, {"exp", std::exp},
        {"floor", std::floor}, {"log", std::log}, {"log10", std::log10},
        {"log2", std::log2},   {"sin", std::sin}, {"sqrt", std::sqrt}};
    const Value x = given.required("x");
    const Vector values = toVector(x);
    std::vector<double> numbers = values.numbers();
    std::ranges::transform(numbers, numbers.begin(), functions.at(given.function));
    const bool staysWhole = values.isWhole() && py::isAmong(given.function, "ceil floor");
    const Vector result = staysWhole ? values : values.with(Vector::ofNumbers(numbers).values);
    return !isMany(x) ? result.values[0] : asSeries(x) ? asSeries(x)->with(result) : makeArray(result);
}

} // namespace

ModulesByName defineNumpy() {
    Module &numpy = Module::define("numpy");
    numpy.add("ndarray", Value(arrayType()));
    numpy.add("nan", notANumber());
    numpy.add("inf", Value::real(INFINITY));
    numpy.add("pi", Value::real(std::numbers::pi));
    addRoutines(
        numpy.members,
        {
            {"arange", "start stop step", arangeOf},
            {"linspace", "start stop num", linspaceOf},
            {"zeros ones", "shape dtype", filledArray},
            {"array asarray", "object dtype",
             [](Given &given) { return withDtype(given, toVector(toArray(given.required("object")))); }},
            {"sum mean median min max std var cumsum argmax argmin abs round", "a", asMethodOfArray},
            {"ceil cos exp floor log log10 log2 sin sqrt", "x", applyMaths},
        });
    return byName({&numpy});
}

} // namespace stagelight::plotting
