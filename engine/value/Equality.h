#pragma once

#include "engine/value/Value.h"

/// Equality, and a fast hash that agrees with it, for Stagelight's own tables. Python and Scala agree on
/// both: 1 equals 1.0. The hashes that place keys in partitions are the languages' own.
namespace stagelight {

namespace detail {
STAGELIGHT_OUT_OF_LINE bool equalsSlowly(const Value &left, const Value &right);
STAGELIGHT_OUT_OF_LINE std::uint64_t hashSlowly(const Value &value);
} // namespace detail

/// As containers compare their items: a value always equals itself, even NaN.
inline bool equals(const Value &left, const Value &right) {
    return left.isIdentical(right) ||
           ((!left.isInlineString() || right.is(Kind::Other)) && detail::equalsSlowly(left, right));
}

inline std::uint64_t mixHash(std::uint64_t first, std::uint64_t second) {
    const std::uint64_t mixed = (first * 0x9E3779B97F4A7C15) ^ std::rotl(second * 0xC2B2AE3D27D4EB4F, 29);
    return (mixed ^ (mixed >> 32)) * 0xD6E8FEB86659FD93;
}

/// Its high bits are the well-mixed ones. Raises a TypeError for a value that cannot be a key.
STAGELIGHT_INLINE inline std::uint64_t keyHash(const Value &value) {
    if (value.isInlineString()) {
        return mixHash(value.bits()[0], value.bits()[1]);
    }
    return value.isInteger() ? mixHash(value.bits()[0], 0) : detail::hashSlowly(value);
}

} // namespace stagelight
