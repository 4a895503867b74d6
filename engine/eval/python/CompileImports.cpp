#include "engine/eval/Native.h"
#include "engine/eval/Spelling.h"
#include "engine/eval/Unavailable.h"
#include "engine/eval/python/BoundNames.h"
#include "engine/eval/python/Compilation.h"

#include <fmt/format.h>

namespace stagelight {
namespace {

Value importMember(Runtime &runtime, const std::string &moduleName, const std::string &name) {
    const Value source = runtime.settings.importModule(moduleName);
    auto *module = source.tryAs<Module>();
    if (Value member = module ? module->attribute(Value::string(name)) : Value(); member.isBound()) {
        return member;
    }
    Value inner = runtime.settings.importModule(moduleName + "." + name);
    if (module && module->isComplete && inner.tryAs<Unavailable>()) {
        fail("ImportError", fmt::format("cannot import name '{}' from '{}'", name, moduleName),
             didYouMean(name, module->memberNames()));
    }
    return inner;
}

/// Sets the globals that this file mentions; no other could be noticed.
void importEverything(Frame &frame, const std::string &moduleName) {
    const Value source = frame.runtime.settings.importModule(moduleName);
    auto *module = source.tryAs<Module>();
    Globals &globals = *frame.function.globals;
    for (std::size_t slot = 0; slot < globals.slots.size(); ++slot) {
        const std::string &name = globals.code.globalNames[slot];
        if (name.starts_with('_')) {
            continue;
        }
        if (Value member = module ? module->attribute(Value::string(name)) : Value(); member.isBound()) {
            globals.slots[slot] = std::move(member);
        } else if (!module && !globals.slots[slot].isBound()) {
            globals.slots[slot] = make<Unavailable>(fmt::format("{}, if it comes from {}", name, moduleName));
        }
    }
}

} // namespace

StmtPtr PythonCompilation::compileImport(const ast::Import &import) {
    scopes.function().hasEffects = true; // Function::isPure cannot see what a local name will hold.
    node::Stmts steps;
    for (const ast::ImportedName &imported : import.names) {
        steps.push_back(node::statement(
            [from = import.module, imported, span = place(imported.span),
             target = imported.name == "*" ? nullptr : storeName(importedAs(imported))](Frame &frame) {
                Runtime &runtime = frame.runtime;
                runtime.at = span;
                if (!target) {
                    importEverything(frame, from);
                } else if (!from.empty()) {
                    target->assign(frame, importMember(runtime, from, imported.name));
                } else {
                    Value named = runtime.settings.importModule(imported.name);
                    target->assign(frame, imported.alias.empty()
                                              ? runtime.settings.importModule(importedAs(imported))
                                              : std::move(named));
                }
                return Flow::Next;
            }));
    }
    return node::block(std::move(steps));
}

} // namespace stagelight
