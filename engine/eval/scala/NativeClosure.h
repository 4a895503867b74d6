#pragma once

#include "engine/value/Type.h"

namespace stagelight {

/// A function made in C++ from other values, such as `f andThen g`. It goes to tasks with them.
class NativeClosure final : public Object {
public:
    using Body = Value (*)(std::span<const Value> held, Arguments arguments);

    /// Without a type it is a plain function.
    NativeClosure(Body body, std::vector<Value> held, const Type *ownType = nullptr)
        : body(body), held(std::move(held)), ownType(ownType) {}

    const Type *type() const override { return ownType; }
    bool isCallable() const override { return true; }
    Value call(Arguments arguments) override;
    bool isPure(std::vector<const Object *> &seen) const override;
    void serialize(Writer &out) const override;

    const Body body;
    std::vector<Value> held;

private:
    const Type *ownType; ///< Immortal.
};

inline Value makeClosure(NativeClosure::Body body, std::vector<Value> held, const Type *type = nullptr) {
    return make<NativeClosure>(body, std::move(held), type);
}

} // namespace stagelight
