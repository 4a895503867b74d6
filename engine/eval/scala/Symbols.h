#pragma once

#include "engine/eval/Code.h"

/// What the compiler knows of a Scala program's names. Each variable has a key of its own in Scopes, so these
/// tables alone decide what a name means.
namespace stagelight::scalac {

struct Scope;

struct Symbol {
    enum class Kind : std::uint8_t {
        Val,
        Var,
        Delayed, ///< A lazy val, or a parameter passed by name.
        Part,    ///< An item of the tuple in a parameter, read in place.
        Def,
        Class,
        /// An object that is only a name for its members. They are variables of their own, so a closure
        /// captures just those it uses.
        Namespace,
        Object, ///< Any other: the one instance of a class.
        Member, ///< Selected from `receiver` at run time.
        Global, ///< Imported from a package, or not defined by the program.
        Alias,
    };

    Kind kind = Kind::Val;
    std::string name;
    std::string key;    ///< Of a Namespace: the variable with its body, until that has run. May be empty.
    ast::TypeName type; ///< As declared or evident, if at all. Of a Def, its result.
    std::vector<int> path;
    std::string dotted; ///< Of an imported Global.
    Symbol *receiver = nullptr;
    Symbol *owner = nullptr;     ///< The Namespace whose body must run before this is used.
    Symbol *companion = nullptr; ///< Of an object: the class of the same name.
    Symbol *ownClass = nullptr;  ///< Of an Object.
    Scope *members = nullptr;
    const ast::ClassDefinition *definition = nullptr;
    std::vector<const ast::FunctionDefinition *> overloads;

    bool isOpen = false;    ///< Its body is being compiled.
    bool isComplete = true; ///< Its definition has been compiled.
    bool isCyclic = false;  ///< It was used before that, so its value may come to hold itself.
};

/// `import source._`, where only the run can tell what the source holds. Each name that might come from it
/// gets a global.
struct Wildcard {
    struct Wanted {
        Value name;
        int slot = 0;
        int doubtSlot = 0; ///< Set to an Unavailable where the real source may have the name.
    };

    std::string dotted; ///< Empty if the source is a value.
    int number = 0;
    std::map<std::string, Wanted> wanted;
    std::set<std::string> hidden;
};

struct Scope {
    Symbol *findTerm(std::string_view name) const { return find(&Scope::terms, name); }
    Symbol *findType(std::string_view name) const { return find(&Scope::types, name); }

    using Table = std::map<std::string, Symbol *, std::less<>>;
    Scope *outer = nullptr;
    Table terms;
    Table types;
    std::vector<Symbol *> implicits;
    std::vector<std::shared_ptr<Wildcard>> wildcards;

private:
    Symbol *find(Table Scope::*table, std::string_view name) const {
        for (const Scope *scope = this; scope; scope = scope->outer) {
            if (const auto found = (scope->*table).find(name); found != (scope->*table).end()) {
                return found->second;
            }
        }
        return nullptr;
    }
};

inline Symbol *entryOf(const Scope::Table &table, std::string_view name) {
    const auto found = table.find(name);
    return found == table.end() ? nullptr : found->second;
}

} // namespace stagelight::scalac
