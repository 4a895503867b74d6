#include "engine/eval/Attributes.h"
#include "engine/library/python/Classes.h"
#include "engine/library/python/Errors.h"
#include "engine/library/python/Holder.h"
#include "engine/library/python/Printing.h"

/// Members that act when they are read or set: properties, static and class methods, and `super`.
namespace stagelight::py {
namespace {

/// Holds a getter, a setter and a deleter, each possibly None.
class Property final : public Holder<Property, 3> {
public:
    const Type *type() const override { return &propertyType(); }
    Value bind(const Value &self, const Type & /*owner*/) override {
        return self.isBound() ? callWith(held[0], self) : Value();
    }
};

class StaticMethod final : public Holder<StaticMethod, 1> {
public:
    const Type *type() const override { return &staticMethodType(); }
    Value bind(const Value & /*self*/, const Type & /*owner*/) override { return held[0]; }
};

class ClassMethod final : public Holder<ClassMethod, 1> {
public:
    const Type *type() const override { return &classMethodType(); }
    Value bind(const Value & /*self*/, const Type &owner) override {
        return make<BoundMethod>(held[0], Value(owner));
    }
};

/// Holds a class and an instance or subclass of it, and finds the members that come after that class.
class Super final : public Holder<Super, 2> {
public:
    const Type *type() const override { return &superType(); }
    Value attribute(const Value &name) override {
        const auto &[start, self] = held;
        const Type &owner = self.is(Kind::Type) ? self.as<Type>() : typeOf(self);
        bool isPast = owner.isSame(start.as<Type>());
        for (const Ref<const Type> &ancestor : owner.ancestors()) {
            if (const Value *member = isPast ? ancestor->members.find(name) : nullptr) {
                // `__new__` is a plain function that is handed its class.
                const bool isPlain =
                    self.is(Kind::Type) && member->isObject() && member->object().takesSelf();
                return isPlain ? *member : bindMember(Value(*member), self, owner);
            }
            isPast = isPast || ancestor->isSame(start.as<Type>());
        }
        if (name.asString() != "__setattr__") {
            return {};
        }
        return makeClosure(
            [](std::span<const Value> held, Arguments arguments) {
                std::array<Value, 2> given;
                bindByName("__setattr__", std::array{Value::string("name"), Value::string("value")},
                           arguments, given);
                assignPlainly(held[0], strValue(given[0]), given[1]);
                return Value::none();
            },
            {self});
    }
};

template <std::size_t Part>
Value propertyWith(Call &call) {
    std::array<Value, 3> parts = call.self<Property>().held;
    parts[Part] = call[1];
    return Property::of(parts);
}

} // namespace

void assignPlainly(const Value &object, const Value &name, const Value &value) {
    const Value *member = typeOf(object).find(name);
    if (const Property *found = member ? exactly<Property>(*member, propertyType()) : nullptr) {
        const Value function = found->held[value.isBound() ? 1 : 2];
        if (function.isNone()) {
            fail("AttributeError", fmt::format("property '{}' of '{}' object has no {}", name.asString(),
                                               typeName(object), value.isBound() ? "setter" : "deleter"));
        }
        value.isBound() ? callWith(function, object, value) : callWith(function, object);
        return;
    }
    if (object.isObject() && object.object().setAttribute(name, value)) {
        return;
    }
    if (object.is(Kind::Tuple) && object.object().attribute(name).isBound()) {
        fail("AttributeError", "can't set attribute",
             "A named tuple cannot change. Its _replace method makes a changed copy.");
    }
    if (object.tryAs<Module>() || member || (object.is(Kind::Tuple) && !typeOf(object).isImmortal())) {
        unsupported(fmt::format("changing '{}' of a {}", name.asString(), typeName(object)));
    }
    missingAttribute(object, name.asString());
}

Value makeClassMethod(Value function) {
    return ClassMethod::of({std::move(function)});
}

const Type &propertyType() {
    static const Type &type = builtinType({
        .name = "property",
        .constructor = {"property", "fget, fset?, fdel?, doc?", "Makes a method act as an attribute.", "",
                        [](Call &call) {
                            return Property::of(
                                {call[0], call.valueOr(1, Value::none()), call.valueOr(2, Value::none())});
                        }},
        .methods = {{"getter", "function", "Names the method that reads the property.", "", propertyWith<0>},
                    {"setter", "function", "Names the method that sets the property.", "", propertyWith<1>},
                    {"deleter", "function", "Names the method that deletes the property.", "",
                     propertyWith<2>}},
        .lacking = "fget fset fdel",
    });
    return type;
}

const Type &staticMethodType() {
    static const Type &type = builtinType({
        .name = "staticmethod",
        .constructor = {"staticmethod", "function", "Makes a method that takes no instance.", "",
                        [](Call &call) { return StaticMethod::of({call[0]}); }},
    });
    return type;
}

const Type &classMethodType() {
    static const Type &type = builtinType({
        .name = "classmethod",
        .constructor = {"classmethod", "function",
                        "Makes a method that takes the class in place of an instance.", "",
                        [](Call &call) { return makeClassMethod(call[0]); }},
    });
    return type;
}

const Type &superType() {
    static const Type &type = builtinType({
        .name = "super",
        .constructor = {"super", "cls, instance", "Reaches the members of a base class.",
                        "super().__init__(name)",
                        [](Call &call) {
                            return Super::of({Value(call.object<Type>(0, "a class")), call[1]});
                        }},
    });
    return type;
}

} // namespace stagelight::py
