#pragma once

#include "engine/library/python/Objects.h"

/// Python's arithmetic and comparisons.
namespace stagelight::py {

using BinaryOperator = ast::BinaryOperator;
using ComparisonOperator = ast::ComparisonOperator;

Primitive binaryPrimitive(BinaryOperator op);
Primitive augmentedPrimitive(BinaryOperator op);
Value arithmetic(BinaryOperator op, const Value &left, const Value &right);
Value add(const Value &left, const Value &right);
Value unary(ast::UnaryOperator op, const Value &operand);
Value absolute(const Value &number);

Primitive comparisonPrimitive(ComparisonOperator op);
/// A special method may answer with something other than a bool.
Value compare(ComparisonOperator op, const Value &left, const Value &right);
bool less(const Value &left, const Value &right);
bool contains(const Value &container, const Value &item);
/// What an ordering operator answers, or NotImplemented if there is no order.
Value orderAnswer(ComparisonOperator op, std::optional<std::partial_ordering> order);

/// Gives a type `<`, `<=`, `>` and `>=`. `Order` gives nothing for an operand that it cannot take.
template <std::optional<std::partial_ordering> (*Order)(const Value &, const Value &)>
Type &withOrder(Type &type) {
    using enum ComparisonOperator;
    addMethods(
        type,
        {
            special("__lt__", "other", [](Call &call) { return orderAnswer(Less, Order(call[0], call[1])); }),
            special("__le__", "other",
                    [](Call &call) { return orderAnswer(LessOrEqual, Order(call[0], call[1])); }),
            special("__gt__", "other",
                    [](Call &call) { return orderAnswer(Greater, Order(call[0], call[1])); }),
            special("__ge__", "other",
                    [](Call &call) { return orderAnswer(GreaterOrEqual, Order(call[0], call[1])); }),
        });
    return type;
}

} // namespace stagelight::py
