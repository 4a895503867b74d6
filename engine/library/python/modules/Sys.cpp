#include "engine/library/python/Classes.h"
#include "engine/library/python/Errors.h"
#include "engine/library/python/Streams.h"
#include "engine/library/python/modules/Modules.h"
#include "engine/value/Text.h"

#include <algorithm>
#include <cfloat>

namespace stagelight::py {
namespace {

/// An immortal tuple with named items. Any strings among them are short.
Value constantRecord(std::string_view name, std::string_view fields, std::initializer_list<Value> items) {
    return Tuple::of({items.begin(), items.size()}, &constantShape(name, fields));
}

Value programArguments() {
    const RunSettings &settings = Runtime::current().settings;
    std::vector<Value> arguments{Value::string(repairUtf8(settings.programPath))};
    for (const std::string &argument : settings.arguments) {
        arguments.push_back(Value::string(repairUtf8(argument)));
    }
    return makeList(std::move(arguments));
}

Value importPath() {
    const RunSettings &settings = Runtime::current().settings;
    const std::string program = settings.host.files.absolute(settings.programPath);
    return makeList({Value::string(repairUtf8(program.substr(0, program.rfind('/'))))});
}

Value setRecursionLimit(Call &call) {
    if (toIndex(call[0]) < 1) {
        fail("ValueError", "recursion limit must be greater or equal than 1");
    }
    Runtime::current().recursionLimit = static_cast<int>(std::min<std::int64_t>(toIndex(call[0]), INT32_MAX));
    return Value::none();
}

Value currentException(Call & /*call*/) {
    const std::vector<ProgramError> &handling = Runtime::current().handling;
    const Value exception = handling.empty() ? Value::none() : exceptionFor(handling.back());
    return makeTuple(handling.empty() ? exception : Value(typeOf(exception)), exception, Value::none());
}

} // namespace

void defineSys(StandardModule &module) {
    module.addPerRun("argv", programArguments);
    module.addPerRun("path", importPath);
    module.add("stdin", consoleStream(ConsoleStream::Input));
    module.add("stdout", consoleStream(ConsoleStream::Output));
    module.add("stderr", consoleStream(ConsoleStream::Error));
    module.add("maxsize", Value::integer(INT64_MAX));
    module.add("executable", Value::string("python3"));
    module.add("platform", Value::string("linux"));
    module.add("version", Value::string("3.12.0 (Stagelight)"));
    module.add("version_info", constantRecord("sys.version_info", "major minor micro releaselevel serial",
                                              {Value::integer(3), Value::integer(12), Value::integer(0),
                                               Value::string("final"), Value::integer(0)}));
    module.add(
        "float_info",
        constantRecord("sys.float_info",
                       "max max_exp max_10_exp min min_exp min_10_exp dig mant_dig epsilon radix rounds",
                       {Value::real(DBL_MAX), Value::integer(DBL_MAX_EXP), Value::integer(DBL_MAX_10_EXP),
                        Value::real(DBL_MIN), Value::integer(DBL_MIN_EXP), Value::integer(DBL_MIN_10_EXP),
                        Value::integer(DBL_DIG), Value::integer(DBL_MANT_DIG), Value::real(DBL_EPSILON),
                        Value::integer(FLT_RADIX), Value::integer(1)}));
    module.addFunctions({
        withEffects({"exit", "status?", "Ends the program.", "",
                     [](Call &call) -> Value { exitProgram(call.valueOr(0, Value::none())); }}),
        withEffects({"setrecursionlimit", "limit", "Sets how deep calls may go.", "", setRecursionLimit}),
        withEffects(
            {"exc_info", "", "The class and value of the exception being handled.", "", currentException}),
        {"getrecursionlimit", "", "How deep calls may go.", "",
         [](Call &) { return Value::integer(Runtime::current().recursionLimit); }},
        {"getdefaultencoding", "", "Always utf-8.", "", [](Call &) { return Value::string("utf-8"); }},
    });
}

} // namespace stagelight::py
