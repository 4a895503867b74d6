// Classes, traits and objects.

#include "engine/eval/Attributes.h"
#include "engine/eval/scala/Compilation.h"
#include "engine/eval/scala/Exactly.h"
#include "engine/eval/scala/Invocation.h"
#include "engine/eval/scala/ScalaClass.h"

#include <cctype>

namespace stagelight::scalac {
namespace {

void checkExtensible(const Value &parent, std::string_view name) {
    if (!exactly<ScalaClass>(parent) &&
        (!parent.is(Kind::Type) ||
         (parent.as<Type>().constructor.isBound() && !parent.as<Type>().find(Value::string("<init>"))))) {
        unsupported("a class that extends " + std::string(name));
    }
}

} // namespace

const ast::TypeName &typeOfBase(const ast::Expression &base) {
    return CallChain(base).head->as<ast::New>()->type;
}

std::vector<std::string> namesDefinedBy(const ast::Statement &statement) {
    if (const auto *def = statement.as<ast::FunctionDefinition>(); def && def->name != "this") {
        return {def->name};
    }
    std::vector<std::string> names;
    if (const auto *value = statement.as<ast::Assignment>();
        value && value->declaration != ast::Declaration::None) {
        for (const ast::ExpressionPtr &target : value->targets) {
            const auto *plain = target->as<ast::Name>();
            std::ranges::move(plain ? std::vector{plain->name} : bindersOf(*target),
                              std::back_inserter(names));
        }
    }
    return names;
}

void Compilation::compileClass(const ast::Statement &statement, Hoisted &hoisted) {
    Symbol &symbol = *declared.at(&statement);
    // In a script it may replace an earlier definition.
    const Symbol *earlier = entryOf(scope->terms, symbol.name);
    if (symbol.kind == Symbol::Kind::Class) {
        scope->types[symbol.name] = &symbol;
    }
    if (symbol.kind != Symbol::Kind::Class || (earlier && earlier->kind == Symbol::Kind::Class)) {
        scope->terms[symbol.name] = &symbol;
    }
    symbol.members->outer = scope;
    const Entered members(*this, *symbol.members);
    const Entered inside(*this);
    const std::vector<OpenDef> outerDefs = std::exchange(defs, {});
    if (symbol.kind == Symbol::Kind::Namespace) {
        compileNamespace(symbol, hoisted);
    } else {
        hoistClass(*symbol.ownClass, symbol.kind == Symbol::Kind::Object ? &symbol : nullptr,
                   statement.header, hoisted);
    }
    defs = outerDefs;
    symbol.isComplete = symbol.ownClass->isComplete = true;
}

void Compilation::compileNamespace(Symbol &space, Hoisted &hoisted) {
    space.isOpen = true;
    scope->terms["this"] = &space;
    scope->terms["getClass"] = &memberSymbol(space, "getClass");
    // Its definitions belong to the function around it, and everything else to the function that starts it.
    const auto isHoisted = [](const ast::Statement &statement) {
        const auto *value = statement.as<ast::Assignment>();
        return value ? value->declaration == ast::Declaration::LazyVal
                     : statement.as<ast::FunctionDefinition>() || statement.as<ast::ClassDefinition>();
    };
    const auto compileBody = [&] {
        node::Stmts steps;
        for (const ast::Statement &statement : space.definition->body) {
            if (StmtPtr step = isHoisted(statement) ? nullptr : compileStatement(statement, {}, hoisted)) {
                step->traced = statement.header;
                steps.push_back(std::move(step));
            }
        }
        steps.push_back(keepUnit());
        return node::valueOf(node::block(std::move(steps)));
    };
    Scope *imports = nullptr;
    ExprPtr body = compileFunction({.name = space.name}, [&] {
        imports = scope;
        return compileBody();
    });
    if (!space.key.empty()) {
        hoisted.functions.push_back(node::assign(node::store(scopes.resolve(space.key)), std::move(body)));
    }
    const Entered withImports(*this, *imports);
    for (const ast::Statement &statement : space.definition->body) {
        if (isHoisted(statement)) {
            compileStatement(statement, {}, hoisted);
        }
    }
    space.isOpen = false;
}

int Compilation::exposeMembers(const Symbol &type, Symbol &receiver, int level) {
    constexpr int deepest = 20;
    const auto expose = [&](const std::string &name) -> Symbol & {
        return *(scope->terms[name] = &memberSymbol(receiver, name));
    };
    int depth = 0;
    for (const ast::Argument &base : type.definition->bases) {
        const ast::TypeName &written = typeOfBase(*base.value);
        const Symbol *parent = resolveType(written.name, *type.members->outer);
        if (parent && parent->kind == Symbol::Kind::Class) {
            if (level > deepest || mistake) {
                reject(base.span, "illegal cyclic reference: " + type.name + " inherits from itself");
                return depth;
            }
            depth = std::max(depth, exposeMembers(*parent, receiver, level + 1) + 1);
        } else if (const Type *library = scala.baseType(written.simpleName())) {
            std::ranges::for_each(memberNames(*library), expose);
        }
    }
    for (const auto &[name, inner] : type.members->types) {
        scope->types[name] = inner;
    }
    for (const auto &[name, inner] : type.members->terms) {
        scope->terms[name] = inner;
    }
    if (type.definition->isCase) {
        expose("copy");
    }
    for (const ast::Parameter &parameter : type.definition->parameters) {
        Symbol &member = expose(parameter.name);
        member.type = expand(parameter.type);
        if (parameter.isImplicit) {
            scope->implicits.push_back(&member);
        }
    }
    for (const ast::Statement &statement : type.definition->body) {
        const auto *value = statement.as<ast::Assignment>();
        for (const std::string &name : namesDefinedBy(statement)) {
            Symbol &member = expose(name);
            if (value && value->isImplicit) {
                member.type = implicitType(*value);
                scope->implicits.push_back(&member);
            }
        }
    }
    return depth;
}

Value Compilation::describeClass(const ast::ClassDefinition &definition) {
    Ref<ClassShape> shape = make<ClassShape>();
    shape->name = definition.name;
    shape->isCase = definition.isCase;
    shape->isObject = definition.kind == ast::ClassDefinition::Kind::Object;
    for (const ast::Parameter &parameter : definition.parameters) {
        const bool isCaseField = definition.isCase && parameter.list == 0;
        if (isCaseField) {
            shape->fields.push_back({text(parameter.name), expand(parameter.type)});
        }
        if (parameter.declaration == ast::Declaration::Var) {
            shape->variables.push_back(text(parameter.name));
        }
        shape->hasState |= !isCaseField || parameter.declaration == ast::Declaration::Var;
    }
    for (const ast::Statement &statement : definition.body) {
        const auto *value = statement.as<ast::Assignment>();
        for (const std::string &name : namesDefinedBy(statement)) {
            shape->hasState |= value ? value->value != nullptr : isOneOf(name, {"equals", "hashCode"});
            if (value && value->declaration == ast::Declaration::Var) {
                shape->variables.push_back(text(name));
            }
        }
    }
    return module.share(std::move(shape));
}

ExprPtr Compilation::loadType(const ast::TypeName &written, Span span) {
    const Symbol *alias = resolveType(written.name, *scope);
    const std::string name =
        alias && alias->kind == Symbol::Kind::Alias ? expand(written).name : written.name;
    if (Symbol *symbol = resolveType(name, *scope)) {
        return symbol->kind == Symbol::Kind::Alias ? node::lacking("a type alias that refers to itself", span)
                                                   : load(*symbol, span);
    }
    const std::size_t dot = name.find('.');
    Symbol *path =
        dot == std::string::npos ? &newSymbol(Symbol::Kind::Global, name) : &resolve(name.substr(0, dot));
    for (std::size_t begin = dot; begin != std::string::npos;) {
        const std::size_t end = name.find('.', ++begin);
        path = resolveMember(*path, name.substr(begin, end - begin));
        begin = end;
    }
    return load(*path, span);
}

ExprPtr Compilation::loadParent(const ast::Expression &base) {
    const ast::TypeName &type = typeOfBase(base);
    const Symbol *own = resolveType(type.name, *scope);
    const Type *library =
        own && own->kind == Symbol::Kind::Class ? nullptr : scala.baseType(expand(type).simpleName());
    if (library) {
        return node::constant(Value(*library));
    }
    return node::expression(
        [parent = loadType(type, base.span), name = type.name, span = base.span](Frame &frame) {
            Value value = parent->evaluate(frame);
            frame.runtime.at = span;
            checkExtensible(value, name);
            return value;
        });
}

void Compilation::hoistClass(Symbol &type, Symbol *object, Span span, Hoisted &hoisted) {
    const ast::ClassDefinition &definition = *type.definition;
    node::Exprs parents;
    if (definition.isCase) {
        parents.push_back(node::constant(Value(*scala.baseType("Product"))));
    }
    for (const ast::Argument &base : definition.bases) {
        parents.push_back(loadParent(*base.value));
    }
    Symbol &self = *(scope->terms["this"] = &newSymbol(Symbol::Kind::Val, "this"));
    self.receiver = object;
    for (const char *name : {"toString", "hashCode", "getClass"}) {
        scope->terms[name] = &memberSymbol(self, name);
    }
    const int depth = exposeMembers(type, self);
    classes.emplace_back(&type, &self);
    Scope *imports = nullptr;
    node::Exprs constructors;
    constructors.push_back(compileConstructor(definition, self, imports));
    const Entered withImports(*this, *imports);
    std::vector<std::pair<Value, ExprPtr>> methods;
    for (const ast::Statement &statement : definition.body) {
        const auto *def = statement.as<ast::FunctionDefinition>();
        const auto *value = statement.as<ast::Assignment>();
        if (statement.as<ast::ClassDefinition>()) {
            compileClass(statement, hoisted);
        } else if (def && def->name == "this") {
            constructors.push_back(compileOtherConstructor(*def, type, self));
        } else if (def && !def->isAbstract) {
            module.ownMethods.insert(def->name);
            if (def->name.size() <= 2 && std::ispunct(static_cast<unsigned char>(def->name.front()))) {
                module.ownMethods.insert("<operator>");
            }
            methods.emplace_back(text(def->name), compileDef(*def, nullptr, &self));
        } else if (value && value->value && value->declaration == ast::Declaration::LazyVal) {
            const std::string name(CallChain(*value->targets.front()).name());
            module.ownMethods.insert(name);
            methods.emplace_back(text(name), compileLazyMember(*value, name, self));
        }
    }
    classes.pop_back();
    hoisted.classes.emplace_back(
        depth, node::statement([shape = describeClass(definition), parents = node::tuple(std::move(parents)),
                                constructors = std::move(constructors), methods = std::move(methods), span,
                                typePlace = node::store(scopes.resolve(type.key)),
                                objectPlace = object ? node::store(scopes.resolve(object->key))
                                                     : nullptr](Frame &frame) {
            const auto add = [&](Value &member, const Expr &def) {
                member = member.isBound() ? withOverload(member, def.evaluate(frame)) : def.evaluate(frame);
            };
            frame.runtime.at = span;
            const Ref<ScalaClass> made =
                ScalaClass::create(shape.as<ClassShape>(), itemsOf(parents->evaluate(frame)));
            for (const ExprPtr &constructor : constructors) {
                add(made->constructor, *constructor);
            }
            for (const auto &[name, def] : methods) {
                add(made->members[name], *def);
            }
            typePlace->assign(frame, made);
            if (objectPlace) {
                objectPlace->assign(frame, made->allocate());
            }
            return Flow::Next;
        }));
}

} // namespace stagelight::scalac
