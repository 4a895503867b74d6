// The natural order of values, and Ordering. The library's orderings are closures that compare two values.

#include "engine/eval/scala/NativeClosure.h"
#include "engine/library/scala/Collections.h"
#include "engine/library/scala/Strings.h"
#include "engine/value/Sorting.h"

#include <fmt/core.h>

#include <cmath>

namespace stagelight::scalalib {
namespace {

using Held = std::span<const Value>;

template <class Number>
int threeWay(Number left, Number right) {
    return left < right ? -1 : left > right ? 1 : 0;
}

/// A total order: -0.0 is below 0.0, and NaN above everything.
int compareReals(double left, double right) {
    if (std::isnan(left) || std::isnan(right)) {
        return threeWay(std::isnan(left), std::isnan(right));
    }
    return left == right ? threeWay(std::signbit(right), std::signbit(left)) : threeWay(left, right);
}

/// Item by item, each by its own ordering as far as there are any.
int compareItems(std::span<const Value> left, std::span<const Value> right, Held orderings) {
    const NestingGuard guard;
    for (std::size_t index = 0; index < std::min(left.size(), right.size()); ++index) {
        if (const int order =
                compareBy(index < orderings.size() ? orderings[index] : Value(), left[index], right[index])) {
            return order;
        }
    }
    return threeWay(left.size(), right.size());
}

bool comparesByItems(const Value &value) {
    return value.is(Kind::List) ||
           (value.is(Kind::Tuple) && (!value.as<Tuple>().shape() || hasScalaItems(value)));
}

/// The method by which a value compares itself, or Unbound.
Value comparingMethod(const Value &value) {
    for (const std::string_view name : {"compare", "compareTo"}) {
        if (hasMember(value, Value::string(name))) {
            return Value::string(name);
        }
    }
    return {};
}

int compareNaturally(const Value &left, const Value &right) {
    if (left.isString() && right.isString()) {
        return compareStrings(left.asString(), right.asString());
    }
    if (left.isNumber() && right.isNumber()) {
        return left.isInteger() && right.isInteger() ? threeWay(left.asInteger(), right.asInteger())
                                                     : compareReals(left.asNumber(), right.asNumber());
    }
    if (comparesByItems(left) && comparesByItems(right) && !isScalaArray(left)) {
        return compareItems(itemsOf(left), itemsOf(right), {});
    }
    if (left.is(Kind::Unit)) {
        return 0;
    }
    if (left.isNone() || right.isNone()) {
        throwJava("NullPointerException", "null cannot be compared", "Filter out the nulls before sorting.");
    }
    const Value own = left.isObject() && !left.isString() ? comparingMethod(left) : Value();
    if (!own.isBound()) {
        const bool differ =
            &scala().typeOf(left) != &scala().typeOf(right) && (!left.isObject() || left.isString());
        failToCompile(
            fmt::format("No implicit Ordering defined for {}", differ ? "Any" : scala().typeOf(left).name()),
            "Sort by something that has an order, such as a number, a string or a tuple of them: "
            "sortBy(_.name).");
    }
    return static_cast<int>(callMember(own, std::array{left, right}).asInteger());
}

Value makeOrdering(NativeClosure::Body compare, std::vector<Value> held) {
    return makeClosure(compare, std::move(held), &orderingType());
}

int compareArguments(const Value &ordering, Arguments pair) {
    return compareBy(ordering, pair.positional[0], pair.positional[1]);
}

Value naturalOrdering() {
    static const Value ordering =
        forever(makeOrdering([](Held, Arguments pair) { return intOf(compareArguments({}, pair)); }, {}));
    return ordering;
}

Value orderingOn(const Value &key, const Value &ordering) {
    return makeOrdering(
        [](Held held, Arguments pair) {
            return intOf(compareBy(held[1], callWith(held[0], pair.positional[0]),
                                   callWith(held[0], pair.positional[1])));
        },
        {key, ordering});
}

Value orderingThen(const Value &first, const Value &second) {
    return makeOrdering(
        [](Held held, Arguments pair) {
            const int order = compareArguments(held[0], pair);
            return intOf(order != 0 ? order : compareArguments(held[1], pair));
        },
        {first, second});
}

Value orderingOfTuples(Call &call) {
    return makeOrdering(
        [](Held held, Arguments pair) {
            const bool areTuples = pair.positional[0].is(Kind::Tuple) && pair.positional[1].is(Kind::Tuple);
            return intOf(areTuples
                             ? compareItems(itemsOf(pair.positional[0]), itemsOf(pair.positional[1]), held)
                             : compareArguments({}, pair));
        },
        {call.rest.begin(), call.rest.end()});
}

/// lt, gteq, `<` and the rest, told apart by name.
Value answerFor(std::string_view name, int order) {
    const bool allowsEqual = name.ends_with("eq") || name.ends_with('=') || name == "equiv";
    return Value::boolean(order == 0  ? allowsEqual
                          : order < 0 ? name[0] == 'l' || name[0] == '<'
                                      : name[0] == 'g' || name[0] == '>');
}

Value askOrdering(Call &call) {
    return answerFor(call.native.spec.name, compareBy(call[0], call[1], call[2]));
}

Value askOrdered(Call &call) {
    return answerFor(call.native.spec.name, compareNaturally(call[0], call[1]));
}

} // namespace

int compareBy(const Value &ordering, const Value &left, const Value &right) {
    if (!ordering.isBound()) {
        return compareNaturally(left, right);
    }
    const Value order = exactly<NativeClosure>(ordering) ? callWith(ordering, left, right)
                                                         : scalaCall(ordering, "compare", left, right);
    return threeWay<std::int64_t>(order.asInteger(), 0);
}

void sortBy(std::vector<Value> &items, std::span<const Value> keys, const Value &ordering) {
    if (!ordering.isBound()) {
        stableSortBy(items, keys, scala(), false);
        return;
    }
    std::vector<Value> sorted;
    sorted.reserve(items.size());
    const auto before = [&](std::uint32_t left, std::uint32_t right) {
        return compareBy(ordering, keys[left], keys[right]) < 0;
    };
    for (const std::uint32_t position : sortedOrder(items.size(), before)) {
        sorted.push_back(std::move(items[position]));
    }
    items = std::move(sorted);
}

Value restrictedOrdering(Value ordering, Value covers, Value otherwise) {
    return makeOrdering(
        [](Held held, Arguments pair) {
            const Value &first = pair.positional[0];
            const bool applies =
                held[1].isBound() ? holdsFor(held[1], first) : first.isObject() && !first.isString();
            return intOf(compareArguments(held[applies ? 0 : 2], pair));
        },
        {std::move(ordering), std::move(covers), std::move(otherwise)});
}

const Type &orderingType() {
    static const Type &type = libraryType(
        "Ordering",
        {
            method("compare", "x, y", [](Call &call) { return callWith(call[0], call[1], call[2]); }),
            method("reverse", "",
                   [](Call &call) {
                       return makeOrdering(
                           [](Held held, Arguments pair) {
                               return intOf(compareBy(held[0], pair.positional[1], pair.positional[0]));
                           },
                           {call[0]});
                   }),
            method("on", "f", [](Call &call) { return orderingOn(functionAt(call, 1), call[0]); }),
            method("orElse", "other", [](Call &call) { return orderingThen(call[0], call[1]); }),
            method("orElseBy", "f; ord?",
                   [](Call &call) {
                       return orderingThen(call[0], orderingOn(functionAt(call, 1), call.valueOr(2, {})));
                   }),
            method("max", "x, y",
                   [](Call &call) { return call[compareBy(call[0], call[1], call[2]) >= 0 ? 1 : 2]; }),
            method("min", "x, y",
                   [](Call &call) { return call[compareBy(call[0], call[1], call[2]) <= 0 ? 1 : 2]; }),
            method("lt", "x, y", askOrdering),
            method("lteq", "x, y", askOrdering),
            method("gt", "x, y", askOrdering),
            method("gteq", "x, y", askOrdering),
            method("equiv", "x, y", askOrdering),
        },
        "tryCompare isReverseOf mkOrderingOps reversed thenComparing");
    return type;
}

const Type &orderedType() {
    static const Type &type = libraryType("Ordered",
                                          {
                                              method("<", "that", askOrdered),
                                              method("<=", "that", askOrdered),
                                              method(">", "that", askOrdered),
                                              method(">=", "that", askOrdered),
                                          },
                                          "compareTo");
    return type;
}

Value orderingCompanion() {
    static const Module &companion = []() -> const Module & {
        Module &made = libraryModule(
            "Ordering",
            {
                method("apply", "ord?", [](Call &call) { return call.valueOr(0, naturalOrdering()); }),
                method("by", "f; ord?",
                       [](Call &call) { return orderingOn(functionAt(call, 0), call.valueOr(1, {})); }),
                method("fromLessThan", "cmp",
                       [](Call &call) {
                           return makeOrdering(
                               [](Held held, Arguments pair) {
                                   const auto isLess = [&](std::size_t first) {
                                       return scala().test(callWith(held[0], pair.positional[first],
                                                                    pair.positional[1 - first]));
                                   };
                                   return intOf(isLess(0) ? -1 : isLess(1) ? 1 : 0);
                               },
                               {functionAt(call, 0)});
                       }),
                method("Tuple2", "*orderings", orderingOfTuples),
                method("Tuple3", "*orderings", orderingOfTuples),
                method("Option", "*orderings", orderingOfTuples),
            });
        for (const std::string_view name :
             {"Int", "Long", "String", "Char", "Boolean", "Short", "Byte", "BigInt", "BigDecimal"}) {
            made.add(name, naturalOrdering());
        }
        Module &reals = libraryModule("Ordering.Double");
        reals.add("TotalOrdering", naturalOrdering());
        reals.add("IeeeOrdering", naturalOrdering());
        reals.addFunctions(
            {method("reverse", "", [](Call &) { return scalaMember(naturalOrdering(), "reverse"); })});
        made.add("Double", Value(reals));
        made.add("Float", Value(reals));
        return made;
    }();
    return Value(companion);
}

Value numericCompanion() {
    using enum ast::BinaryOperator;
    static const Type &type = libraryType(
        "Numeric",
        {
            method("plus", "x, y", [](Call &call) { return arithmetic(Add, call[1], call[2]); }),
            method("minus", "x, y", [](Call &call) { return arithmetic(Subtract, call[1], call[2]); }),
            method("times", "x, y", [](Call &call) { return arithmetic(Multiply, call[1], call[2]); }),
            method("toDouble", "x", [](Call &call) { return scalaMember(call[1], "toDouble"); }),
            method("toInt", "x", [](Call &call) { return scalaMember(call[1], "toInt"); }),
            method("toLong", "x", [](Call &call) { return scalaMember(call[1], "toLong"); }),
        },
        "zero one negate fromInt abs toFloat", {&orderingType()});
    static const Module &companion = libraryModule(
        "Numeric",
        {
            method("apply", "",
                   [](Call &) { return makeClosure(naturalOrdering().as<NativeClosure>().body, {}, &type); }),
        });
    return Value(companion);
}

} // namespace stagelight::scalalib

namespace stagelight {

bool lessBy(const Value &ordering, const Value &left, const Value &right) {
    return scalalib::compareBy(ordering, left, right) < 0;
}

} // namespace stagelight
