// The names that a block or an object may use before their definitions.

#include "engine/eval/scala/Compilation.h"

namespace stagelight::scalac {
namespace {

bool isOnlyNames(const ast::ClassDefinition &object) {
    return !object.isCase && !object.isImplicit &&
           std::ranges::all_of(object.bases, [](const ast::Argument &base) {
               return isOneOf(CallChain(*base.value).name(), {"App", "Serializable", "AnyRef"});
           });
}

/// Whether running the statement does anything that hoisting has not done.
bool mustRun(const ast::Statement &statement) {
    const auto *value = statement.as<ast::Assignment>();
    const auto *import = statement.as<ast::Import>();
    return value    ? value->declaration != ast::Declaration::LazyVal
           : import ? import->module.find("implicits") != std::string::npos
                    : !statement.as<ast::FunctionDefinition>() && !statement.as<ast::ClassDefinition>() &&
                          !statement.as<ast::TypeAlias>();
}

} // namespace

void Compilation::declare(Statements body, Symbol *owner, Hoisted &hoisted) {
    const bool inClass = owner && owner->kind == Symbol::Kind::Class;
    for (const ast::Statement &statement : body) {
        if (statement.as<ast::ClassDefinition>()) {
            declareClass(statement, hoisted);
        } else if (const auto *alias = statement.as<ast::TypeAlias>()) {
            Symbol &symbol = *(scope->types[alias->name] = &newSymbol(Symbol::Kind::Alias, alias->name));
            symbol.type = alias->type;
        } else if (statement.as<ast::FunctionDefinition>() && !inClass) {
            declareDef(statement, owner, hoisted);
        } else if (statement.as<ast::Assignment>() && !inClass) {
            declareValue(statement, owner, hoisted);
        }
    }
    for (const auto &[name, term] : scope->terms) {
        Symbol *type = entryOf(scope->types, name);
        if (!type || type->kind != Symbol::Kind::Class || !term->members || term == type) {
            continue;
        }
        term->companion = type;
        // Scala looks for implicit values in the companion of their type, wherever that type is used.
        std::ranges::copy(term->members->implicits, std::back_inserter(scope->implicits));
    }
}

Symbol &Compilation::declareHoisted(Symbol::Kind kind, const std::string &name, Hoisted &hoisted) {
    Symbol &symbol = *hoisted.symbols.emplace_back(&newVariable(kind, name));
    symbol.isComplete = false;
    return symbol;
}

void Compilation::declareValue(const ast::Statement &statement, Symbol *owner, Hoisted &hoisted) {
    const auto &definition = *statement.as<ast::Assignment>();
    const bool isLazy = definition.declaration == ast::Declaration::LazyVal;
    const bool isNamed = definition.targets.size() == 1 && definition.targets.front()->as<ast::Name>();
    // A function in a val may call itself, if its type is declared.
    const bool mayRecur = isNamed && definition.type.name.starts_with("Function") &&
                          !scope->terms.contains(CallChain(*definition.targets.front()).name());
    if (definition.declaration == ast::Declaration::None || (isLazy ? !isNamed : !owner && !mayRecur)) {
        return;
    }
    const auto kind = isLazy                                            ? Symbol::Kind::Delayed
                      : definition.declaration == ast::Declaration::Var ? Symbol::Kind::Var
                                                                        : Symbol::Kind::Val;
    for (const ast::ExpressionPtr &target : definition.targets) {
        const auto *plain = target->as<ast::Name>();
        for (const std::string &name : plain ? std::vector{plain->name} : bindersOf(*target)) {
            Symbol &symbol = *(declared[&statement] = &declareHoisted(kind, name, hoisted));
            symbol.owner = owner;
            symbol.type = !plain                  ? ast::TypeName{}
                          : definition.isImplicit ? implicitType(definition)
                                                  : expand(definition.type);
            if (!scope->terms.emplace(name, &symbol).second && owner) {
                reject(target->span, name + " is already defined in this object",
                       "Give it a name of its own, or use a var.");
            }
            if (definition.isImplicit) {
                scope->implicits.push_back(&symbol);
            }
        }
    }
}

void Compilation::declareDef(const ast::Statement &statement, Symbol *owner, Hoisted &hoisted) {
    const auto &definition = *statement.as<ast::FunctionDefinition>();
    const auto hasSameParameters = [&](const ast::FunctionDefinition *other) {
        return std::ranges::equal(other->parameters, definition.parameters, {}, &ast::Parameter::type,
                                  &ast::Parameter::type);
    };
    Symbol *symbol = entryOf(scope->terms, definition.name);
    // With the same parameters it replaces the earlier one, as in the shell.
    if (!symbol || symbol->kind != Symbol::Kind::Def ||
        std::ranges::any_of(symbol->overloads, hasSameParameters)) {
        symbol = &declareHoisted(Symbol::Kind::Def, definition.name, hoisted);
        symbol->owner = owner;
        scope->terms.emplace(definition.name, symbol);
    }
    symbol->type = symbol->overloads.empty() ? expand(definition.resultType) : ast::TypeName{};
    symbol->overloads.push_back(&definition);
    declared[&statement] = symbol;
    if (definition.isImplicit) {
        scope->implicits.push_back(symbol);
    }
}

void Compilation::declareClass(const ast::Statement &statement, Hoisted &hoisted) {
    const auto &definition = *statement.as<ast::ClassDefinition>();
    const bool isObject = definition.kind == ast::ClassDefinition::Kind::Object;
    const bool isNamespace = isObject && isOnlyNames(definition);
    Symbol &type =
        declareHoisted(isNamespace ? Symbol::Kind::Namespace : Symbol::Kind::Class, definition.name, hoisted);
    Symbol &symbol =
        isObject && !isNamespace ? declareHoisted(Symbol::Kind::Object, definition.name, hoisted) : type;
    declared[&statement] = &symbol;
    symbol.ownClass = &type;
    symbol.definition = type.definition = &definition;
    symbol.members = type.members = &newScope();
    if (isNamespace && std::ranges::none_of(definition.body, mustRun)) {
        symbol.key.clear();
    }
    if (!isObject) {
        scope->types.emplace(definition.name, &symbol);
    }
    if (const Symbol *earlier = entryOf(scope->terms, definition.name);
        isObject ? !earlier || earlier->kind == Symbol::Kind::Class
                 : !earlier && (definition.isCase || definition.isImplicit)) {
        scope->terms[definition.name] = &symbol;
    }
    if (definition.isImplicit) {
        scope->implicits.push_back(&symbol);
        if (isObject && !definition.bases.empty()) {
            symbol.type = CallChain(*definition.bases.front().value).head->as<ast::New>()->type;
        }
    }
    const Entered inside(*this, *symbol.members);
    declare(definition.body, &type, hoisted);
}

StmtPtr Compilation::finish(Hoisted hoisted) {
    node::Stmts steps = std::move(hoisted.functions);
    std::ranges::stable_sort(hoisted.classes, {}, &std::pair<int, StmtPtr>::first);
    for (auto &[depth, creation] : hoisted.classes) {
        steps.push_back(std::move(creation));
    }
    for (const Symbol *symbol : hoisted.symbols) {
        const Variable *variable = symbol->isCyclic ? scopes.resolve(symbol->key).variable : nullptr;
        if (variable && variable->isCell) {
            steps.push_back(node::statement([slot = variable->slot](Frame &frame) {
                frame.runtime.adopt(frame.slots[slot]);
                return Flow::Next;
            }));
        }
    }
    return node::block(std::move(steps));
}

} // namespace stagelight::scalac
