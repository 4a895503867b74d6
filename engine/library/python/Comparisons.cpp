#include "engine/library/python/Errors.h"
#include "engine/library/python/Integers.h"
#include "engine/library/python/Operators.h"
#include "engine/library/python/Set.h"

#include <algorithm>

namespace stagelight::py {
namespace {

struct ComparisonNames {
    std::string_view symbol;
    std::string_view forward;
    std::string_view reflected;
};

/// In the order of ast::ComparisonOperator.
constexpr auto comparisonNames = std::to_array<ComparisonNames>({
    {"==", "__eq__", "__eq__"},
    {"!=", "__ne__", "__ne__"},
    {"<", "__lt__", "__gt__"},
    {"<=", "__le__", "__ge__"},
    {">", "__gt__", "__lt__"},
    {">=", "__ge__", "__le__"},
});

constexpr bool satisfies(ComparisonOperator op, std::partial_ordering order) {
    using enum ComparisonOperator;
    switch (op) {
    case Equal: return std::is_eq(order);
    case NotEqual: return std::is_neq(order);
    case Less: return std::is_lt(order);
    case LessOrEqual: return std::is_lteq(order);
    case Greater: return std::is_gt(order);
    default: return std::is_gteq(order);
    }
}

/// Unbound if the value's type has no answer.
Value askComparison(std::string_view member, const Value &self, const Value &other) {
    if (!findSpecial(self, member)) {
        const Value equal = member == "__ne__" ? askComparison("__eq__", self, other) : Value();
        return equal.isBound() ? Value::boolean(!truth(equal)) : equal;
    }
    Value answer = callSpecial(member, {self, other});
    return answer.isIdentical(notImplemented()) ? Value() : answer;
}

/// The first items that differ decide.
Value compareSequences(ComparisonOperator op, const Value &left, const Value &right) {
    for (std::size_t index = 0; index < std::min(itemsOf(left).size(), itemsOf(right).size()); ++index) {
        const Value first = itemsOf(left)[index];
        const Value second = itemsOf(right)[index];
        if (!equals(first, second)) {
            const NestingGuard guard;
            return compare(op, first, second);
        }
    }
    return Value::boolean(satisfies(op, itemsOf(left).size() <=> itemsOf(right).size()));
}

Value compareGenerally(ComparisonOperator op, const Value &left, const Value &right) {
    if (isNumeric(left) && isNumeric(right)) {
        return Value::boolean(satisfies(op, compareNumbers(left, right)));
    }
    const ComparisonNames &names = comparisonNames[static_cast<std::size_t>(op)];
    if (Value answer = askComparison(names.forward, left, right); answer.isBound()) {
        return answer;
    }
    if (Value answer = askComparison(names.reflected, right, left); answer.isBound()) {
        return answer;
    }
    if (op == ComparisonOperator::Equal || op == ComparisonOperator::NotEqual) {
        return Value::boolean(equals(left, right) == (op == ComparisonOperator::Equal));
    }
    if ((left.is(Kind::Tuple) && right.is(Kind::Tuple)) || (isList(left) && isList(right))) {
        return compareSequences(op, left, right);
    }
    const bool mixesText = (left.isString() && right.isNumber()) || (left.isNumber() && right.isString());
    fail("TypeError",
         fmt::format("'{}' not supported between instances of '{}' and '{}'", names.symbol,
                     shownTypeName(left), shownTypeName(right)),
         mixesText ? "Fields read from a file are text: convert them with int(...) or float(...)."
         : left.isNone() || right.isNone()
             ? "None has no place in an order. Filter out or replace the missing values first."
         : typeOf(left).isSame(typeOf(right)) ? "Say what to compare them by, with a key function."
                                              : "");
}

template <ComparisonOperator Op>
Value applyComparison(const Value &left, const Value &right) {
    using enum ComparisonOperator;
    if constexpr (Op == In || Op == NotIn) {
        return Value::boolean(contains(right, left) == (Op == In));
    } else if constexpr (Op == Is || Op == IsNot) {
        // A class that has been to a task and back is a copy of itself.
        const bool isSame = left.is(Kind::Type) ? left.object().equals(right) : left.isIdentical(right);
        return Value::boolean(isSame == (Op == Is));
    } else {
        if (left.is(Kind::Int) && right.is(Kind::Int)) {
            return Value::boolean(satisfies(Op, left.asInteger() <=> right.asInteger()));
        }
        if (left.is(Kind::Float) && right.is(Kind::Float)) {
            return Value::boolean(satisfies(Op, left.asReal() <=> right.asReal()));
        }
        if (left.isString() && right.isString()) {
            // UTF-8 bytes sort as their code points do.
            return Value::boolean(Op == Equal || Op == NotEqual
                                      ? equals(left, right) == (Op == Equal)
                                      : satisfies(Op, left.asString() <=> right.asString()));
        }
        return compareGenerally(Op, left, right);
    }
}

constexpr auto comparisonPrimitives = []<std::size_t... Op>(std::index_sequence<Op...>) {
    return std::array{lift<applyComparison<static_cast<ComparisonOperator>(Op)>>()...};
}(std::make_index_sequence<static_cast<std::size_t>(ComparisonOperator::IsNot) + 1>());

} // namespace

Primitive comparisonPrimitive(ComparisonOperator op) {
    return comparisonPrimitives[static_cast<std::size_t>(op)];
}

Value compare(ComparisonOperator op, const Value &left, const Value &right) {
    return comparisonPrimitive(op).scalar(left, right);
}

bool less(const Value &left, const Value &right) {
    const Value answer = applyComparison<ComparisonOperator::Less>(left, right);
    return answer.is(Kind::Bool) ? answer.asBool() : truth(answer);
}

bool contains(const Value &container, const Value &item) {
    if (container.isString()) {
        if (!item.isString()) {
            fail("TypeError",
                 fmt::format("'in <string>' requires string as left operand, not {}", shownTypeName(item)));
        }
        return container.asString().find(item.asString()) != std::string_view::npos;
    }
    if (const Set *set = asSet(container)) {
        return set->has(item);
    }
    if (findSpecial(container, "__contains__")) {
        return truth(callSpecial("__contains__", {container, item}));
    }
    if (item.isInlineString() && isSequence(container)) {
        // Words in a list of words: two short strings are equal only if they are identical.
        const std::span<const Value> words = itemsOf(container);
        const auto found = std::ranges::find_if(
            words, [&](const Value &word) { return word.isIdentical(item) || !word.isInlineString(); });
        if (found == words.end() || found->isInlineString()) {
            return found != words.end();
        }
    }
    if (container.is(Kind::Dict)) {
        return container.as<Dict>().table().find(item) != nullptr;
    }
    const Value items = isSequence(container) ? container : Value(tryIterate(container));
    if (!items.isBound()) {
        fail("TypeError", fmt::format("argument of type '{}' is not iterable", shownTypeName(container)),
             typeName(container) == "Broadcast" ? "Use its .value." : hintFor(container));
    }
    return !forEachWhile(items, [&](const Value &other) { return !equals(item, other); });
}

Value orderAnswer(ComparisonOperator op, std::optional<std::partial_ordering> order) {
    return order ? Value::boolean(satisfies(op, *order)) : notImplemented();
}

} // namespace stagelight::py
