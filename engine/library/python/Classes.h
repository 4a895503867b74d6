#pragma once

#include "engine/library/python/Objects.h"
#include "engine/value/Serialization.h"

namespace stagelight::py {

/// A class whose instances are made by `__new__` and `__init__`: the program's own, and every exception.
class Class final : public Type {
public:
    using Type::Type;

    Value call(Arguments arguments) override;
    bool setAttribute(const Value &name, const Value &value) override;
    void serialize(Writer &out) const override;
};

/// An object of a Class.
class Instance : public Object {
public:
    explicit Instance(Value ownClass = {}) : ownClass(std::move(ownClass)) {}

    const Type *type() const override { return ownClass.isBound() ? &ownClass.as<Type>() : nullptr; }
    Value attribute(const Value &name) override;
    bool setAttribute(const Value &name, const Value &value) override;
    bool equals(const Value &other) const override;
    std::optional<std::uint64_t> keyHash() const override;
    bool isCallable() const override;
    Value call(Arguments arguments) override;
    bool isPure(std::vector<const Object *> &seen) const override;
    void serialize(Writer &out) const override;

    KeyTable attributes;

protected:
    void writeState(Writer &out) const;
    /// Reads what writeState wrote into this new object.
    void readState(Reader &in);

private:
    Value ownClass;
};

/// A function written in C++ that holds values. It can go to a task, since `invoke` itself holds nothing.
Value makeClosure(Value (*invoke)(std::span<const Value> held, Arguments arguments), std::vector<Value> held,
                  bool takesSelf = false);

Value makeClass(const std::string &name, std::span<const Value> bases, KeyTable members,
                const std::vector<std::string> &annotatedNames);
/// The member of a class that holds the names annotated in its body, as a tuple.
constexpr std::string_view annotatedNamesMember = "<annotated>";
/// As assignAttribute, past any `__setattr__`.
void assignPlainly(const Value &object, const Value &name, const Value &value);
/// The flavour of what `__dict__` gives: a copy, which therefore refuses changes.
const Type &attributesCopyType();
/// `arguments` with one more in front.
Value callWithFirst(const Value &callee, const Value &first, Arguments arguments);

/// A subclass of tuple with named items. `defaults` are for the last fields.
Value makeNamedTuple(const std::string &name, std::vector<Value> fields, std::vector<Value> defaults);
/// `typing.NamedTuple`, which as a base makes a named tuple of a class's annotations.
const Type &namedTupleMarker();
/// A built-in type of tuples with named items, such as time.struct_time. `fields` has spaces between them.
const Type &constantShape(std::string_view name, std::string_view fields, std::string_view lacking = {});
/// "Point(x=1, y=2)", for a named tuple or from the names and values given.
std::string reprFields(const Value &record);
std::string reprFields(const Value &record, std::span<const Value> names, std::span<const Value> values);
/// Matches arguments to named parameters as a Python function would. `values` holds defaults, or Unbound.
void bindByName(const std::string &function, std::span<const Value> names, Arguments arguments,
                std::span<Value> values);

const Type &superType();
const Type &propertyType();
const Type &staticMethodType();
const Type &classMethodType();
/// A member that receives the class it is read from as its first argument.
Value makeClassMethod(Value function);

} // namespace stagelight::py
