#include "engine/eval/StringMethod.h"

namespace stagelight {

void StringMethod::seek(const Language &language, const Value &name, std::span<const Value> arguments) const {
    const Value *member = language.typeOf(arguments.front()).find(name);
    const Native *found = member ? member->tryAs<Native>() : nullptr;
    if (found && found->takesSelf() && found->lists == 1 && !found->needsKeyword &&
        arguments.size() >= found->leastPositional && arguments.size() <= found->mostPositional) {
        native.store(found, std::memory_order_relaxed);
    }
    isSought.store(true, std::memory_order_release);
}

bool StringMethod::appendItems(const Language &language, const Value &name, std::span<const Value> arguments,
                               std::vector<Value> &items) const {
    const Native *method = find(language, name, arguments);
    if (!method || !method->spec.appendItems) {
        return false;
    }
    Call call(*method, arguments);
    method->spec.appendItems(call, items);
    return true;
}

} // namespace stagelight
