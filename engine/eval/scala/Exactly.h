#pragma once

#include "engine/value/Value.h"

#include <typeinfo>

namespace stagelight {

/// The object if it is of this final class, else null. Quicker than Value::tryAs.
template <class T>
T *exactly(const Value &value) {
    static_assert(std::is_final_v<T>);
    if (!value.is(Kind::Other) && !value.is(Kind::Type)) {
        return nullptr;
    }
    // Within one program each class has one type_info, so addresses can stand in for names.
    const Object &object = value.object();
    return &typeid(object) == &typeid(T) ? &value.as<T>() : nullptr;
}

} // namespace stagelight
