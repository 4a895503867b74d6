#include "engine/eval/scala/Dispatch.h"

#include "engine/eval/scala/Conversions.h"
#include "engine/eval/scala/Delayed.h"
#include "engine/eval/scala/Exactly.h"
#include "engine/eval/scala/Invocation.h"
#include "engine/eval/scala/ScalaClass.h"
#include "engine/eval/scala/ScalaSignature.h"

#include <fmt/core.h>

#include <algorithm>

namespace stagelight {
namespace {

/// A field, or a member of a package or companion.
Value ownMember(const Value &object, const Value &name) {
    if (!object.isObject() || object.isString()) {
        return {};
    }
    Value own = object.object().attribute(name);
    const auto *native = object.is(Kind::Type) ? exactly<Native>(own) : nullptr;
    return native && native->isMethod() ? Value() : own;
}

const Value *inheritedMember(const Value &object, const Value &name) {
    const ScalaSemantics &language = runningScala();
    const Value *member = language.typeOf(object).find(name);
    return member ? member : language.anyType().find(name);
}

/// An implicit class or conversion, applied to the object if it takes it.
Value extended(const Value &object, const Value &extension) {
    const Value &function = extension.is(Kind::Type) ? extension.as<Type>().constructor : extension;
    const ScalaSignature *signature = ScalaSignature::of(function);
    if (!signature || !fitsType(object, signature->typeNames.at(signature->hasSelf ? 1 : 0))) {
        return {};
    }
    return callWith(extension, object);
}

/// Calls a native of the module "<implicits>", with the object at the front of its first list.
Value invokeWithObject(const Value &native, const Value &object, Application application) {
    std::vector<Arguments> lists(application.lists.begin(), application.lists.end());
    lists.resize(std::max<std::size_t>(lists.size(), 1));
    std::vector<Value> first{object};
    first.insert(first.end(), lists[0].positional.begin(), lists[0].positional.end());
    lists[0].positional = first;
    application.lists = lists;
    return invokeMethod(native, {}, application);
}

Value selectMissing(const Value &object, const Value &name, const Application &application) {
    for (const Value &extension : application.extensions) {
        if (const Value wrapped = extended(object, extension);
            wrapped.isBound() && hasMember(wrapped, name)) {
            return selectMember(wrapped, name, application);
        }
    }
    const RunSettings &settings = Runtime::current().settings;
    if (const auto *package = object.tryAs<Module>()) {
        const Value inner = settings.importModule(fmt::format("{}.{}", package->name, name.asString()));
        if (inner.tryAs<Module>()) {
            return applyValue(inner, application);
        }
    } else if (const Value implicits = settings.importModule("<implicits>"); implicits.tryAs<Module>()) {
        if (const Value native = implicits.object().attribute(name); native.isBound()) {
            return invokeWithObject(native, object, application);
        }
    }
    runningScala().missingAttribute(object, name.asString());
    std::terminate(); // Compilers do not trust a virtual function's [[noreturn]].
}

Value callFunctionValue(const Value &function, const Arguments &arguments) {
    if (std::ranges::none_of(arguments.positional, exactly<Delayed>)) {
        return function.object().call(arguments);
    }
    std::vector<Value> forced(arguments.positional.size());
    std::ranges::transform(arguments.positional, forced.begin(), force);
    return function.object().call({forced, arguments.keywords});
}

} // namespace

const ScalaSemantics &runningScala() {
    return static_cast<const ScalaSemantics &>(Runtime::current().language);
}

Value selectMember(const Value &object, const Value &name, const Application &application) {
    if (Value own = ownMember(object, name); own.isBound()) {
        if (exactly<Native>(own)) {
            return invokeMethod(own, {}, application);
        }
        return application.lists.empty() ? own : applyValue(own, application);
    }
    const Value *member = inheritedMember(object, name);
    if (!member) {
        return selectMissing(object, name, application);
    }
    const auto *native = exactly<Native>(*member);
    if (native && native->isMethod() && native->leastPositional == 1 && application.lists.empty() &&
        application.implicits.empty() && !application.types.isBound() && !application.wantsFunction) {
        return native->callChecked({.positional = {&object, 1}});
    }
    return isMethod(*member) ? invokeMethod(Value(*member), object, application)
                             : applyValue(*member, application);
}

Value callMember(const Value &name, std::span<const Value> arguments) {
    const Value &object = arguments.front();
    const std::size_t count = arguments.size();
    const Value own = ownMember(object, name);
    if (const Value *member = own.isBound() ? &own : inheritedMember(object, name)) {
        const std::size_t skipped = own.isBound() ? 1 : 0;
        const auto *native = exactly<Native>(*member);
        if (native && native->lists == 1 && native->isMethod() != own.isBound() &&
            count - skipped >= native->leastPositional &&
            (count - skipped <= native->mostPositional || native->takesRest)) {
            return native->callChecked({arguments.subspan(skipped)});
        }
        const ScalaSignature *signature = own.isBound() ? nullptr : ScalaSignature::of(*member);
        if (signature && signature->isPlain && signature->lists == 1 &&
            signature->parameters.size() == count) {
            return member->object().call({arguments});
        }
    }
    const Arguments list{arguments.subspan(1)};
    return selectMember(object, name, {.lists = {&list, 1}});
}

bool hasMember(const Value &object, const Value &name) {
    return ownMember(object, name).isBound() || inheritedMember(object, name);
}

Value applyValue(const Value &value, const Application &application) {
    if (application.lists.empty()) {
        return value;
    }
    if (value.is(Kind::Type)) {
        return construct(value, application);
    }
    if (exactly<Native>(value)) {
        return invokeMethod(value, {}, application);
    }
    if (value.is(Kind::Other) && value.object().isCallable() && !value.tryAs<Module>()) {
        return applyValue(callFunctionValue(value, application.lists[0]),
                          {.lists = application.lists.subspan(1)});
    }
    return selectMember(value, Value::string("apply"), application);
}

Value construct(const Value &type, const Application &application) {
    if (auto *own = exactly<ScalaClass>(type)) {
        return invokeMethod(own->constructor, own->allocate(), application);
    }
    if (!type.is(Kind::Type)) {
        const Value creator = Value::string("<new>");
        return hasMember(type, creator) ? selectMember(type, creator, application)
                                        : applyValue(type, application);
    }
    const Value &constructor = type.as<Type>().constructor;
    if (!constructor.isBound()) {
        return selectMember(type, Value::string("apply"), application);
    }
    return applyValue(constructor, application);
}

void assignMember(const Value &object, const Value &name, Value value) {
    auto *instance = exactly<Instance>(object);
    if (Value *field = instance && instance->isVariable(name) ? instance->fields.find(name) : nullptr) {
        *field = widenedLike(*field, std::move(value));
        return;
    }
    const Value setter = Value::string(fmt::format("{}_=", name.asString()));
    if (hasMember(object, setter)) {
        callMember(setter, std::array{object, std::move(value)});
    } else if (hasMember(object, name)) {
        failToCompile(fmt::format("reassignment to val {}", name.asString()),
                      "Declare it with var, or make a changed copy.");
    } else {
        runningScala().missingAttribute(object, name.asString());
    }
}

Value scalaMember(const Value &object, std::string_view name) {
    return selectMember(object, Value::string(name), {});
}

bool fitsType(const Value &value, std::string_view typeName) {
    if (const std::optional<Kind> wanted = numericKind(typeName)) {
        return widens(value.kind(), *wanted);
    }
    return typeName.empty() || value.isNone() || exactly<Delayed>(value) ||
           runningScala().isInstance(value, typeName);
}

const TypeArgument *typeArgument(const Value &types, std::size_t index) {
    return types.isBound() && index < itemsOf(types).size() ? &itemsOf(types)[index].as<TypeArgument>()
                                                            : nullptr;
}

void failToCompile(std::string message, std::string hint) {
    fail("error", std::move(message), std::move(hint));
}

bool isScalaException(const ProgramError &error) {
    const std::string &name = error.diagnostic.name;
    return error.isCatchable() && name != "error" && name != "TypeError" && name != "UnboundLocalError";
}

} // namespace stagelight
