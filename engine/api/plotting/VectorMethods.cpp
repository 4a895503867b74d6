// The methods of arrays, indexes and Series.

#include "engine/api/plotting/Methods.h"
#include "engine/api/plotting/Printing.h"
#include "engine/api/plotting/Selection.h"
#include "engine/library/python/Containers.h"
#include "engine/library/python/Holder.h"
#include "engine/library/python/Operators.h"

#include <algorithm>

namespace stagelight::plotting {
namespace {

const Vector &ownData(const Given &given) {
    return ownVector(given).data;
}

template <class Test>
Value testEach(Given &given, Test test) {
    Vector answers{ownData(given).values, Dtype::Bool, ownData(given).name};
    for (Value &value : answers.values) {
        value = Value::boolean(test(value));
    }
    return ownVector(given).with(std::move(answers));
}

Value subscriptVector(Given &given) {
    const VectorObject &own = ownVector(given);
    const Value key = given.required("key");
    if (key.is(Kind::Tuple) && !own.isSeries()) {
        // The axes of subplots and a frame's values are arrays of arrays.
        Value item = given.self;
        for (const Value &position : itemsOf(key)) {
            if (!position.isInteger()) {
                unsupported("slicing an array in two dimensions");
            }
            item = py::getItem(item, position);
        }
        return item;
    }
    const Chosen chosen = own.isSeries() && !isPositionSlice(key) ? chooseByLabel(key, own.index)
                                                                  : chooseByPosition(key, own.data.size());
    return chosen.isOne ? own.data.values[chosen.picks[0]] : own.pick(chosen.picks);
}

Value listOfValues(Given &given) {
    std::vector<Value> values = ownData(given).values;
    for (Value &value : values) {
        value = value.tryAs<VectorObject>() ? py::invoke("tolist", {value}) : value;
    }
    return makeList(std::move(values));
}

Value flattenArray(Given &given) {
    std::vector<Value> flat;
    for (const Value &value : ownData(given).values) {
        std::ranges::copy(value.tryAs<VectorObject>() ? toVector(value).values : std::vector{value},
                          std::back_inserter(flat));
    }
    return makeArray(Vector::of(std::move(flat)));
}

Value reduceVector(Given &given) {
    const Vector &data = ownData(given);
    if (given.self.object().type() != &arrayType()) {
        return reduce(data, given.function);
    }
    // NumPy does not pass over NaN, and divides by n where pandas divides by n - 1.
    if (std::ranges::any_of(data.values, isMissing)) {
        return notANumber();
    }
    if (given.function != "std" && given.function != "var") {
        return reduce(data, given.function);
    }
    const Value offsets = py::arithmetic(py::BinaryOperator::Subtract, given.self, reduce(data, "mean"));
    const double variance =
        reduce(toVector(py::arithmetic(py::BinaryOperator::Multiply, offsets, offsets)), "mean").asNumber();
    return Value::real(given.function == "var" ? variance : std::sqrt(variance));
}

Value placeOfExtreme(Given &given) {
    const Picks order = sortedPicks({&ownData(given)}, {given.function.ends_with("min")});
    if (order.empty()) {
        fail("ValueError", fmt::format("attempt to get {} of an empty sequence", given.function));
    }
    return given.function.starts_with("idx") ? ownVector(given).index.values[order[0]]
                                             : Value::integer(order[0]);
}

Value runningTotal(Given &given) {
    std::vector<Value> totals = ownData(given).values;
    Value total = Value::integer(0);
    for (Value &value : totals) {
        value = isMissing(value) ? value : total = py::add(total, value);
    }
    return ownVector(given).with(ownData(given).with(std::move(totals)));
}

Value countValues(Given &given) {
    const Grouping groups(ownData(given).values);
    const bool isShare = given.flag("normalize");
    const auto total = static_cast<double>(ownData(given).present().size());
    std::vector<Value> counts;
    counts.reserve(groups.members.size());
    for (const Picks &members : groups.members) {
        counts.push_back(isShare ? Value::real(static_cast<double>(members.size()) / total)
                                 : py::sizeValue(members.size()));
    }
    const VectorObject result(
        seriesType(),
        {counts, isShare ? Dtype::Float64 : Dtype::Int64, Value::string(isShare ? "proportion" : "count")},
        {groups.keys, ownData(given).dtype, ownData(given).name});
    const bool ascending = given.flag("ascending");
    return result.pick(given.flag("sort", true) ? sortedPicks({&result.data}, {ascending})
                                                : allPicks(counts.size()));
}

Value distinctValues(Given &given) {
    const Value distinct = makeDict(ownData(given).values, ownData(given).values);
    return makeArray({py::collect(distinct), ownData(given).dtype});
}

Value zipWithIndex(Given &given) {
    return callWith(python().builtin("zip"), makeList(ownVector(given).index.values),
                    makeList(ownData(given).values));
}

Value seriesToFrame(Given &given) {
    Sheet sheet = toSheet(given.self);
    Value &name = sheet.columns[0].name;
    name = given.has("name") ? given["name"] : name.isNone() ? Value::integer(0) : name;
    return makeFrame(std::move(sheet));
}

Value renameSeries(Given &given) {
    const Value name = given.required("index");
    if (name.isObject() && !name.isString()) {
        given.refuse("index", "Give the Series a name, or assign to its index.");
    }
    return ownVector(given).with({ownData(given).values, ownData(given).dtype, name});
}

const Type &textMethodsType();

/// A Series' `str`.
class TextMethods final : public py::Holder<TextMethods, 1> {
public:
    const Type *type() const override { return &textMethodsType(); }
};

Value applyTextMethod(Given &given) {
    const auto &series = given.self.as<TextMethods>().held[0].as<VectorObject>();
    const std::string_view name = given.function;
    const std::vector<Value> arguments = given.takeRest();
    const bool isTest = py::isAmong(name, "contains startswith endswith isalpha isdigit");
    std::vector<Value> results = series.data.values;
    for (Value &value : results) {
        if (!value.isString()) {
            value = isTest ? Value::boolean(false) : notANumber();
        } else if (name == "contains" && arguments.size() == 1) {
            value = Value::boolean(!py::invoke("search", {pythonModule("re"), arguments[0], value}).isNone());
        } else {
            value = name == "len" ? Value::integer(py::lengthOf(value))
                                  : callValue(py::attributeOf(value, name), {arguments});
        }
    }
    return series.with(series.data.with(std::move(results)));
}

const Type &textMethodsType() {
    static const Type &type = routineType(
        "pandas.Series.str",
        {{"len lower upper title capitalize strip replace contains startswith endswith isalpha isdigit", "",
          applyTextMethod}});
    return type;
}

Value shapeOfVector(Given &given) {
    const Vector &data = ownData(given);
    const bool hasRows = data.size() > 0 && data.values[0].tryAs<VectorObject>();
    return hasRows ? makeTuple(py::sizeValue(data.size()), Value::integer(py::lengthOf(data.values[0])))
                   : makeTuple(py::sizeValue(data.size()));
}

} // namespace

Vector mapped(const Vector &vector, const Value &function) {
    if (asSeries(function)) {
        return vector.with(fitted(function, vector).values);
    }
    // A Counter or a defaultdict has its own answer for a missing key.
    const bool isPlainDict =
        function.is(Kind::Dict) && !py::isAmong(typeName(function), "Counter defaultdict");
    std::vector<Value> results = vector.values;
    for (Value &value : results) {
        value = isPlainDict               ? py::invoke("get", {function, value, notANumber()})
                : function.is(Kind::Dict) ? py::getItem(function, value)
                                          : callWith(function, value);
    }
    return vector.with(std::move(results));
}

Vector filled(const Vector &vector, const Value &filler) {
    if (isMany(filler)) {
        unsupported("filling missing values from a collection", "Fill each column by itself.");
    }
    std::vector<Value> values = vector.values;
    std::ranges::replace_if(values, isMissing, filler);
    const Vector result = vector.with(std::move(values));
    return vector.isNumeric() && result.isNumeric() ? result.as(vector.dtype) : result;
}

Value describeNumbers(const Vector &vector) {
    if (!vector.isWhole() && !vector.isReal()) {
        unsupported("describe() for anything but numbers", "Use value_counts().");
    }
    std::vector<double> sorted = Vector{vector.present()}.numbers();
    std::ranges::sort(sorted);
    std::vector<Value> labels;
    std::vector<Value> values;
    for (const char *name : {"count", "mean", "std"}) {
        labels.push_back(Value::string(name));
        values.push_back(Value::real(reduce(vector, name).asNumber()));
    }
    for (int quarter = 0; const char *name : {"min", "25%", "50%", "75%", "max"}) {
        labels.push_back(Value::string(name));
        values.push_back(Value::real(quantileOf(sorted, quarter++ / 4.0)));
    }
    return makeSeries(vector.with(values), Vector::of(labels));
}

const Type &vectorBaseType() {
    static const Type &defined = []() -> const Type & {
        Type &type = routineType("numpy.ArrayLike");
        addOperators(type);
        addRoutines(
            type,
            {
                {"__getitem__", "key", subscriptVector},
                {"__setitem__", "key value",
                 [](Given &given) -> Value {
                     unsupported(fmt::format("assigning to an item of a {}", typeName(given.self)),
                                 "Work on its tolist(), or assign a whole column.");
                 }},
                {"__bool__", "", refuseTruth},
                {"__reversed__", "",
                 [](Given &given) -> Value {
                     return py::iterate(
                         makeList({ownData(given).values.rbegin(), ownData(given).values.rend()}));
                 }},
                {"tolist to_list", "", listOfValues},
                {"values", Routine::attribute, [](Given &given) { return makeArray(ownData(given)); }},
                {"to_numpy", "", [](Given &given) { return makeArray(ownData(given)); }},
                {"name", Routine::attribute, [](Given &given) { return ownData(given).name; }},
                {"dtype", Routine::attribute,
                 [](Given &given) { return Value::string(ownData(given).dtypeName()); }},
                {"size", Routine::attribute,
                 [](Given &given) { return py::sizeValue(ownData(given).size()); }},
                {"shape", Routine::attribute, shapeOfVector},
                {"empty", Routine::attribute,
                 [](Given &given) { return Value::boolean(ownData(given).size() == 0); }},
                {reductions, "", reduceVector},
                {"argmax argmin", "", placeOfExtreme},
                {"any", "",
                 [](Given &given) {
                     return Value::boolean(std::ranges::any_of(ownData(given).present(), py::truth));
                 }},
                {"all", "",
                 [](Given &given) {
                     return Value::boolean(std::ranges::all_of(ownData(given).present(), py::truth));
                 }},
                {"cumsum", "", runningTotal},
                {"astype", "dtype",
                 [](Given &given) {
                     return ownVector(given).with(ownData(given).as(dtypeNamed(given.required("dtype"))));
                 }},
                {"map", "func",
                 [](Given &given) {
                     return ownVector(given).with(mapped(ownData(given), given.required("func arg")));
                 }},
                {"unique", "", distinctValues},
                {"value_counts", "", countValues},
                {"isin", "values",
                 [](Given &given) {
                     const Value wanted = callWith(Value(py::setType()), given.required("values"));
                     return testEach(given, [&](const Value &value) { return py::contains(wanted, value); });
                 }},
                {"isna isnull", "", [](Given &given) { return testEach(given, isMissing); }},
                {"notna notnull", "", [](Given &given) { return testEach(given, std::not_fn(isMissing)); }},
                {"str", Routine::attribute, [](Given &given) { return TextMethods::of({given.self}); }},
            });
        return type;
    }();
    return defined;
}

const Type &arrayType() {
    static const Type &defined = []() -> const Type & {
        Type &type = routineType("numpy.ndarray", &vectorBaseType());
        addRoutines(type,
                    {
                        {"__str__ __repr__", "",
                         [](Given &given) {
                             return Value::string(arrayText(ownData(given), given.function == "__repr__"));
                         }},
                        {"flatten ravel", "", flattenArray},
                        {"flat", Routine::attribute, flattenArray},
                        {"copy", "", [](Given &given) { return makeArray(ownData(given)); }},
                    });
        return type;
    }();
    return defined;
}

const Type &indexType() {
    static const Type &defined = []() -> const Type & {
        Type &type = routineType("pandas.Index", &vectorBaseType());
        addRoutines(
            type, {{"__repr__", "", [](Given &given) { return Value::string(indexText(ownData(given))); }}});
        return type;
    }();
    return defined;
}

const Type &seriesType() {
    static const Type &defined = []() -> const Type & {
        Type &type = routineType("pandas.Series", &vectorBaseType());
        type.constructor = asFunction({"Series", "data index", constructSeries});
        addRowMethods(type);
        addPlotMethods(type);
        addRoutines(
            type,
            {
                {"__repr__", "",
                 [](Given &given) {
                     return Value::string(seriesText(ownVector(given), PrintOptions::current()));
                 }},
                {"__contains__", "key",
                 [](Given &given) {
                     return Value::boolean(!ownVector(given).index.find(given.required("key")).empty());
                 }},
                {"apply", "func",
                 [](Given &given) {
                     return ownVector(given).with(mapped(ownData(given), given.required("func")));
                 }},
                {"fillna", "value",
                 [](Given &given) {
                     return resultOrInPlace(
                         given, ownVector(given).with(filled(ownData(given), given.required("value"))));
                 }},
                {"idxmax idxmin", "", placeOfExtreme},
                {"items", "", zipWithIndex},
                {"keys", "", [](Given &given) { return makeIndex(ownVector(given).index); }},
                {"to_dict", "",
                 [](Given &given) { return makeDict(ownVector(given).index.values, ownData(given).values); }},
                {"to_frame", "name", seriesToFrame},
                {"rename", "index", renameSeries},
                {"describe", "", [](Given &given) { return describeNumbers(ownData(given)); }},
            });
        return type;
    }();
    return defined;
}

} // namespace stagelight::plotting
