#include "engine/library/python/modules/Modules.h"

#include "engine/library/python/Builtins.h"

#include <algorithm>
#include <mutex>

namespace stagelight {

Value pythonModule(std::string_view dottedName) {
    using namespace py;
    struct Entry {
        std::string_view name;
        void (*define)(Module &);
    };
    static constexpr auto entries = std::to_array<Entry>({
        {"collections", defineCollections},
        {"operator", defineOperator},
    });
    static std::array<std::once_flag, entries.size()> once;
    static std::array<Module *, entries.size()> modules;

    const std::size_t index = std::ranges::find(entries, dottedName, &Entry::name) - entries.begin();
    if (index == entries.size()) {
        return dottedName == "builtins" ? Value(builtinsModule()) : Value();
    }
    std::call_once(once[index], [&] {
        entries[index].define(*(modules[index] = &Module::define(std::string(dottedName))));
    });
    return Value(*modules[index]);
}

} // namespace stagelight
