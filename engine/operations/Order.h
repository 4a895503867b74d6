#pragma once

#include "engine/operations/Dialect.h"

namespace stagelight {

/// How the program wants values ordered. Either part may be Unbound.
struct Order {
    Value key;      ///< A function whose results are compared.
    Value ordering; ///< Scala's Ordering.
    bool descending = false;

    /// The same order in a task, from what captures() gave its RDD.
    static Order inTask(const Work &work, bool descending) {
        return {work.captured(0), work.captured(1), descending};
    }
    std::vector<Value> captures() const { return {key, ordering}; }

    Value keyOf(const Value &value) const { return key.isBound() ? callWith(key, value) : value; }
    /// Of two results of keyOf(), ascending.
    bool less(const Dialect &dialect, const Value &left, const Value &right) const;
    /// The positions of such results in stable order.
    std::vector<std::uint32_t> arrange(const Dialect &dialect, std::span<const Value> keys) const;
    void sort(const Dialect &dialect, std::vector<Value> &values) const;
};

} // namespace stagelight
