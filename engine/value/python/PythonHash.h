#pragma once

#include "engine/value/Value.h"

/// CPython's hashes under PYTHONHASHSEED=0. They decide a key's partition and the order of a set.
namespace stagelight::py {

constexpr std::uint64_t hashModulus = (std::uint64_t{1} << 61) - 1;

/// CPython keeps -1 to mean failure.
constexpr std::int64_t finishHash(std::uint64_t hash) {
    return hash == UINT64_MAX ? -2 : static_cast<std::int64_t>(hash);
}

constexpr std::int64_t hashInteger(std::int64_t number) {
    return finishHash(number % static_cast<std::int64_t>(hashModulus));
}
std::int64_t hashFloat(double number);
std::int64_t hashBytes(std::string_view bytes);
std::int64_t hashString(const Value &string);
/// From the hashes of the items.
std::int64_t hashTuple(std::span<const std::int64_t> items);
std::int64_t hashFrozenSet(std::span<const std::int64_t> items);

} // namespace stagelight::py
