// Imports, and the names that the program does not define. Both live in globals.

#include "engine/eval/Spelling.h"
#include "engine/eval/Unavailable.h"
#include "engine/eval/scala/Compilation.h"
#include "engine/eval/scala/Exactly.h"

#include <fmt/core.h>

#include <ranges>

namespace stagelight::scalac {
namespace {

/// A member of a package or a companion, or Unbound.
Value staticMember(const Value &source, const Value &name) {
    if (!source.is(Kind::Type) && !source.tryAs<Module>()) {
        return {};
    }
    Value member = source.object().attribute(name);
    const auto *native = exactly<Native>(member);
    return native && native->isMethod() ? Value() : member;
}

Value findPath(const Runtime &runtime, const std::string &path) {
    const std::size_t dot = path.rfind('.');
    Value found = dot == std::string::npos ? runtime.language.builtin(path)
                                           : staticMember(findPath(runtime, path.substr(0, dot)),
                                                          Value::string(path.substr(dot + 1)));
    return found.isBound() ? found : runtime.settings.importModule(path);
}

/// The first of the paths that Stagelight has, or else the last one's Unavailable.
Value findAny(const Runtime &runtime, const std::vector<std::string> &paths) {
    Value found;
    for (auto path = paths.begin(); path != paths.end() && (!found.isBound() || exactly<Unavailable>(found));
         ++path) {
        found = findPath(runtime, *path);
    }
    return found;
}

void importFromPackage(Frame &frame, const Wildcard &wildcard, const Value &source) {
    std::vector<Value> &globals = frame.function.globals->slots;
    const auto *package = source.tryAs<Module>();
    for (const auto &[name, wanted] : wildcard.wanted) {
        Value member = staticMember(source, wanted.name);
        if (!member.isBound() && package) {
            member = frame.runtime.settings.importModule(package->name + '.' + name);
        }
        if (member.isBound() &&
            (!exactly<Unavailable>(member) || staticMember(source, wanted.name).isBound())) {
            globals[wanted.slot] = std::move(member);
        } else if (package ? !package->isComplete && isCapitalized(name)
                           : exactly<Unavailable>(source) != nullptr) {
            globals[wanted.doubtSlot] =
                make<Unavailable>(fmt::format("{}, if it comes from {}", name, wildcard.dotted));
        }
    }
}

void importFromValue(Frame &frame, const Wildcard &wildcard, const Value &source) {
    if (source.tryAs<Module>() || exactly<Unavailable>(source)) {
        importFromPackage(frame, wildcard, source);
        return;
    }
    for (const auto &[name, wanted] : wildcard.wanted) {
        if (hasMember(source, wanted.name)) {
            frame.function.globals->slots[wanted.slot] = selectMember(source, wanted.name, {});
        }
    }
}

std::string localNameOf(const ast::ImportedName &imported) {
    return imported.alias.empty() ? imported.name : imported.alias;
}

} // namespace

StmtPtr Compilation::compileImport(const ast::Import &import, Span span) {
    std::size_t dot = import.module.find('.');
    Symbol *source = &resolve(import.module.substr(0, dot));
    const bool importsAll = import.names.back().name == "*";
    if (source->kind == Symbol::Kind::Global && !isOneOf(source->name, {"spark", "sc", "sqlContext"})) {
        const std::string path =
            source->dotted.empty()
                ? import.module
                : source->dotted + import.module.substr(std::min(dot, import.module.size()));
        for (const ast::ImportedName &imported : import.names) {
            if (imported.name != "*" && imported.alias != "_") {
                // The program's own definitions come first: the import may name this very file's package.
                Symbol *symbol = &importedSymbol(path + '.' + imported.name);
                for (Scope::Table *table : {&scope->terms, &scope->types}) {
                    const Symbol *own = entryOf(*table, localNameOf(imported));
                    if (!own || own->kind == Symbol::Kind::Global) {
                        (*table)[localNameOf(imported)] = symbol;
                    }
                }
            }
        }
        if (importsAll) {
            std::vector<std::string> paths = fullNames(path);
            packageImports.push_back(node::statement(
                [paths = std::move(paths), wildcard = addWildcard(import, path)](Frame &frame) {
                    importFromPackage(frame, *wildcard, findAny(frame.runtime, paths));
                    return Flow::Next;
                }));
        }
        return nullptr;
    }
    while (dot != std::string::npos) {
        const std::size_t begin = dot + 1;
        dot = import.module.find('.', begin);
        source = resolveMember(*source, import.module.substr(begin, dot - begin));
    }
    importMembers(import, *source);
    if (!importsAll || source->members) {
        return nullptr;
    }
    ExprPtr value = load(*source, span);
    return node::statement([value = std::move(value), wildcard = addWildcard(import, {})](Frame &frame) {
        importFromValue(frame, *wildcard, value->evaluate(frame));
        return Flow::Next;
    });
}

void Compilation::importMembers(const ast::Import &import, Symbol &source) {
    for (const ast::ImportedName &imported : import.names) {
        if (imported.name != "*") {
            scope->terms[localNameOf(imported)] = resolveMember(source, imported.name);
            if (Symbol *type = source.members ? entryOf(source.members->types, imported.name) : nullptr) {
                scope->types[localNameOf(imported)] = type;
            }
        } else if (source.kind == Symbol::Kind::Object) {
            exposeMembers(*source.ownClass, source);
        } else if (source.members) {
            scope->terms.insert(source.members->terms.begin(), source.members->terms.end());
            scope->types.insert(source.members->types.begin(), source.members->types.end());
        }
    }
    if (source.members) {
        std::ranges::copy(std::vector(source.members->implicits), std::back_inserter(scope->implicits));
    }
}

std::shared_ptr<Wildcard> Compilation::addWildcard(const ast::Import &import, std::string dotted) {
    auto wildcard =
        std::make_shared<Wildcard>(Wildcard{.dotted = std::move(dotted), .number = ++wildcardCount});
    for (const ast::ImportedName &imported : import.names) {
        wildcard->hidden.insert(imported.name);
    }
    return scope->wildcards.emplace_back(std::move(wildcard));
}

std::vector<std::string> Compilation::fullNames(const std::string &path) {
    const std::string root = path.substr(0, path.find('.'));
    if (root == "_root_") {
        return {path.substr(path.find('.') + 1)};
    }
    std::vector<std::string> paths;
    for (const Scope *outer = isOneOf(root, {"scala", "java", "org", "com"}) ? nullptr : scope; outer;
         outer = outer->outer) {
        for (const std::shared_ptr<Wildcard> &wildcard : outer->wildcards) {
            paths.push_back(wildcard->dotted + '.' + path);
        }
    }
    const bool isScalas =
        isOneOf(root, {"collection", "io", "util", "annotation", "concurrent", "language", "reflect"});
    paths.push_back(isScalas ? "scala." + path : path);
    return paths;
}

Symbol &Compilation::importedSymbol(const std::string &path) {
    Symbol *&symbol = importedPaths[path];
    if (!symbol) {
        symbol = &newSymbol(Symbol::Kind::Global, path.substr(path.rfind('.') + 1));
        symbol->dotted = path;
        packageImports.push_back(node::assign(node::store(scopes.resolve(symbol->key)),
                                              node::expression([paths = fullNames(path)](Frame &frame) {
                                                  return findAny(frame.runtime, paths);
                                              })));
    }
    return *symbol;
}

ExprPtr Compilation::loadGlobal(const Symbol &symbol, Span span) {
    if (!symbol.dotted.empty()) {
        return node::load(scopes.resolve(symbol.key), span);
    }
    const std::string &name = symbol.name;
    const int doubt = scopes.resolve(name + " ?").index;
    std::vector<int> slots;
    for (const Scope *outer = scope; outer; outer = outer->outer) {
        for (const std::shared_ptr<Wildcard> &wildcard : outer->wildcards | std::views::reverse) {
            if (!wildcard->hidden.contains(name)) {
                slots.push_back(scopes.resolve(fmt::format("{} {}", name, wildcard->number)).index);
                wildcard->wanted[name] = {text(name), slots.back(), doubt};
            }
        }
    }
    slots.push_back(scopes.resolve(name).index);
    return node::expression(
        [slots = std::move(slots), doubt, name, similar = similarNames(name), span](Frame &frame) -> Value {
            const std::vector<Value> &globals = frame.function.globals->slots;
            for (const int slot : slots) {
                if (globals[slot].isBound()) {
                    return globals[slot];
                }
            }
            if (globals[doubt].isBound() && similar.empty()) {
                return globals[doubt];
            }
            frame.runtime.at = span;
            frame.runtime.language.missingName(name, similar);
            std::terminate(); // Compilers do not trust a virtual function's [[noreturn]].
        });
}

std::vector<std::string> Compilation::similarNames(const std::string &name) {
    const auto [entry, isNew] = spellingHints.try_emplace(name);
    for (const Scope *outer = isNew && !scala.builtin(name).isBound() ? scope : nullptr; outer;
         outer = outer->outer) {
        for (const auto &term : outer->terms) {
            if (!didYouMean(name, {&term.first, 1}).empty()) {
                entry->second.push_back(term.first);
            }
        }
    }
    return entry->second;
}

} // namespace stagelight::scalac
