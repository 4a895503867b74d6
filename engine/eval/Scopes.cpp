#include "engine/eval/Scopes.h"

#include <algorithm>
#include <ranges>

namespace stagelight {

Scopes::Scopes(ModuleCode &module, const Language &language) : module(module), language(language) {
    openFunction("<module>");
}

Code &Scopes::openFunction(std::string name) {
    Code &code = module.functions.emplace_back();
    code.name = std::move(name);
    open.push_back({.code = &code});
    openBlock();
    return code;
}

void Scopes::addParameter(const std::string &name, ast::Parameter::Kind kind) {
    Code &code = function();
    code.parameters.push_back({module.share(Value::string(name)), kind});
    const bool isPlain =
        kind == ast::Parameter::Kind::Ordinary || kind == ast::Parameter::Kind::PositionalOnly;
    code.plainArity = isPlain && code.plainArity >= 0 ? code.plainArity + 1 : -1;
    declare(name).variable->isFresh = false;
}

void Scopes::closeFunction() {
    Code &code = function();
    code.hasEffects |= !std::ranges::all_of(open.back().reliedOn, &Variable::isFresh);
    code.isGenerator = open.back().yields > 0;
    for (Variable &variable : code.variables) {
        if (variable.isCell) {
            code.cellSlots.push_back(variable.slot);
        }
        for (Expr *read : std::exchange(variable.reads, {})) {
            read->localSlot = variable.isCell ? -1 : variable.slot;
        }
    }
    open.pop_back();
    if (!open.empty()) {
        function().globalsUsed.insert(code.globalsUsed.begin(), code.globalsUsed.end());
        function().methodsCalled.insert(code.methodsCalled.begin(), code.methodsCalled.end());
        function().hasEffects |= code.hasEffects;
    }
}

void Scopes::openBlock(bool isPrivate) {
    open.back().blocks.push_back({.isPrivate = isPrivate});
}

void Scopes::closeBlock() {
    open.back().blocks.pop_back();
}

Reference Scopes::declare(const std::string &name) {
    const Reference reference = temporary();
    reference.variable->name = name;
    open.back().blocks.back().names[name] = reference.variable;
    return reference;
}

void Scopes::declareGlobal(const std::string &name) {
    open.back().blocks.back().names[name] = nullptr;
}

bool Scopes::isDeclaredInBlock(const std::string &name) const {
    return open.back().blocks.back().names.contains(name);
}

Reference Scopes::temporary() {
    const int slot = static_cast<int>(function().variables.size());
    return {Reference::Place::Local, slot, &function().variables.emplace_back(Variable{.slot = slot})};
}

Reference Scopes::resolve(const std::string &name) {
    for (std::size_t level = open.size(); level-- > 0;) {
        for (const Block &block : std::views::reverse(open[level].blocks)) {
            const auto found = block.names.find(name);
            if (found != block.names.end() && (!block.isPrivate || level + 1 == open.size())) {
                return found->second ? reach(*found->second, level) : global(name);
            }
        }
    }
    return global(name);
}

Reference Scopes::global(const std::string &name) {
    const auto [place, isNew] = module.globalSlots.try_emplace(name, module.globalNames.size());
    if (isNew) {
        module.globalNames.push_back(name);
        module.initialGlobals.push_back(language.builtin(name));
    }
    function().globalsUsed.insert(place->second);
    return {Reference::Place::Global, place->second};
}

Reference Scopes::reach(Variable &variable, std::size_t owner) {
    // Every function between the owner and the user captures the cell, to hand it on.
    Reference reference{Reference::Place::Local, variable.slot, &variable};
    for (std::size_t level = owner + 1; level < open.size(); ++level) {
        variable.isCell = true;
        std::vector<Reference> &captures = open[level].code->captures;
        const auto index = std::ranges::find(captures, &variable, &Reference::variable) - captures.begin();
        if (index == std::ssize(captures)) {
            captures.push_back(reference);
        }
        reference = {Reference::Place::Captured, static_cast<int>(index), &variable};
    }
    return reference;
}

void Scopes::noteStore(const Reference &reference, bool isFresh) {
    function().hasEffects |= reference.place != Reference::Place::Local;
    if (reference.variable) {
        reference.variable->isFresh &= isFresh;
    }
}

void Scopes::noteReliance(const std::optional<Reference> &reference) {
    if (reference && reference->place == Reference::Place::Local) {
        open.back().reliedOn.push_back(reference->variable);
    } else {
        function().hasEffects = true;
    }
}

} // namespace stagelight
