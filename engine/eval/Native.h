#pragma once

#include "engine/value/Type.h"

#include <initializer_list>

namespace stagelight {

class Native;

/// The arguments of a built-in, matched to its parameters. A method's instance is argument 0.
class Call {
public:
    Call(const Native &native, std::span<const Value> named, std::span<const Value> rest = {},
         std::span<const Keyword> keywords = {})
        : native(native), rest(rest), keywords(keywords), named(named) {}

    const Value &operator[](std::size_t index) const { return named[index]; }
    /// Whether an optional argument was passed.
    bool has(std::size_t index) const { return index < named.size() && named[index].isBound(); }
    /// Whether it was passed and is not None.
    bool given(std::size_t index) const { return has(index) && !named[index].isNone(); }
    Value valueOr(std::size_t index, const Value &otherwise) const {
        return has(index) ? named[index] : otherwise;
    }

    /// These raise a TypeError that names the function and the parameter.
    STAGELIGHT_INLINE std::string_view text(std::size_t index) const {
        if (!named[index].isString()) {
            wrongType(index, "a string");
        }
        return named[index].asString();
    }
    std::int64_t integer(std::size_t index) const;
    double number(std::size_t index) const;
    const Value &function(std::size_t index) const;
    template <class T>
    T &object(std::size_t index, std::string_view expected) const {
        T *found = named[index].tryAs<T>();
        if (!found) {
            wrongType(index, expected);
        }
        return *found;
    }
    /// A method is only ever called on an instance of its own type.
    template <class T>
    T &self() const {
        return named[0].as<T>();
    }
    [[noreturn]] void wrongType(std::size_t index, std::string_view expected) const;

    const Native &native;
    std::span<const Value> rest;       ///< For `*name`.
    std::span<const Keyword> keywords; ///< For `**name`.

private:
    std::span<const Value> named;
};

/// One row of a method table. It keeps the description beside the behaviour, so that the palette,
/// completion, hints and the reference all read the same table.
struct NativeSpec {
    enum class Role : std::uint8_t {
        Method,   ///< In a type, its first parameter is the instance, which `parameters` leaves out.
        Property, ///< A method that is called by reading it.
        Static,
    };

    std::string_view name;
    /// As in "f, numPartitions?" or "*values, sep?, **options". A `?` marks an optional parameter.
    /// Those after `*name` or a bare `*` are keyword-only. Call's indexes skip the starred ones.
    /// For Scala, "; " starts another argument list and `=>name` is passed by name: see Scala.h.
    std::string_view parameters;
    std::string_view description;
    std::string_view example;
    Value (*invoke)(Call &) = nullptr;
    Role role = Role::Method;
    /// It prints, reads, advances an iterator or draws a random number. See Object::isPure.
    bool hasEffects = false;
    /// For a string method that gives a list: appends its items instead, which spares `flatMap` the list.
    void (*appendItems)(Call &, std::vector<Value> &items) = nullptr;
};

/// A function written in C++. It is immortal.
class Native final : public Object {
public:
    /// With an owner and unless it is Static, it is a method of that type.
    static Native &create(const NativeSpec &spec, const Type *owner = nullptr);

    bool isCallable() const override { return true; }
    Value call(Arguments arguments) override;
    bool takesSelf() const override { return isMethod() && spec.role == NativeSpec::Role::Method; }
    Value bind(const Value &self, const Type &owner) override;
    bool isPure(std::vector<const Object *> & /*seen*/) const override { return !spec.hasEffects; }
    /// For a method found on the type of argument 0, which therefore needs no check.
    Value callChecked(Arguments arguments) const;
    /// For arguments that are also known to match its parameters by position.
    Value callMatched(std::span<const Value> arguments) const {
        Call call(*this, arguments);
        return spec.invoke(call);
    }
    std::string_view parameterName(std::size_t index) const { return parameters.at(index).name; }
    bool isMethod() const { return owner && spec.role != NativeSpec::Role::Static; }

    struct Parameter {
        std::string_view name;
        int list = 0;
        bool isOptional = false;
        bool isByName = false;
    };

    const NativeSpec spec;
    const Type *const owner;
    /// What `spec.parameters` says, with a method's instance first. These never change.
    std::vector<Parameter> parameters;
    std::size_t leastPositional = 0;
    std::size_t mostPositional = 0;
    int lists = 1;
    int restList = 0; ///< The list that `*name` ends.
    bool needsKeyword = false;
    bool takesRest = false;
    bool takesKeywords = false;

private:
    Native(const NativeSpec &spec, const Type *owner);
    Value callMatching(Arguments arguments) const;
};

/// Makes a value usable from every thread for the life of the process.
Value forever(Value value);

/// A built-in type, which is immortal. Keep it in a function-local static, fully set up before any use.
Type &defineType(std::string name, const Type *parent = nullptr);
void addMethods(Type &type, std::span<const NativeSpec> table);
inline void addMethods(Type &type, std::initializer_list<NativeSpec> table) {
    addMethods(type, std::span(table.begin(), table.size()));
}

/// A named set of members. Built-in modules are immortal, and set up like built-in types.
class Module : public Object {
public:
    explicit Module(std::string name) : name(std::move(name)) {}
    static Module &define(std::string name);

    void add(std::string_view member, Value value);
    void addFunctions(std::initializer_list<NativeSpec> table);
    virtual std::vector<std::string> memberNames() const;

    Value attribute(const Value &member) override;
    std::optional<std::string> repr() const override { return "<module '" + name + "'>"; }
    /// A module with state, such as `random`, makes every function that names it impure.
    bool isPure(std::vector<const Object *> & /*seen*/) const override { return !hasEffects; }

    const std::string name;
    KeyTable members;
    bool hasEffects = false;
    /// Whether the real module has nothing more, so that a missing member is a mistake and not our gap.
    bool isComplete = false;
};

} // namespace stagelight
