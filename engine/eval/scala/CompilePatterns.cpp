#include "engine/eval/scala/Compilation.h"
#include "engine/syntax/Walk.h"

namespace stagelight::scalac {
namespace {

/// The name, if the pattern is one that binds or the wildcard.
const std::string *variableOf(const ast::Expression &pattern) {
    const auto *name = pattern.as<ast::Name>();
    return name && !name->isQuoted && !isCapitalized(name->name) ? &name->name : nullptr;
}

/// For `_*` and `name @ _*`.
bool takesRest(const ast::Expression &pattern) {
    const auto *named = pattern.as<ast::NamedValue>();
    return (named ? *named->value : pattern).as<ast::Starred>() != nullptr;
}

node::PatternPtr both(node::PatternPtr first, node::PatternPtr second) {
    return node::pattern(
        [first = std::move(first), second = std::move(second)](Frame &frame, const Value &value) {
            return first->matches(frame, value) && second->matches(frame, value);
        });
}

node::PatternPtr binding(TargetPtr target) {
    return node::pattern([target = std::move(target)](Frame &frame, const Value &value) {
        target->assign(frame, value);
        return true;
    });
}

} // namespace

std::vector<std::string> bindersOf(const ast::Expression &pattern) {
    std::vector<std::string> names;
    if (const std::string *name = variableOf(pattern); name && *name != "_") {
        names.push_back(*name);
    } else if (const auto *named = pattern.as<ast::NamedValue>()) {
        names.push_back(named->name);
    }
    const auto *call = pattern.as<ast::Call>();
    forEachChild(pattern, [&](const ast::Expression &part) {
        if (!pattern.as<ast::Attribute>() && (!call || &part != call->callee.get())) {
            std::ranges::move(bindersOf(part), std::back_inserter(names));
        }
    });
    return names;
}

bool onlyNamesParts(const ast::Expression &pattern) {
    const auto *tuple = pattern.as<ast::Collection>();
    return tuple ? std::ranges::all_of(tuple->items,
                                       [](const ast::ExpressionPtr &item) { return onlyNamesParts(*item); })
                 : variableOf(pattern) != nullptr;
}

void Compilation::defineParts(const ast::Expression &pattern, const Symbol &whole, std::vector<int> path) {
    if (const std::string *name = variableOf(pattern)) {
        Symbol &part = *(scope->terms[*name] = &newSymbol(Symbol::Kind::Part, *name));
        part.key = whole.key;
        part.path = std::move(path);
        return;
    }
    path.push_back(0);
    for (const ast::ExpressionPtr &item : pattern.as<ast::Collection>()->items) {
        defineParts(*item, whole, path);
        ++path.back();
    }
}

node::PatternPtr Compilation::compilePattern(const ast::Expression &pattern) {
    return compilePattern(pattern, [this](const std::string &name) {
        const Reference place = reference(define(Symbol::Kind::Val, name));
        scopes.noteStore(place, false);
        return node::store(place);
    });
}

node::PatternPtr Compilation::compilePattern(const ast::Expression &pattern, const Binder &bind) {
    const std::string *variable = variableOf(pattern);
    if (pattern.as<ast::Starred>() || (variable && *variable == "_")) {
        return node::pattern([](Frame &, const Value &) { return true; });
    }
    if (variable) {
        return binding(bind(*variable));
    }
    if (const auto *named = pattern.as<ast::NamedValue>()) {
        node::PatternPtr inner = compilePattern(*named->value, bind);
        return both(std::move(inner), binding(bind(named->name)));
    }
    if (const auto *typed = pattern.as<ast::Ascription>()) {
        return both(compileTypeTest(typed->type, pattern.span), compilePattern(*typed->value, bind));
    }
    if (const auto *choice = pattern.as<ast::Binary>()) {
        return node::pattern(
            [left = compilePattern(*choice->left, bind),
             right = compilePattern(*choice->right, bind)](Frame &frame, const Value &value) {
                return left->matches(frame, value) || right->matches(frame, value);
            });
    }
    if (const auto *tuple = pattern.as<ast::Collection>(); tuple && !tuple->items.empty()) {
        node::PatternList items;
        for (const ast::ExpressionPtr &item : tuple->items) {
            items.items.push_back(compilePattern(*item, bind));
        }
        return node::pattern([items = std::move(items)](Frame &frame, const Value &value) {
            return value.is(Kind::Tuple) && !value.as<Tuple>().shape() &&
                   items.matches(frame, itemsOf(value));
        });
    }
    if (const auto *call = pattern.as<ast::Call>()) {
        return compileExtraction(*call, bind, pattern.span);
    }
    if (pattern.as<ast::Interpolation>()) {
        return node::pattern([stop = node::lacking("an interpolated string as a pattern", pattern.span)](
                                 Frame &frame, const Value &) { return stop->evaluate(frame).isBound(); });
    }
    return node::pattern([wanted = compile(pattern)](Frame &frame, const Value &value) {
        Value scratch;
        return equals(wanted->peek(frame, scratch), value);
    });
}

node::PatternPtr Compilation::compileExtraction(const ast::Call &call, const Binder &bind, Span span) {
    Symbol *symbol = resolve(*call.callee);
    Symbol *unapply = nullptr;
    if (symbol && symbol->kind == Symbol::Kind::Namespace) {
        unapply = entryOf(symbol->members->terms, "unapply");
        unapply = unapply ? unapply : entryOf(symbol->members->terms, "unapplySeq");
    }
    if (symbol && symbol->companion && symbol->companion->definition->isCase && !unapply) {
        symbol = symbol->companion;
    }
    ExprPtr extractor = unapply  ? load(*unapply, span)
                        : symbol ? load(*symbol, call.callee->span)
                                 : compile(*call.callee);
    node::PatternList parts;
    for (const ast::Argument &argument : call.arguments) {
        node::PatternPtr part = compilePattern(*argument.value, bind);
        if (takesRest(*argument.value)) {
            parts.rest = std::move(part);
        } else {
            parts.items.push_back(std::move(part));
        }
    }
    if (!unapply) {
        return node::extraction(std::move(extractor), std::move(parts), span);
    }
    node::PatternPtr applied =
        node::unapplication(std::move(extractor), unapply->name == "unapplySeq", std::move(parts), span);
    const bool isTyped = unapply->overloads.size() == 1 && unapply->overloads[0]->parameters.size() == 1;
    return isTyped
               ? both(compileTypeTest(unapply->overloads[0]->parameters[0].type, span), std::move(applied))
               : std::move(applied);
}

node::PatternPtr Compilation::compileTypeTest(const ast::TypeName &written, Span span) {
    const ast::TypeName type = expand(written);
    if (Symbol *own = resolveType(type.name, *scope); own && own->kind == Symbol::Kind::Class) {
        return node::pattern([wanted = load(*own, span)](Frame &frame, const Value &value) {
            return frame.runtime.language.typeOf(value).isSubtypeOf(wanted->evaluate(frame).as<Type>());
        });
    }
    return node::pattern([&scala = scala, name = std::string(type.simpleName())](
                             Frame &, const Value &value) { return scala.isInstance(value, name); });
}

ExprPtr Compilation::compileIsInstance(ExprPtr value, const ast::TypeName &type, Span span) {
    return node::expression([value = std::move(value), test = compileTypeTest(type, span)](Frame &frame) {
        return Value::boolean(test->matches(frame, value->evaluate(frame)));
    });
}

node::Cases Compilation::compileCases(const std::vector<ast::Case> &cases, const Sink &sink) {
    node::Cases compiled;
    for (const ast::Case &option : cases) {
        const Entered inner(*this);
        compiled.push_back({compilePattern(*option.pattern), option.guard ? compile(*option.guard) : nullptr,
                            compileInto(*option.body, sink)});
    }
    return compiled;
}

StmtPtr Compilation::compileMatch(const ast::Match &match, ExprPtr subject, const Sink &sink, int querySlot,
                                  Span span) {
    std::vector<const ast::Expression *> results;
    for (const ast::Case &option : match.cases) {
        // A name that the case binds hides whatever is known of an outer one.
        if (bindersOf(*option.pattern).empty() || !option.body->as<ast::Name>()) {
            results.push_back(option.body.get());
        }
    }
    return node::match(std::move(subject), compileCases(match.cases, withCommonNumber(sink, results)),
                       querySlot, span);
}

} // namespace stagelight::scalac
