#include "engine/value/ValueRules.h"

#include "engine/value/Overseer.h"
#include "engine/value/ProgramError.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight {

std::vector<Value> ValueRules::collect(const Value &iterable) const {
    if (isSequence(iterable)) {
        return {itemsOf(iterable).begin(), itemsOf(iterable).end()};
    }
    const Ref<Iterator> iterator = iterate(iterable);
    if (iterable.is(Kind::Other)) {
        checkAllocation(static_cast<double>(iterable.object().length().value_or(0)) * sizeof(Value));
    }
    std::vector<Value> items;
    for (Value item; iterator->next(item);) {
        items.push_back(std::exchange(item, {}));
        if (items.size() % Overseer::stretch == 0 && Overseer::active) {
            checkAllocation(static_cast<double>(items.size()) * sizeof(Value));
            Overseer::active->noteStretch();
        }
    }
    return items;
}

void ValueRules::unpack(const Value &iterable, std::span<Value> targets) const {
    if (isSequence(iterable) && itemsOf(iterable).size() == targets.size()) {
        std::copy_n(itemsOf(iterable).begin(), targets.size(), targets.begin());
        return;
    }
    const Ref<Iterator> iterator = iterate(iterable);
    for (std::size_t got = 0; got < targets.size(); ++got) {
        if (!iterator->next(targets[got])) {
            fail("ValueError",
                 fmt::format("not enough values to unpack (expected {}, got {})", targets.size(), got));
        }
    }
    if (Value extra; iterator->next(extra)) {
        fail("ValueError", fmt::format("too many values to unpack (expected {})", targets.size()));
    }
}

} // namespace stagelight
