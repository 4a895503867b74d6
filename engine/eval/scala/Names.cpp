// What names mean, and how their values are read.

#include "engine/eval/scala/Compilation.h"
#include "engine/eval/scala/Invocation.h"
#include "engine/eval/scala/ScalaClass.h"

namespace stagelight::scalac {
namespace {

/// Whether a path that starts with this undefined name starts with a package.
bool isPackageRoot(std::string_view name) {
    return isOneOf(name,
                   {"scala", "java", "javax", "org", "com", "breeze", "collection", "io", "util", "_root_"});
}

/// Whether what follows it in a path is a member of a package, rather than of an object or class.
bool isPackagePath(std::string_view dotted) {
    for (std::size_t dot = dotted.find('.'); dot != std::string_view::npos; dot = dotted.find('.', dot + 1)) {
        if (isCapitalized(dotted.substr(dot + 1))) {
            return false;
        }
    }
    return !dotted.empty() && !dotted.starts_with("scala.math.") && !dotted.starts_with("scala.sys.") &&
           dotted.find(".functions.") == std::string_view::npos;
}

} // namespace

Scope &Compilation::newScope() {
    Scope &inner = allScopes.emplace_back();
    inner.outer = scope;
    return inner;
}

Symbol &Compilation::newSymbol(Symbol::Kind kind, const std::string &name) {
    return symbols.emplace_back(
        Symbol{.kind = kind, .name = name, .key = '#' + std::to_string(symbols.size())});
}

Symbol &Compilation::newVariable(Symbol::Kind kind, const std::string &name, ast::TypeName type) {
    Symbol &symbol = newSymbol(kind, name);
    symbol.type = std::move(type);
    scopes.declare(symbol.key).variable->name = name;
    return symbol;
}

Symbol &Compilation::define(Symbol::Kind kind, const std::string &name, ast::TypeName type) {
    return *(scope->terms[name] = &newVariable(kind, name, std::move(type)));
}

Symbol &Compilation::memberSymbol(Symbol &receiver, const std::string &name) {
    Symbol &member = newSymbol(Symbol::Kind::Member, name);
    member.receiver = &receiver;
    return member;
}

Reference Compilation::reference(Symbol &symbol) {
    symbol.isCyclic |= !symbol.isComplete;
    return scopes.resolve(symbol.key);
}

Symbol &Compilation::resolve(const std::string &name) {
    Symbol *known = scope->findTerm(name);
    return known ? *known : newSymbol(Symbol::Kind::Global, name);
}

Symbol *Compilation::resolve(const ast::Expression &expression) {
    if (const auto *name = expression.as<ast::Name>()) {
        return &resolve(name->name);
    }
    const auto *attribute = expression.as<ast::Attribute>();
    Symbol *object = attribute ? resolve(*attribute->object) : nullptr;
    if (!object || object->kind == Symbol::Kind::Member) {
        return nullptr;
    }
    Symbol *member = resolveMember(*object, attribute->name);
    return member->kind == Symbol::Kind::Member && member->receiver == object ? nullptr : member;
}

Symbol *Compilation::resolveMember(Symbol &object, const std::string &name) {
    if (object.kind == Symbol::Kind::Global) {
        const std::string &path =
            object.dotted.empty() && isPackageRoot(object.name) ? object.name : object.dotted;
        if (isPackagePath(path)) {
            return &importedSymbol(path + '.' + name);
        }
    }
    if (Symbol *member = object.members && object.kind != Symbol::Kind::Class
                             ? entryOf(object.members->terms, name)
                             : nullptr) {
        return member;
    }
    // What the companion of a case class gets without saying so: apply, tupled and the like.
    const bool isSynthetic =
        object.companion && object.companion->definition->isCase && object.kind == Symbol::Kind::Namespace;
    return &memberSymbol(isSynthetic ? *object.companion : object, name);
}

ExprPtr Compilation::loadVariable(Symbol &symbol, Span span) {
    if (!defs.empty() && defs.back().symbol == &symbol && defs.back().code == &scopes.function() &&
        symbol.overloads.size() == 1) {
        return node::expression([](Frame &frame) { return Value(frame.function); });
    }
    const Reference place = reference(symbol);
    if (place.place != Reference::Place::Global) {
        return node::load(place, span);
    }
    // Only the `this` of an enclosing class can be out of reach.
    return symbol.receiver ? load(*symbol.receiver, span)
                           : node::lacking("an inner class that uses the instance around it", span);
}

ExprPtr Compilation::afterStarting(Symbol *space, ExprPtr value) {
    if (!space || space->kind != Symbol::Kind::Namespace || space->isOpen || space->key.empty()) {
        return value;
    }
    return node::expression([body = reference(*space), value = std::move(value)](Frame &frame) {
        if (const Value pending = std::move(node::placeOf(frame, body)); pending.isBound()) {
            callWith(pending);
        }
        return value->evaluate(frame);
    });
}

ExprPtr Compilation::load(Symbol &symbol, Span span) {
    switch (symbol.kind) {
    case Symbol::Kind::Global: return loadGlobal(symbol, span);
    case Symbol::Kind::Member: {
        node::Use use{.span = span};
        useSymbol(use, symbol);
        return node::use(std::move(use));
    }
    case Symbol::Kind::Part: {
        ExprPtr part = loadVariable(symbol, span);
        for (const int index : symbol.path) {
            part = tupleItem(std::move(part), index, span);
        }
        return part;
    }
    case Symbol::Kind::Delayed:
        return afterStarting(symbol.owner,
                             node::expression([delayed = loadVariable(symbol, span)](Frame &frame) {
                                 return force(delayed->evaluate(frame));
                             }));
    case Symbol::Kind::Namespace:
        if (Symbol *apply = entryOf(symbol.members->terms, "apply")) {
            return load(*apply, span);
        }
        if (symbol.companion && symbol.companion->definition->isCase) {
            return load(*symbol.companion, span);
        }
        return node::constant(module.share(make<Module>(symbol.name + '$')));
    case Symbol::Kind::Object:
        return node::expression([object = loadVariable(symbol, span)](Frame &frame) {
            Value value = object->evaluate(frame);
            if (auto &instance = value.as<Instance>(); !std::exchange(instance.isStarted, true)) {
                callWith(instance.type()->constructor, value);
            }
            return value;
        });
    default: return afterStarting(symbol.owner, loadVariable(symbol, span));
    }
}

} // namespace stagelight::scalac
