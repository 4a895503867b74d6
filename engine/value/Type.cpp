#include "engine/value/Type.h"

#include "engine/value/ProgramError.h"

#include <algorithm>
#include <atomic>

namespace stagelight {

Type::Type(std::string name, std::vector<Ref<const Type>> ancestors)
    : Object(Kind::Type), typeName(std::move(name)), lookupOrder(std::move(ancestors)) {
    static std::atomic<std::uint64_t> created = 0;
    identity = ++created;
}

const Value *Type::find(const Value &member) const {
    const Value *found = members.find(member);
    for (auto ancestor = lookupOrder.begin(); !found && ancestor != lookupOrder.end(); ++ancestor) {
        found = (*ancestor)->members.find(member);
    }
    return found;
}

int Type::fieldIndex(const Value &field) const {
    const auto found =
        std::ranges::find_if(fields, [&](const Value &own) { return stagelight::equals(own, field); });
    return found == fields.end() ? -1 : static_cast<int>(found - fields.begin());
}

bool Type::isSubtypeOf(const Type &other) const {
    return isSame(other) || std::ranges::any_of(lookupOrder, [&](const Ref<const Type> &ancestor) {
               return ancestor->isSame(other);
           });
}

Value Type::attribute(const Value &member) {
    if (member.asString() == "__name__") {
        return Value::string(typeName);
    }
    const Value *found = find(member);
    if (!found) {
        return {};
    }
    Value bound = found->isObject() ? found->object().bind({}, *this) : Value();
    return bound.isBound() ? bound : *found;
}

Value Type::call(Arguments arguments) {
    if (!constructor.isBound()) {
        unsupported("creating a " + typeName + " directly");
    }
    return callValue(constructor, arguments);
}

bool Type::isPure(std::vector<const Object *> &seen) const {
    // A built-in type's methods are judged by name where they are called.
    return stagelight::isPure(constructor, seen) &&
           (isImmortal() || std::ranges::all_of(members, [&](const KeyTable::Entry &member) {
                return stagelight::isPure(member.value, seen);
            }));
}

bool isPure(const Value &value, std::vector<const Object *> &seen) {
    if (!value.isObject() || std::ranges::find(seen, &value.object()) != seen.end()) {
        return true;
    }
    seen.push_back(&value.object());
    return value.object().isPure(seen);
}

} // namespace stagelight
