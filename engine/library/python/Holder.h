#pragma once

#include "engine/value/Serialization.h"
#include "engine/value/Type.h"

#include <algorithm>

namespace stagelight::py {

/// A base for objects that are nothing but a few values, and so can go to a task as those values.
template <class Derived, std::size_t Count>
class Holder : public Object {
public:
    static Value of(std::array<Value, Count> values) {
        Ref<Derived> made = make<Derived>();
        made->held = std::move(values);
        return made;
    }

    bool isPure(std::vector<const Object *> &seen) const override {
        return std::ranges::all_of(held, [&](const Value &value) { return stagelight::isPure(value, seen); });
    }
    void serialize(Writer &out) const override {
        out.begin([](Reader &in) -> Value {
            Ref<Derived> made = make<Derived>();
            in.keep(made);
            for (Value &value : made->held) {
                value = in.read();
            }
            return made;
        });
        for (const Value &value : held) {
            out.write(value);
        }
    }

    std::array<Value, Count> held;

private:
    Holder() = default;
    friend Derived;
};

} // namespace stagelight::py
