#include "engine/eval/Attributes.h"

#include "engine/eval/Native.h"
#include "engine/eval/Runtime.h"
#include "engine/value/Serialization.h"

#include <typeinfo>

namespace stagelight {
namespace {

Value ownAttribute(const Value &object, const Value &name) {
    return object.isObject() && !object.isString() ? object.object().attribute(name) : Value();
}

/// What the type's `__getattr__` makes of a name that is no member, or Unbound.
Value computedAttribute(const Type &type, const Value &object, const Value &name) {
    const Value *fallback = type.find(Value::string("__getattr__"));
    return fallback ? callWith(Value(*fallback), object, name) : Value();
}

} // namespace

Value bindMember(const Value &member, const Value &self, const Type &owner) {
    if (!member.isObject()) {
        return member;
    }
    if (member.object().takesSelf()) {
        return make<BoundMethod>(member, self);
    }
    Value bound = member.object().bind(self, owner);
    return bound.isBound() ? bound : member;
}

Value findAttribute(const Language &language, const Value &object, const Value &name) {
    if (Value own = ownAttribute(object, name); own.isBound()) {
        return own;
    }
    const Type &type = language.typeOf(object);
    const Value *member = type.find(name);
    return member ? bindMember(Value(*member), object, type) : computedAttribute(type, object, name);
}

Value getAttribute(const Language &language, const Value &object, const Value &name) {
    Value found = findAttribute(language, object, name);
    if (!found.isBound()) {
        language.missingAttribute(object, name.asString());
    }
    return found;
}

Value callMethod(const Language &language, const Value &name, Arguments arguments) {
    const Value &object = arguments.positional.front();
    Value callee = ownAttribute(object, name);
    if (!callee.isBound()) {
        const Type &type = language.typeOf(object);
        const Value *member = type.find(name);
        if (!member) {
            return callValue(getAttribute(language, object, name),
                             {arguments.positional.subspan(1), arguments.keywords});
        }
        callee = *member;
        if (callee.isObject() && callee.object().takesSelf()) {
            Object &method = callee.object();
            const bool isOwnNative = type.isImmortal() && typeid(method) == typeid(Native);
            return isOwnNative ? callee.as<Native>().callChecked(arguments) : method.call(arguments);
        }
        callee = bindMember(callee, object, type);
    }
    return callValue(callee, {arguments.positional.subspan(1), arguments.keywords});
}

std::vector<std::string> memberNames(const Type &type) {
    std::vector<std::string> names;
    const auto addFrom = [&](const Type &owner) {
        for (const KeyTable::Entry &member : owner.members) {
            names.emplace_back(member.key.asString());
        }
    };
    addFrom(type);
    for (const Ref<const Type> &ancestor : type.ancestors()) {
        addFrom(*ancestor);
    }
    for (const Value &field : type.fields) {
        names.emplace_back(field.asString());
    }
    return names;
}

Value BoundMethod::call(Arguments arguments) {
    std::vector<Value> positional;
    positional.reserve(arguments.positional.size() + 1);
    positional.push_back(self);
    positional.insert(positional.end(), arguments.positional.begin(), arguments.positional.end());
    return callValue(function, {positional, arguments.keywords});
}

bool BoundMethod::isPure(std::vector<const Object *> &seen) const {
    const auto *native = function.tryAs<Native>();
    return !(native && Runtime::current().language.isMutator(native->spec.name)) &&
           stagelight::isPure(function, seen) && stagelight::isPure(self, seen);
}

void BoundMethod::serialize(Writer &out) const {
    out.begin([](Reader &in) -> Value {
        Value function = in.read();
        return make<BoundMethod>(std::move(function), in.read());
    });
    out.write(function);
    out.write(self);
}

} // namespace stagelight
