#include "engine/operations/Order.h"

#include "engine/value/Sorting.h"

#include <algorithm>

namespace stagelight {

bool Order::less(const Dialect &dialect, const Value &left, const Value &right) const {
    return ordering.isBound() ? dialect.lessBy(ordering, left, right)
                              : Runtime::current().language.less(left, right);
}

std::vector<std::uint32_t> Order::arrange(const Dialect &dialect, std::span<const Value> keys) const {
    if (!ordering.isBound()) {
        return sortedOrder(keys, Runtime::current().language, descending);
    }
    return sortedOrder(keys.size(), [&](std::uint32_t left, std::uint32_t right) {
        return less(dialect, keys[descending ? right : left], keys[descending ? left : right]);
    });
}

void Order::sort(const Dialect &dialect, std::vector<Value> &values) const {
    std::vector<Value> keys;
    std::ranges::transform(values, std::back_inserter(keys),
                           [&](const Value &value) { return keyOf(value); });
    values = Column{.values = std::move(values)}.extract(arrange(dialect, keys)).values;
}

} // namespace stagelight
