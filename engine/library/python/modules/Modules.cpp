#include "engine/library/python/modules/Modules.h"

#include "engine/library/ModuleNames.h"
#include "engine/library/python/Builtins.h"

#include <algorithm>
#include <mutex>

namespace stagelight::py {
namespace {

struct ModuleEntry {
    std::string_view name;
    void (*define)(StandardModule &);
};

constexpr auto standardModules = std::to_array<ModuleEntry>({
    {"__future__", defineFuture},
    {"argparse", defineArgparse},
    {"bisect", defineBisect},
    {"codecs", defineCodecs},
    {"collections", defineCollections},
    {"contextlib", defineContextlib},
    {"copy", defineCopy},
    {"csv", defineCsv},
    {"dataclasses", defineDataclasses},
    {"datetime", defineDateTime},
    {"functools", defineFunctools},
    {"glob", defineGlob},
    {"heapq", defineHeapq},
    {"io", defineIo},
    {"itertools", defineItertools},
    {"json", defineJson},
    {"logging", defineLogging},
    {"math", defineMath},
    {"operator", defineOperator},
    {"os", defineOs},
    {"os.path", defineOsPath},
    {"pathlib", definePathlib},
    {"pprint", definePprint},
    {"random", defineRandom},
    {"re", defineRe},
    {"shutil", defineShutil},
    {"statistics", defineStatistics},
    {"string", defineString},
    {"sys", defineSys},
    {"tempfile", defineTempfile},
    {"time", defineTime},
    {"typing", defineTyping},
    {"unicodedata", defineUnicodeData},
    {"warnings", defineWarnings},
});

struct PerRunMembers {
    std::map<Value (*)(), Value> byMaker;
};

} // namespace

void StandardModule::addPerRun(std::string_view member, Value (*make)()) {
    perRun.emplace_back(member, make);
    hasEffects = true;
}

void StandardModule::addTypes(std::initializer_list<const Type *> types) {
    for (const Type *type : types) {
        add(type->name(), Value(*type));
    }
}

std::vector<std::string> StandardModule::memberNames() const {
    std::vector<std::string> names = Module::memberNames();
    for (const auto &[member, make] : perRun) {
        names.emplace_back(member);
    }
    return names;
}

Value StandardModule::attribute(const Value &member) {
    for (const auto &[known, make] : perRun) {
        if (known == member.asString()) {
            Value &made = Runtime::current().state<PerRunMembers>().byMaker[make];
            return made.isBound() ? made : made = make();
        }
    }
    return Module::attribute(member);
}

} // namespace stagelight::py

namespace stagelight {

std::vector<std::string_view> pythonModuleNames() {
    std::vector<std::string_view> names(py::standardModules.size());
    std::ranges::transform(py::standardModules, names.begin(), &py::ModuleEntry::name);
    return names;
}

Value pythonModule(std::string_view dottedName) {
    using namespace py;
    static std::array<std::once_flag, standardModules.size()> once;
    static std::array<Value, standardModules.size()> modules;

    const std::size_t index =
        std::ranges::find(standardModules, dottedName, &ModuleEntry::name) - standardModules.begin();
    if (index == standardModules.size()) {
        return dottedName == "builtins" ? Value(builtinsModule()) : Value();
    }
    std::call_once(once[index], [&] {
        modules[index] = forever(make<StandardModule>(std::string(dottedName)));
        standardModules[index].define(modules[index].as<StandardModule>());
    });
    return modules[index];
}

} // namespace stagelight
