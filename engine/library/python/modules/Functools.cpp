#include "engine/library/python/Classes.h"
#include "engine/library/python/Holder.h"
#include "engine/library/python/Operators.h"
#include "engine/library/python/modules/Modules.h"

namespace stagelight::py {
namespace {

const Value &soleArgument(Arguments arguments) {
    if (arguments.positional.size() != 1 || !arguments.keywords.empty()) {
        fail("TypeError", fmt::format("expected 1 argument, got {}",
                                      arguments.positional.size() + arguments.keywords.size()));
    }
    return arguments.positional.front();
}

Value reduceItems(Call &call) {
    Value total = call.valueOr(2, {});
    forEach(call[1], [&](Value item) {
        total = total.isBound() ? callWith(call[0], std::move(total), std::move(item)) : item;
    });
    if (!total.isBound()) {
        fail("TypeError", "reduce() of empty iterable with no initial value",
             "Pass a starting value as the third argument.");
    }
    return total;
}

/// Holds the function, a tuple of arguments and a dict of keywords.
Value callPartial(std::span<const Value> held, Arguments arguments) {
    std::vector<Value> positional = collect(held[1]);
    positional.insert(positional.end(), arguments.positional.begin(), arguments.positional.end());
    std::vector<Keyword> keywords(arguments.keywords.begin(), arguments.keywords.end());
    for (const KeyTable::Entry &entry : held[2].as<Dict>().table()) {
        if (std::ranges::none_of(arguments.keywords,
                                 [&](const Keyword &given) { return equals(given.name, entry.key); })) {
            keywords.push_back({entry.key, entry.value});
        }
    }
    return callValue(held[0], {positional, keywords});
}

Value copyIdentity(const Value &from, const Value &to) {
    for (const std::string_view name : {"__name__", "__doc__"}) {
        if (const Value found = from.isObject() ? from.object().attribute(Value::string(name)) : Value();
            found.isBound()) {
            assignAttribute(to, Value::string(name), found);
        }
    }
    return to;
}

/// Holds the function, a dict of results from least to most recently used, and the most it may keep.
Value callCached(std::span<const Value> held, Arguments arguments) {
    std::vector<Value> parts(arguments.positional.begin(), arguments.positional.end());
    for (const Keyword &keyword : arguments.keywords) {
        parts.push_back(makeTuple(ellipsis(), keyword.name, keyword.value));
    }
    const Value key = Tuple::of(parts);
    KeyTable &results = held[1].as<Dict>().table();
    Value result = results.erase(key);
    if (!result.isBound()) {
        result = callValue(held[0], arguments);
    }
    results[key] = result;
    if (held[2].isInteger() && std::cmp_greater(results.size(), held[2].asInteger())) {
        results.erase(Value((*results.begin()).key));
    }
    return result;
}

Value cached(const Value &function, const Value &most) {
    return copyIdentity(function, makeClosure(callCached, {function, make<Dict>(), most}, true));
}

Value leastRecentlyUsedCache(Call &call) {
    if (flagOr(call, 1, false)) {
        refuseArguments(call, {1});
    }
    const Value usual = Value::integer(128);
    if (call.has(0) && isCallable(call[0])) {
        return cached(call[0], usual);
    }
    return makeClosure([](std::span<const Value> held,
                          Arguments arguments) { return cached(soleArgument(arguments), held[0]); },
                       {call.valueOr(0, usual)});
}

const Type &comparedType();

/// Holds a comparing function and a value.
class Compared final : public Holder<Compared, 2> {
public:
    const Type *type() const override { return &comparedType(); }
};

std::optional<std::partial_ordering> orderByFunction(const Value &left, const Value &right) {
    const Compared *other = exactly<Compared>(right, comparedType());
    if (!other) {
        return std::nullopt;
    }
    const Value answer = callWith(other->held[0], left.as<Compared>().held[1], other->held[1]);
    return int{less(Value::integer(0), answer)} <=> int{less(answer, Value::integer(0))};
}

const Type &comparedType() {
    static const Type &type = withOrder<orderByFunction>(builtinType({.name = "functools.KeyWrapper"}));
    return type;
}

/// Holds the name of the one ordering method that a class has, and the operator to answer.
Value derivedOrder(std::span<const Value> held, Arguments arguments) {
    const Value &self =
        soleArgument({.positional = arguments.positional.first(arguments.positional.size() == 2 ? 1 : 0)});
    const Value &other = arguments.positional.back();
    Value answer = invoke(held[0].asString(), {self, other});
    if (answer.isIdentical(notImplemented())) {
        return answer;
    }
    const bool isLess = truth(answer) == held[0].asString().starts_with("__l");
    return orderAnswer(static_cast<ComparisonOperator>(held[1].asInteger()),
                       equals(self, other) ? std::partial_ordering::equivalent
                       : isLess            ? std::partial_ordering::less
                                           : std::partial_ordering::greater);
}

Value totalOrdering(Call &call) {
    const auto &type = call.object<Class>(0, "a class");
    const std::vector<std::string_view> names = wordsOf("__lt__ __le__ __gt__ __ge__");
    const auto isDefined = [&](std::string_view name) { return type.find(Value::string(name)) != nullptr; };
    const auto root = std::ranges::find_if(names, isDefined);
    if (root == names.end()) {
        fail("ValueError", "must define at least one ordering operation: < > <= >=");
    }
    for (std::int64_t op = static_cast<int>(ComparisonOperator::Less); const std::string_view name : names) {
        if (const Value asked = Value::integer(op++); !isDefined(name)) {
            assignAttribute(call[0], Value::string(name),
                            makeClosure(derivedOrder, {Value::string(*root), asked}, true));
        }
    }
    return call[0];
}

} // namespace

void defineFunctools(StandardModule &module) {
    module.addFunctions({
        {"reduce", "function, iterable, initial?", "Combines the items two at a time into one value.",
         "reduce(add, numbers)", reduceItems},
        {"partial", "_function, *arguments, **keywords", "A function with some arguments filled in.", "",
         [](Call &call) {
             const Value keywords = callValue(Value(dictType()), {.keywords = call.keywords});
             return makeClosure(callPartial, {call.function(0), Tuple::of(call.rest), keywords});
         }},
        {"lru_cache", "maxsize?, typed?", "Makes a function remember its recent results.", "",
         leastRecentlyUsedCache},
        {"cache", "function", "Makes a function remember its results.", "",
         [](Call &call) { return cached(call.function(0), Value::none()); }},
        {"wraps", "wrapped", "Gives a wrapper the name of the function that it wraps.", "",
         [](Call &call) {
             return makeClosure(
                 [](std::span<const Value> held, Arguments arguments) {
                     return copyIdentity(held[0], soleArgument(arguments));
                 },
                 {call[0]});
         }},
        {"cmp_to_key", "mycmp", "A key function from one that compares two items.", "",
         [](Call &call) {
             return makeClosure(
                 [](std::span<const Value> held, Arguments arguments) {
                     return Compared::of({held[0], soleArgument(arguments)});
                 },
                 {call.function(0)});
         }},
        {"total_ordering", "cls", "Gives a class with one ordering method the other three.", "",
         totalOrdering},
    });
}

} // namespace stagelight::py
