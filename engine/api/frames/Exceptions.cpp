#include "engine/api/frames/Exceptions.h"

#include "engine/api/frames/Frames.h"
#include "engine/library/python/Classes.h"
#include "engine/library/python/Printing.h"

#include <algorithm>

namespace stagelight::frames {
namespace {

/// "UNRESOLVED_COLUMN.WITH_SUGGESTION", from the start of the message; or None.
Value conditionOf(Call &call) {
    const std::string message = py::str(call[0]);
    return message.starts_with('[') ? Value::string(message.substr(1, message.find(']') - 1)) : Value::none();
}

Value messageOf(Call &call) {
    return py::strValue(call[0]);
}

const std::map<std::string_view, const Type *> &pySparkExceptions() {
    static const auto classes = [] {
        std::map<std::string_view, const Type *> all;
        const auto define = [&](std::string_view name,
                                std::initializer_list<const Type *> parents) -> Type & {
            std::vector<Ref<const Type>> ancestors;
            for (const Type *parent : parents) {
                ancestors.emplace_back(*parent);
            }
            std::ranges::copy(parents.begin()[0]->ancestors(), std::back_inserter(ancestors));
            Type &type = forever(make<py::Class>(std::string(name), std::move(ancestors))).as<Type>();
            all[name] = &type;
            return type;
        };
        Type &root = define("PySparkException", {&pythonExceptionType("Exception")});
        addMethods(root, {{"getCondition", "", "Spark's name for the error.", "", conditionOf},
                          {"getErrorClass", "", "The same as getCondition.", "", conditionOf},
                          {"getMessage", "", "What went wrong.", "", messageOf},
                          py::property("desc", "What went wrong.", messageOf)});
        root.lacking = py::wordsOf("getMessageParameters getSqlState getQueryContext stackTrace cause");
        define("ParseException", {&define("AnalysisException", {&root})});
        define("NumberFormatException", {&define("IllegalArgumentException", {&root})});
        for (const std::string_view name : py::wordsOf(
                 "ArithmeticException ArrayIndexOutOfBoundsException DateTimeException PythonException "
                 "SparkRuntimeException SparkUpgradeException UnsupportedOperationException")) {
            define(name, {&root});
        }
        for (const std::string_view name :
             py::wordsOf("PySparkTypeError PySparkValueError PySparkAttributeError")) {
            define(name, {&root, &pythonExceptionType(name.substr(std::string_view("PySpark").size()))});
        }
        return all;
    }();
    return classes;
}

/// In Scala, where the class of one of Spark SQL's errors is.
std::string_view packageOfError(std::string_view name) {
    return name == "AnalysisException" ? "org.apache.spark.sql."
           : name == "ParseException"  ? "org.apache.spark.sql.catalyst.parser."
           : name.starts_with("Spark") ? "org.apache.spark."
                                       : "";
}

} // namespace

void addPySparkExceptions(Module &module) {
    for (const auto &[name, type] : pySparkExceptions()) {
        module.add(name, Value(*type));
    }
}

bool translateError(ProgramError &error, bool isPython) {
    Diagnostic &diagnostic = error.diagnostic;
    if (!isPython) {
        const bool hasOwnClass = diagnostic.message.starts_with('[') && diagnostic.name != "SparkException";
        diagnostic.name.insert(0, packageOfError(diagnostic.name));
        return hasOwnClass;
    }
    std::string_view name = diagnostic.name;
    if (name.starts_with("Spark") && !pySparkExceptions().contains(name)) {
        name.remove_prefix(std::string_view("Spark").size());
    }
    const bool isFromUdf = error.task >= 0 && name.ends_with("Error");
    const auto found = pySparkExceptions().find(isFromUdf ? "PythonException" : name);
    if (found == pySparkExceptions().end()) {
        return false;
    }
    error.exception = callWith(Value(*found->second),
                               Value::string(isFromUdf ? diagnostic.headline() : diagnostic.message));
    return true;
}

} // namespace stagelight::frames
