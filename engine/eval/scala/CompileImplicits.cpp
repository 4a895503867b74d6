// Implicit values. A call is handed those in scope that might fit, and picks among them when it runs.

#include "engine/eval/scala/Compilation.h"
#include "engine/eval/scala/Conversions.h"

#include <ranges>

namespace stagelight::scalac {
namespace {

/// The type of the implicit value that a library method looks for.
std::string_view implicitTypeFor(std::string_view method, bool hasArguments) {
    if (isOneOf(method,
                {"sorted", "sortBy", "sortByKey", "repartitionAndSortWithinPartitions", "maxBy", "minBy",
                 "top", "takeOrdered", "TreeMap", "TreeSet", "SortedMap", "SortedSet", "PriorityQueue"}) ||
        (!hasArguments && isOneOf(method, {"max", "min"}))) {
        return "Ordering";
    }
    return isOneOf(method, {"fromFile", "fromURL"}) ? "Codec" : "";
}

} // namespace

ast::TypeName Compilation::implicitType(const ast::Assignment &definition) {
    if (!definition.type.name.empty() || !definition.value) {
        return expand(definition.type);
    }
    // `Ordering.by[Film, Int](...).reverse` and `Codec("UTF-8")` say what they are at their start.
    ast::TypeName type;
    for (const ast::Expression *part = definition.value.get(); part;) {
        const auto *block = part->as<ast::Block>();
        const auto *anonymous =
            block && !block->body.empty() ? block->body.front().as<ast::ClassDefinition>() : nullptr;
        const CallChain chain(anonymous && !anonymous->bases.empty() ? *anonymous->bases.front().value
                                                                     : *part);
        const auto *lambda = !chain.calls.empty() && !chain.calls[0]->arguments.empty()
                                 ? chain.calls[0]->arguments[0].value->as<ast::Lambda>()
                                 : nullptr;
        if (!chain.typeArguments().empty()) {
            type.arguments = {chain.typeArguments().front()};
        } else if (lambda && !lambda->parameters.empty() && !lambda->parameters[0].type.name.empty()) {
            type.arguments = {lambda->parameters[0].type};
        } else if (numericKind(chain.name()) || chain.name() == "String") {
            type.arguments = {{std::string(chain.name())}};
        }
        type.name = isOneOf(chain.name(), {"Ordering", "Codec"}) ? chain.name() : type.name;
        part = chain.head->as<ast::Attribute>() ? chain.head->as<ast::Attribute>()->object.get() : nullptr;
    }
    return expand(type);
}

void Compilation::addImplicits(node::Use &use, std::string_view method) {
    std::vector<std::string> wanted{std::string(implicitTypeFor(method, !use.lists.empty()))};
    const auto [begin, end] = parametersByName.equal_range(method);
    for (auto entry = begin; entry != end; ++entry) {
        for (const ast::Parameter &parameter : *entry->second) {
            if (parameter.isImplicit) {
                wanted.emplace_back(expand(parameter.type).simpleName());
            }
        }
    }
    if (wanted.size() == 1 && wanted[0].empty()) {
        return;
    }
    std::vector<Symbol *> orderings;
    for (const Scope *outer = scope; outer; outer = outer->outer) {
        for (Symbol *implicit : outer->implicits | std::views::reverse) {
            const std::string_view type = implicit->type.simpleName();
            // Only the run can tell whether a value of another type is of a subclass.
            const bool mayFit = wanted.size() > 1 || (!type.empty() && type == wanted[0]);
            const bool takesArguments = std::ranges::any_of(
                implicit->overloads, [](const auto *def) { return !def->parameters.empty(); });
            if (!mayFit || takesArguments || implicit->kind == Symbol::Kind::Class) {
                continue;
            }
            if (type == "Ordering") {
                orderings.push_back(implicit);
            } else {
                use.implicits.push_back(loadImplicit(*implicit, use.span));
            }
        }
    }
    if (!orderings.empty()) {
        use.implicits.push_back(loadOrderings(orderings, use.span));
    }
}

ExprPtr Compilation::loadImplicit(Symbol &symbol, Span span) {
    if (symbol.kind == Symbol::Kind::Val || symbol.kind == Symbol::Kind::Var) {
        // One that is defined further down has no value yet, and is passed over.
        return afterStarting(symbol.owner, node::expression([place = reference(symbol)](Frame &frame) {
                                 return node::placeOf(frame, place);
                             }));
    }
    node::Use use{.span = span};
    useSymbol(use, symbol);
    return node::use(std::move(use));
}

ExprPtr Compilation::loadOrderings(std::span<Symbol *const> orderings, Span span) {
    if (orderings.empty()) {
        return node::constant({});
    }
    const std::vector<ast::TypeName> &ordered = orderings.front()->type.arguments;
    ExprPtr covers = node::constant({});
    if (!ordered.empty()) {
        covers = compileCaseFunction(ScalaSignature::Form::Lambda, [&](Symbol &item) {
            return compileIsInstance(load(item, span), ordered[0], span);
        });
    }
    return node::expression([&scala = scala, first = loadImplicit(*orderings.front(), span),
                             covers = std::move(covers),
                             rest = loadOrderings(orderings.subspan(1), span)](Frame &frame) {
        Value ordering = first->evaluate(frame);
        return ordering.isBound() ? scala.restrictOrdering(std::move(ordering), covers->evaluate(frame),
                                                           rest->evaluate(frame))
                                  : rest->evaluate(frame);
    });
}

} // namespace stagelight::scalac
