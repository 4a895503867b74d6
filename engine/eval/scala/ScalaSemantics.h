#pragma once

#include "engine/eval/Language.h"

namespace stagelight {

/// What Scala's statements and expressions need from its library, beyond what every language supplies.
class ScalaSemantics : public Language {
public:
    /// For anything but numbers and strings, these call the left operand's method.
    virtual Primitive binary(ast::BinaryOperator op) const = 0;
    virtual Primitive comparison(ast::ComparisonOperator op) const = 0;
    virtual Value unary(ast::UnaryOperator op, const Value &operand) const = 0;

    /// The members that every value has.
    virtual const Type &anyType() const = 0;
    /// A library class or trait that programs may extend, or null. Case classes extend "Product". Its member
    /// "<init>", if it has one, is called on each new instance.
    virtual const Type *baseType(std::string_view simpleName) const = 0;
    /// Whether the value is of the library type with this name.
    virtual bool isInstance(const Value &value, std::string_view simpleName) const = 0;
    /// Whether a library method of this name takes the argument at this place by name.
    virtual bool passesByName(std::string_view method, int list, std::size_t position) const = 0;

    /// What a repeated parameter holds.
    virtual Value makeRepeated(std::vector<Value> items) const = 0;
    /// An ordering for the values that `covers` accepts, or if that is Unbound for those without an order of
    /// their own. `otherwise` orders the rest; Unbound is their natural order.
    virtual Value restrictOrdering(Value ordering, Value covers, Value otherwise) const = 0;
    /// One field of an f"" string.
    virtual std::string format(std::string_view specifier, const Value &value) const = 0;
};

} // namespace stagelight
