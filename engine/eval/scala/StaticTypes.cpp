// The little that is known of types before the program runs. It only decides where a number is widened.

#include "engine/eval/scala/Compilation.h"
#include "engine/eval/scala/Conversions.h"
#include "engine/syntax/Overloaded.h"

namespace stagelight::scalac {
namespace {

int rankOf(const ast::TypeName &type) {
    return numericRank(numericKind(type.simpleName()).value_or(Kind::Unit));
}

bool isMapType(std::string_view name) {
    return name.ends_with("Map");
}

/// Whether `Name(a, b)` makes a collection of its arguments.
bool holdsItsArguments(std::string_view name) {
    return isOneOf(name, {"Array", "List", "Seq", "IndexedSeq", "Vector", "Iterator", "Iterable", "Some",
                          "Option", "Queue", "Stack"}) ||
           name.ends_with("Buffer") || name.ends_with("Set") || isMapType(name);
}

/// The type of a collection's items: a pair for a map.
ast::TypeName itemType(const ast::TypeName &collection) {
    if (collection.arguments.empty() || !holdsItsArguments(collection.simpleName())) {
        return {};
    }
    return isMapType(collection.name) ? ast::TypeName{"Tuple2", collection.arguments}
                                      : collection.arguments.front();
}

/// In `Array.fill[Int]` and `mutable.Map[K, V]`, the collection that is made.
std::string_view madeCollection(const CallChain &chain) {
    const auto *attribute = chain.head->as<ast::Attribute>();
    const bool isFactory = attribute && isOneOf(attribute->name, {"empty", "fill", "ofDim", "apply"});
    const std::string_view name = isFactory ? CallChain(*attribute->object).name() : chain.name();
    return holdsItsArguments(name) ? name : std::string_view();
}

} // namespace

Symbol *Compilation::resolveType(const std::string &dotted, const Scope &from) {
    const std::size_t last = dotted.rfind('.');
    if (last == std::string::npos) {
        return from.findType(dotted);
    }
    std::size_t dot = dotted.find('.');
    const Symbol *object = from.findTerm(dotted.substr(0, dot));
    while (object && object->members && dot != last) {
        const std::size_t begin = dot + 1;
        dot = dotted.find('.', begin);
        object = entryOf(object->members->terms, dotted.substr(begin, dot - begin));
    }
    return object && object->members ? entryOf(object->members->types, dotted.substr(last + 1)) : nullptr;
}

ast::TypeName Compilation::expand(const ast::TypeName &type, int depth) {
    constexpr int deepest = 8; // Aliases may refer to themselves.
    if (type.name.empty() || depth > deepest) {
        return {type.name};
    }
    const Symbol *symbol = resolveType(type.name, *scope);
    if (symbol && symbol->kind == Symbol::Kind::Alias) {
        return expand(symbol->type, depth + 1);
    }
    ast::TypeName expanded{symbol && symbol->kind == Symbol::Kind::Global ? symbol->dotted : type.name};
    for (const ast::TypeName &argument : type.arguments) {
        expanded.arguments.push_back(expand(argument, depth + 1));
    }
    return expanded;
}

ast::TypeName Compilation::evidentType(const ast::Expression &expression) {
    using Type = ast::TypeName;
    return std::visit(
        Overloaded{
            [](const ast::IntLiteral &number) { return Type{number.isLong ? "Long" : "Int"}; },
            [](const ast::FloatLiteral &number) { return Type{number.isSingle ? "Float" : "Double"}; },
            [](const ast::StringLiteral &) { return Type{"String"}; },
            [&](const ast::Unary &unary) { return evidentType(*unary.operand); },
            [&](const ast::Ascription &typed) { return expand(typed.type); },
            [&](const ast::Block &) {
                const ast::Expression &inner = withoutBraces(expression);
                return &inner == &expression ? Type{} : evidentType(inner);
            },
            [&](const ast::Binary &binary) {
                const Type left = evidentType(*binary.left);
                const Type right = evidentType(*binary.right);
                const Type &wider = rankOf(left) < rankOf(right) ? right : left;
                const bool bothKnown = rankOf(left) > 0 && rankOf(right) > 0;
                // Whatever is divided by a Double gives one, but a string can be added to it.
                const bool isDouble = wider.name == "Double" && binary.op != ast::BinaryOperator::Add;
                return (bothKnown && rankOf(wider) > 1) || isDouble ? wider : Type{};
            },
            [&](const auto &) { return evidentResult(CallChain(expression)); },
        },
        expression.node);
}

ast::TypeName Compilation::evidentResult(const CallChain &chain) {
    const std::string name(chain.name());
    const auto *attribute = chain.head->as<ast::Attribute>();
    if (const auto *creation = chain.head->as<ast::New>()) {
        return expand(creation->type);
    }
    if (const std::string_view made = madeCollection(chain); !made.empty()) {
        const bool isNested =
            isOneOf(name, {"ofDim", "fill"}) && !chain.calls.empty() && chain.calls[0]->arguments.size() > 1;
        const std::span<const ast::TypeName> items =
            isNested ? std::span<const ast::TypeName>() : chain.typeArguments();
        return expand({std::string(made), {items.begin(), items.end()}});
    }
    if (!attribute) {
        const Symbol *symbol = scope->findTerm(name);
        const bool isPlain = symbol && (chain.calls.empty() || symbol->kind == Symbol::Kind::Def);
        return isPlain ? symbol->type : ast::TypeName{};
    }
    if (name.starts_with("to") && numericKind(name.substr(2))) {
        return {name.substr(2)};
    }
    if (isOneOf(name, {"sqrt", "pow", "log", "log10", "exp", "floor", "ceil", "NaN", "PositiveInfinity",
                       "NegativeInfinity"})) {
        return {"Double"};
    }
    if (isOneOf(name, {"MaxValue", "MinValue"})) {
        return {std::string(CallChain(*attribute->object).name())};
    }
    return name == "withDefaultValue" ? evidentType(*attribute->object) : ast::TypeName{};
}

ast::TypeName Compilation::commonNumber(std::span<const ast::Expression *const> branches) {
    ast::TypeName widest;
    for (const ast::Expression *branch : branches) {
        const auto *choice = withoutBraces(*branch).as<ast::Conditional>();
        ast::TypeName type = choice && choice->whenFalse
                                 ? commonNumber(std::array<const ast::Expression *, 2>{
                                       choice->whenTrue.get(), choice->whenFalse.get()})
                                 : evidentType(*branch);
        if (!type.name.empty() && rankOf(type) == 0) {
            return {};
        }
        widest = rankOf(type) > rankOf(widest) ? std::move(type) : std::move(widest);
    }
    return widest;
}

ast::TypeName Compilation::expectedArgument(const CallChain &chain, const Symbol *callee,
                                            const ast::TypeName &receiver, std::size_t list,
                                            std::size_t position) {
    const std::string_view name = chain.name();
    const std::vector<ast::Parameter> *parameters =
        !callee                               ? nullptr
        : callee->overloads.size() == 1       ? &callee->overloads[0]->parameters
        : callee->kind == Symbol::Kind::Class ? &callee->definition->parameters
                                              : nullptr;
    if (parameters) {
        const auto first = std::ranges::find(*parameters, static_cast<int>(list), &ast::Parameter::list);
        const bool isKnown =
            std::cmp_less(position, parameters->end() - first) && !first[position].type.arguments.empty();
        return isKnown ? expand(first[position].type) : ast::TypeName{};
    }
    if (!madeCollection(chain).empty() && !chain.head->as<ast::New>()) {
        const bool isItem = name == "fill" ? list == 1 && chain.calls[0]->arguments.size() == 1
                                           : list == 0 && name != "ofDim";
        return isItem ? itemType(receiver) : ast::TypeName{};
    }
    if (isOneOf(name, {"+=", ":+", "+:", "::", "append", "add", "enqueue", "push", ":+=", "::="})) {
        return itemType(receiver);
    }
    const bool isContent = position == (name == "withDefaultValue" ? 0 : 1) &&
                           isOneOf(name, {"withDefaultValue", "update", "updated", "put", "getOrElseUpdate"});
    return isContent && !itemType(receiver).name.empty() ? receiver.arguments.back() : ast::TypeName{};
}

ExprPtr Compilation::compileTypeArguments(std::span<const ast::TypeName> types, Span span) {
    node::Exprs arguments;
    for (const ast::TypeName &written : types) {
        const ast::TypeName type = expand(written);
        Symbol *own = resolveType(type.name, *scope);
        if (own && own->kind == Symbol::Kind::Class) {
            arguments.push_back(node::expression([type, loaded = load(*own, span)](Frame &frame) -> Value {
                return make<TypeArgument>(type, loaded->evaluate(frame));
            }));
        } else {
            arguments.push_back(node::constant(module.share(make<TypeArgument>(type, Value()))));
        }
    }
    return arguments.empty() ? nullptr : node::tuple(std::move(arguments));
}

} // namespace stagelight::scalac
