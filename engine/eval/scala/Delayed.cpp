#include "engine/eval/scala/Delayed.h"

#include "engine/eval/scala/Dispatch.h"
#include "engine/eval/scala/Exactly.h"
#include "engine/value/Serialization.h"

namespace stagelight {

Value Delayed::get() {
    if (evaluation == Evaluation::EachTime) {
        return callWith(function);
    }
    if (!result.isBound()) {
        result = callWith(Value(function));
        function = {};
    }
    return result;
}

bool Delayed::isPure(std::vector<const Object *> &seen) const {
    return stagelight::isPure(function, seen) && stagelight::isPure(result, seen);
}

void Delayed::serialize(Writer &out) const {
    out.begin([](Reader &in) -> Value {
        Ref<Delayed> delayed = make<Delayed>(Value(), in.readPlain<Evaluation>());
        in.keep(delayed);
        delayed->function = in.read();
        delayed->result = in.read();
        return delayed;
    });
    out.writePlain(evaluation);
    out.write(function);
    out.write(result);
}

Value force(const Value &argument) {
    auto *delayed = exactly<Delayed>(argument);
    return delayed ? delayed->get() : argument;
}

} // namespace stagelight
