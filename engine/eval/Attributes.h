#pragma once

#include "engine/eval/Language.h"

/// Reading members of values: an object's own attributes first, then its type's.
namespace stagelight {

/// Unbound if there is none.
Value findAttribute(const Language &language, const Value &object, const Value &name);
Value getAttribute(const Language &language, const Value &object, const Value &name);
/// `arguments` starts with the object. Makes no bound method where it can do without.
Value callMethod(const Language &language, const Value &name, Arguments arguments);
/// What a member of `owner` is when read from `self`: a bound method, a property's value, or itself.
Value bindMember(const Value &member, const Value &self, const Type &owner);
/// The members of a type and its ancestors, for spelling hints and completion.
std::vector<std::string> memberNames(const Type &type);

/// A function with its first argument filled in.
class BoundMethod final : public Object {
public:
    BoundMethod(Value function, Value self) : function(std::move(function)), self(std::move(self)) {}

    bool isCallable() const override { return true; }
    Value call(Arguments arguments) override;
    bool isPure(std::vector<const Object *> &seen) const override;
    void serialize(Writer &out) const override;

    const Value function;
    const Value self;
};

} // namespace stagelight
