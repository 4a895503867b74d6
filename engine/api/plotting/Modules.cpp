#include "engine/api/plotting/Modules.h"

#include "engine/api/plotting/Data.h"
#include "engine/api/plotting/Methods.h"
#include "engine/api/plotting/Printing.h"
#include "engine/library/python/Errors.h"
#include "engine/library/python/Printing.h"

namespace stagelight::plotting {
namespace {

/// `pd.options`, which is also its own `display`.
class PandasOptions final : public Module {
public:
    using Module::Module;
    bool setAttribute(const Value &option, const Value &value) override {
        PrintOptions::current().set(option.asString(), value.isBound() ? value : Value::none());
        return true;
    }
};

Value setOptions(Given &given) {
    const std::vector<Value> pairs = given.takeRest();
    if (pairs.empty() || pairs.size() % 2 != 0) {
        fail("ValueError", "Must provide an even number of non-keyword arguments");
    }
    for (std::size_t at = 0; at < pairs.size(); at += 2) {
        PrintOptions::current().set(py::str(pairs[at]), pairs[at + 1]);
    }
    return {};
}

Value testMissing(Given &given) {
    const Value value = given.required("obj");
    return value.tryAs<VectorObject>() ? py::invoke(given.function, {value})
           : isMany(value)             ? py::invoke(given.function, {makeArray(toVector(value))})
                                       : Value::boolean(isMissing(value) == given.function.starts_with("is"));
}

Value toNumeric(Given &given) {
    const Value input = given.required("arg");
    const bool coerces = given.choice("errors", "raise coerce") == "coerce";
    std::vector<Value> numbers = toVector(input).values;
    for (Value &value : numbers) {
        const auto parse = [&](const Type &type) {
            return !py::raises("ValueError", [&] { value = callWith(Value(type), value); });
        };
        if (!value.isString()) {
            value = isMissing(value) || value.isNumber() ? value : Value::real(toNumber(value, "each value"));
        } else if (value.asString().find('_') != std::string_view::npos ||
                   (!parse(py::intType()) && !parse(py::floatType()))) {
            if (!coerces && !value.asString().empty()) {
                fail("ValueError", fmt::format("Unable to parse string \"{}\"", value.asString()),
                     "Add errors='coerce' to make such values NaN.");
            }
            value = notANumber();
        }
    }
    const Vector result = toVector(input).with(std::move(numbers));
    return !isMany(input)    ? result.values[0]
           : asSeries(input) ? asSeries(input)->with(result)
                             : makeArray(result);
}

ModulesByName definePandas() {
    Module &pandas = Module::define("pandas");
    pandas.add("DataFrame", Value(pandasFrameType()));
    pandas.add("Series", Value(seriesType()));
    const Value options = forever(make<PandasOptions>("pandas.options"));
    options.as<Module>().add("display", options);
    pandas.add("options", options);
    addRoutines(pandas.members, {{"read_csv", "filepath_or_buffer", readCsv},
                                 {"to_numeric", "arg errors", toNumeric},
                                 {"set_option", "", setOptions},
                                 {"isna isnull notna notnull", "obj", testMissing}});
    return byName({&pandas});
}

template <ModulesByName (*Define)()>
Value moduleOfPackage(std::string_view name) {
    static const ModulesByName modules = Define();
    return modules.contains(name) ? modules.at(name) : Value();
}

} // namespace

ModulesByName byName(std::initializer_list<Module *> modules) {
    ModulesByName named;
    for (Module *module : modules) {
        named[module->name] = Value(*module);
    }
    return named;
}

Value plottingModule(std::string_view name) {
    const std::string_view package = name.substr(0, name.find('.'));
    return package == "pandas"       ? moduleOfPackage<definePandas>(name)
           : package == "numpy"      ? moduleOfPackage<defineNumpy>(name)
           : package == "matplotlib" ? moduleOfPackage<defineMatplotlib>(name)
           : package == "seaborn"    ? moduleOfPackage<defineSeaborn>(name)
                                     : Value();
}

} // namespace stagelight::plotting
