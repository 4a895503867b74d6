#include "engine/eval/scala/NativeClosure.h"

#include "engine/eval/Runtime.h"
#include "engine/value/Serialization.h"

#include <algorithm>

namespace stagelight {

Value NativeClosure::call(Arguments arguments) {
    const Runtime::CallScope scope(Runtime::current());
    return body(held, arguments);
}

bool NativeClosure::isPure(std::vector<const Object *> &seen) const {
    return std::ranges::all_of(held, [&](const Value &value) { return stagelight::isPure(value, seen); });
}

void NativeClosure::serialize(Writer &out) const {
    out.begin([](Reader &in) -> Value {
        const auto body = std::bit_cast<Body>(in.readPlain<std::uintptr_t>());
        const auto *type = std::bit_cast<const Type *>(in.readPlain<std::uintptr_t>());
        Ref<NativeClosure> closure = make<NativeClosure>(body, std::vector<Value>(in.readSize()), type);
        in.keep(closure);
        for (Value &value : closure->held) {
            value = in.read();
        }
        return closure;
    });
    out.writePlain(std::bit_cast<std::uintptr_t>(body));
    out.writePlain(std::bit_cast<std::uintptr_t>(ownType));
    out.writeSize(held.size());
    for (const Value &value : held) {
        out.write(value);
    }
}

} // namespace stagelight
