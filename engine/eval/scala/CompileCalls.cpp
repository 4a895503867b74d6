// Names, selections and calls, which Scala's syntax does not tell apart.

#include "engine/eval/Spelling.h"
#include "engine/eval/scala/Compilation.h"
#include "engine/eval/scala/Conversions.h"
#include "engine/eval/scala/Invocation.h"
#include "engine/eval/scala/ScalaClass.h"

#include <fmt/core.h>

#include <charconv>

namespace stagelight::scalac {
namespace {

/// N - 1 for `_N`, otherwise negative.
int tupleIndexOf(std::string_view name) {
    int number = 0;
    const char *end = name.data() + name.size();
    return name.size() > 1 && name[0] == '_' && std::from_chars(name.data() + 1, end, number).ptr == end
               ? number - 1
               : -1;
}

bool definesMember(const ast::ClassDefinition &type, std::string_view name) {
    return std::ranges::any_of(type.body, [&](const ast::Statement &statement) {
        const auto *def = statement.as<ast::FunctionDefinition>();
        const auto *value = statement.as<ast::Assignment>();
        return def ? def->name == name : value && CallChain(*value->targets.front()).name() == name;
    });
}

Value constructFrom(const Value &type, const Value & /*unused*/, const Application &application) {
    return construct(type, application);
}

} // namespace

CallChain::CallChain(const ast::Expression &expression) : head(&expression) {
    while (const auto *call = head->as<ast::Call>()) {
        calls.insert(calls.begin(), call);
        head = call->callee.get();
        if (head->span != head->outerSpan) {
            break;
        }
    }
}

std::string_view CallChain::name() const {
    if (const auto *plain = head->as<ast::Name>()) {
        return plain->name;
    }
    if (const auto *attribute = head->as<ast::Attribute>()) {
        return attribute->name;
    }
    return head->as<ast::New>() ? head->as<ast::New>()->type.simpleName() : std::string_view();
}

std::span<const ast::TypeName> CallChain::typeArguments() const {
    if (const auto *plain = head->as<ast::Name>()) {
        return plain->typeArguments;
    }
    if (const auto *attribute = head->as<ast::Attribute>()) {
        return attribute->typeArguments;
    }
    return head->as<ast::New>() ? head->as<ast::New>()->type.arguments : std::span<const ast::TypeName>();
}

Span CallChain::span() const {
    if (!calls.empty()) {
        return ast::callSpan(*calls.front());
    }
    return head->as<ast::Attribute>() ? head->as<ast::Attribute>()->nameSpan : head->span;
}

ExprPtr Compilation::compileUse(const ast::Expression &expression, const ast::TypeName &expected,
                                bool wantsFunction) {
    const CallChain chain(expression);
    if (ExprPtr special = compileSpecialForm(chain, expected)) {
        return special;
    }
    node::Use use{.wantsFunction = wantsFunction, .span = chain.span()};
    const Symbol *callee = chooseCallee(use, chain);
    if (use.perform == node::applyToLists && chain.calls.empty()) {
        return std::move(use.subject);
    }
    addArguments(use, chain, callee, expected);
    addImplicits(use, chain.name());
    // The sum of an empty collection has no items to take its type from.
    const auto *attribute = chain.name() == "sum" ? expression.as<ast::Attribute>() : nullptr;
    const ast::TypeName summed = attribute ? evidentType(*attribute->object) : ast::TypeName{};
    const std::optional<Kind> kind = summed.arguments.size() == 1 && summed.simpleName() != "RDD"
                                         ? numericKind(summed.arguments[0].name)
                                         : std::nullopt;
    return kind ? node::converted(node::use(std::move(use)), *kind, chain.span()) : node::use(std::move(use));
}

ExprPtr Compilation::compileSpecialForm(const CallChain &chain, const ast::TypeName &expected) {
    const auto *attribute = chain.head->as<ast::Attribute>();
    if (!attribute) {
        return nullptr;
    }
    const Span span = attribute->nameSpan;
    const ast::Expression &object = *attribute->object;
    if (chain.calls.size() == 1 && chain.calls[0]->form == ast::Call::Form::Infix) {
        if (attribute->name == "->") {
            return compileTuple(
                std::array<const ast::Expression *, 2>{&object, chain.calls[0]->arguments[0].value.get()},
                expected);
        }
        return compileUpdate(chain);
    }
    if (const int index = tupleIndexOf(attribute->name); index >= 0 && chain.calls.empty()) {
        return tupleItem(compile(object), index, span);
    }
    if (attribute->name == "swap" && chain.calls.empty() && object.as<ast::Name>() &&
        CallChain(object).name().starts_with("_ ")) {
        // So that `_.swap` runs on whole batches, and is seen to swap pairs.
        node::Exprs items;
        items.push_back(tupleItem(compile(object), 1, span));
        items.push_back(tupleItem(compile(object), 0, span));
        return node::tuple(std::move(items));
    }
    if (attribute->name == "isInstanceOf" && attribute->typeArguments.size() == 1) {
        return compileIsInstance(compile(object), attribute->typeArguments[0], span);
    }
    return nullptr;
}

Symbol *Compilation::chooseCallee(node::Use &use, const CallChain &chain) {
    const ast::Expression &head = *chain.head;
    const auto *attribute = head.as<ast::Attribute>();
    if (const auto *creation = head.as<ast::New>()) {
        if (scala.isMutator(chain.name())) {
            noteChanged(nullptr);
        }
        use.perform = constructFrom;
        use.subject = loadType(creation->type, head.span);
        use.lists.resize(chain.calls.empty() ? 1 : 0);
        return resolveType(creation->type.name, *scope);
    }
    if (attribute && attribute->object->as<ast::Name>() && CallChain(*attribute->object).name() == "super") {
        useSuper(use, attribute->name);
        return nullptr;
    }
    if (Symbol *symbol = resolve(head)) {
        const bool isApplied = !chain.calls.empty() && symbol->members && symbol->kind != Symbol::Kind::Class;
        if (isApplied && symbol->companion && symbol->companion->definition->isCase &&
            !definesMember(*symbol->definition, "apply")) {
            symbol = symbol->companion;
        } else if (isApplied) {
            symbol = resolveMember(*symbol, "apply");
        }
        useSymbol(use, *symbol);
        return symbol;
    }
    if (!attribute) {
        use.perform = node::applyToLists;
        use.subject = compile(head);
        return nullptr;
    }
    Symbol *receiver = resolve(*attribute->object);
    if (receiver && receiver->kind == Symbol::Kind::Namespace && !receiver->companion &&
        !scala.anyType().find(Value::string(attribute->name))) {
        std::vector<std::string> known;
        for (const auto &member : receiver->members->terms) {
            known.push_back(member.first);
        }
        reject(attribute->nameSpan,
               fmt::format("value {} is not a member of object {}", attribute->name, receiver->name),
               didYouMean(attribute->name, known));
    }
    useMember(use, compile(*attribute->object), attribute->name, receiver);
    return nullptr;
}

void Compilation::useSymbol(node::Use &use, Symbol &symbol) {
    if (symbol.kind == Symbol::Kind::Member) {
        useMember(use, load(*symbol.receiver, use.span), symbol.name, symbol.receiver);
        return;
    }
    use.perform = symbol.kind == Symbol::Kind::Def      ? invokeMethod
                  : symbol.kind == Symbol::Kind::Global ? node::applyGlobal
                                                        : node::applyToLists;
    use.subject = load(symbol, use.span);
    scopes.function().methodsCalled.insert("apply");
    if (symbol.kind == Symbol::Kind::Global && scala.isMutator(symbol.name)) {
        noteChanged(nullptr);
    }
    const Symbol *type = symbol.kind == Symbol::Kind::Def && symbol.name == "apply" && symbol.owner
                             ? symbol.owner->companion
                             : nullptr;
    if (type && type->definition->isCase) {
        // The companion's own `apply` stands beside the one that every case class has.
        use.subject = node::expression(
            [own = std::move(use.subject), made = load(*symbol.owner->companion, use.span)](Frame &frame) {
                return withOverload(own->evaluate(frame), made->evaluate(frame));
            });
    }
}

void Compilation::useMember(node::Use &use, ExprPtr object, const std::string &name, Symbol *receiver) {
    use.perform = selectMember;
    use.subject = std::move(object);
    use.second = node::constant(text(name));
    scopes.function().methodsCalled.insert(name);
    if (scala.isMutator(name)) {
        noteChanged(receiver);
    }
    for (const Scope *outer = scope; outer; outer = outer->outer) {
        for (Symbol *implicit : outer->implicits) {
            const bool isConversion = implicit->overloads.size() == 1 &&
                                      implicit->overloads[0]->parameters.size() == 1 &&
                                      parametersByName.contains(name);
            if (isConversion ||
                (implicit->kind == Symbol::Kind::Class && definesMember(*implicit->definition, name))) {
                use.extensions.push_back(load(*implicit, use.span));
            }
        }
    }
}

void Compilation::useSuper(node::Use &use, const std::string &name) {
    if (classes.empty()) {
        reject(use.span, "super can be used only in a class");
        useMember(use, node::constant(Value::none()), name);
        return;
    }
    const auto [type, self] = classes.back();
    scopes.function().methodsCalled.insert(name);
    use.perform = invokeMethod;
    use.second = load(*self, use.span);
    use.subject = node::expression(
        [type = load(*type, use.span), self = load(*self, use.span), name = text(name)](Frame &frame) {
            const Value instance = self->evaluate(frame);
            const Value *method =
                type->evaluate(frame).as<ScalaClass>().findAbove(*instance.object().type(), name);
            if (!method) {
                failToCompile(fmt::format("value {} is not a member of the superclass", name.asString()));
            }
            return *method;
        });
}

void Compilation::addArguments(node::Use &use, const CallChain &chain, const Symbol *callee,
                               const ast::TypeName &expected) {
    const std::string_view method = chain.name();
    const auto *attribute = chain.head->as<ast::Attribute>();
    // The type of the collection that is made, or else of the one whose method this is.
    ast::TypeName receiver = chain.calls.empty() ? ast::TypeName{} : evidentResult(chain);
    std::span<const ast::TypeName> types = chain.typeArguments();
    if (receiver.name.empty() && attribute && attribute->object->as<ast::Name>()) {
        receiver = evidentType(*attribute->object);
    } else if (!receiver.name.empty() && types.empty() && !expected.arguments.empty()) {
        receiver.arguments = expected.arguments;
        types = expected.arguments;
    }
    if (!callee || callee->kind == Symbol::Kind::Global || callee->kind == Symbol::Kind::Member) {
        use.types = compileTypeArguments(types, use.span);
    }
    for (std::size_t list = 0; list < chain.calls.size(); ++list) {
        std::vector<node::Argument> &compiled = use.lists.emplace_back();
        for (const ast::Argument &argument : chain.calls[list]->arguments) {
            const std::size_t position = compiled.size();
            const bool isPositional = argument.kind == ast::Argument::Kind::Positional;
            if (isPositional) {
                // Named arguments before it must stand in their own places.
                std::ranges::for_each(compiled, [](node::Argument &earlier) {
                    earlier.kind = ast::Argument::Kind::Positional;
                });
            }
            const ast::TypeName type =
                isPositional ? expectedArgument(chain, callee, receiver, list, position) : ast::TypeName{};
            const bool isDelayed = passesByName(method, argument, list, position);
            use.hasDelayedArguments |= isDelayed;
            compiled.push_back({argument.kind, text(argument.keyword),
                                isDelayed ? delay(*argument.value, type, false)
                                          : compileArgument(*argument.value, method, type)});
        }
    }
}

bool Compilation::passesByName(std::string_view method, const ast::Argument &argument, std::size_t list,
                               std::size_t position) const {
    const ast::Expression &value = *argument.value;
    if (argument.kind == ast::Argument::Kind::Spread || value.as<ast::IntLiteral>() ||
        value.as<ast::FloatLiteral>() || value.as<ast::StringLiteral>() || value.as<ast::BoolLiteral>() ||
        value.as<ast::Lambda>()) {
        return false;
    }
    // Delaying a value that is already there would only keep the function around it off batches.
    if (const auto *name = value.as<ast::Name>()) {
        const Symbol *known = scope->findTerm(name->name);
        if (known ? known->kind == Symbol::Kind::Val || known->kind == Symbol::Kind::Part
                  : isOneOf(name->name, {"None", "Nil"})) {
            return false;
        }
    }
    const auto [begin, end] = parametersByName.equal_range(method);
    return scala.passesByName(method, static_cast<int>(list), position) ||
           std::any_of(begin, end, [&](const auto &entry) {
               const std::vector<ast::Parameter> &all = *entry.second;
               const auto first = argument.keyword.empty()
                                      ? std::ranges::find(all, static_cast<int>(list), &ast::Parameter::list)
                                      : std::ranges::find(all, argument.keyword, &ast::Parameter::name);
               const std::size_t offset = argument.keyword.empty() ? position : 0;
               return std::cmp_less(offset, all.end() - first) && first[offset].isByName;
           });
}

ExprPtr Compilation::compileArgument(const ast::Expression &argument, std::string_view method,
                                     const ast::TypeName &expected) {
    const ast::Expression &value = withoutBraces(argument);
    if (const auto *lambda = value.as<ast::Lambda>()) {
        return compileLambda(*lambda, expected,
                             method.starts_with("collect") || method.starts_with("recover") ||
                                 method == "orElse" || expected.simpleName() == "PartialFunction");
    }
    // println needs no argument, but as an argument itself it is meant as a function.
    if (const CallChain chain(value); chain.calls.empty() && chain.name() == "println") {
        return compileUse(value, {}, true);
    }
    return compileAs(value, expected);
}

ExprPtr Compilation::callMember(ExprPtr object, const std::string &name, ExprPtr argument, Span span) {
    node::Use use{.lists = std::vector<std::vector<node::Argument>>(1), .span = span};
    useMember(use, std::move(object), name);
    use.lists[0].push_back({.value = std::move(argument)});
    return node::use(std::move(use));
}

void Compilation::noteChanged(Symbol *receiver) {
    const bool isVariable =
        receiver && (receiver->kind == Symbol::Kind::Val || receiver->kind == Symbol::Kind::Var);
    scopes.noteReliance(isVariable ? std::optional(reference(*receiver)) : std::nullopt);
}

} // namespace stagelight::scalac
