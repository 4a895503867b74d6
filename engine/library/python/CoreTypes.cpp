#include "engine/eval/Attributes.h"
#include "engine/eval/Function.h"
#include "engine/library/python/Objects.h"

/// The types of None, classes, functions, modules and iterators, and which type a value has.
namespace stagelight::py {
namespace {

class Singleton final : public Object {
public:
    Singleton(std::string_view text, std::string_view typeName)
        : text(text), ownType(builtinType({.name = typeName})) {}
    const Type *type() const override { return &ownType; }
    std::optional<std::string> repr() const override { return std::string(text); }

private:
    std::string_view text;
    const Type &ownType;
};

const Type &functionType() {
    static const Type &type = builtinType({.name = "function"});
    return type;
}

const Type &nativeType() {
    static const Type &type = builtinType({
        .name = "builtin_function_or_method",
        .methods = {property("__name__", "The function's name.",
                             [](Call &call) { return Value::string(call.self<Native>().spec.name); })},
    });
    return type;
}

const Type &methodType() {
    static const Type &type = builtinType({
        .name = "method",
        .methods = {property(
            "__name__", "The method's name.",
            [](Call &call) { return attributeOf(call.self<BoundMethod>().function, "__name__"); })},
    });
    return type;
}

const Type &moduleType() {
    static const Type &type = builtinType({
        .name = "module",
        .methods = {property("__name__", "The module's name.",
                             [](Call &call) { return Value::string(call.self<Module>().name); })},
    });
    return type;
}

const Type &generatorType() {
    static const Type &type = builtinType({
        .name = "generator",
        .parent = &iteratorType(),
        .methods = {withEffects({"send", "value", "Resumes the generator with a value for its yield.", "",
                                 [](Call &call) {
                                     Value item;
                                     if (!call.self<Generator>().send(call[1], item)) {
                                         fail("StopIteration", "");
                                     }
                                     return item;
                                 }})},
        .lacking = "close throw",
    });
    return type;
}

const Type &typeOfUntyped(const Value &value) {
    if (value.tryAs<Iterator>()) {
        return value.tryAs<Generator>() ? generatorType() : iteratorType();
    }
    if (value.tryAs<Module>()) {
        return moduleType();
    }
    if (value.tryAs<Native>()) {
        return nativeType();
    }
    if (value.tryAs<BoundMethod>()) {
        return methodType();
    }
    return value.object().isCallable() ? functionType() : pythonObjectType();
}

} // namespace

const Value &notImplemented() {
    static const Value value = forever(make<Singleton>("NotImplemented", "NotImplementedType"));
    return value;
}

const Value &ellipsis() {
    static const Value value = forever(make<Singleton>("Ellipsis", "ellipsis"));
    return value;
}

const Type &noneType() {
    static const Type &type = builtinType({.name = "NoneType"});
    return type;
}

const Type &typeType() {
    static const Type &type = builtinType({
        .name = "type",
        .constructor = {"type", "object, bases?, members?", "The class of a value.", "type(3)",
                        [](Call &call) {
                            refuseArguments(call, {1, 2});
                            return Value(typeOf(call[0]));
                        }},
        .lacking = "mro",
    });
    return type;
}

const Type &iteratorType() {
    static const Type &type = builtinType({
        .name = "iterator",
        .methods = {special("__iter__", "", [](Call &call) { return call[0]; }),
                    withEffects(special(
                        "__next__", "",
                        [](Call &call) {
                            Value item;
                            if (!call.self<Iterator>().next(item)) {
                                fail("StopIteration", "",
                                     "The iterator has no items left. next(items, None) gives None instead.");
                            }
                            return item;
                        }))},
    });
    return type;
}

const Type &typeOf(const Value &value) {
    if (value.isString()) {
        return strType();
    }
    if (const Type *own = value.isObject() ? value.object().type() : nullptr) {
        return *own;
    }
    switch (value.kind()) {
    case Kind::Bool: return boolType();
    case Kind::Tuple: return tupleType();
    case Kind::List: return listType();
    case Kind::Dict: return dictType();
    case Kind::Type: return typeType();
    case Kind::Other: return typeOfUntyped(value);
    default: return value.isInteger() ? intType() : value.isReal() ? floatType() : noneType();
    }
}

} // namespace stagelight::py
