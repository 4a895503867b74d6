#pragma once

#include "engine/value/Column.h"

namespace stagelight {

/// An operator on two values, written once as a scalar function and lifted to batches.
struct Primitive {
    Value (*scalar)(const Value &, const Value &) = nullptr;
    void (*columns)(std::span<const Value>, std::span<const Value>, std::vector<Value> &) = nullptr;
    /// As Object::foldEach.
    void (*fold)(std::span<Value *const>, std::span<const Value *const>, std::size_t &) = nullptr;
};

/// `Scalar` should be small enough to inline: the common kinds first, then a call for the rest.
template <Value (*Scalar)(const Value &, const Value &)>
constexpr Primitive lift() {
    return {
        .scalar = Scalar,
        .columns =
            [](std::span<const Value> left, std::span<const Value> right, std::vector<Value> &results) {
                results.reserve(left.size());
                for (std::size_t row = 0; row < left.size(); ++row) {
                    results.push_back(Scalar(left[row], right[row]));
                }
            },
        .fold =
            [](std::span<Value *const> totals, std::span<const Value *const> values, std::size_t &done) {
                for (std::size_t row = 0; row < totals.size(); done = ++row) {
                    *totals[row] = Scalar(*totals[row], *values[row]);
                }
            },
    };
}

} // namespace stagelight
