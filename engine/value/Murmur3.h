#pragma once

#include <bit>
#include <cstdint>

/// The steps of 32-bit MurmurHash3. Scala and Spark each feed them in their own way.
namespace stagelight::murmur3 {

constexpr std::uint32_t mixLast(std::uint32_t hash, std::uint32_t block) {
    return hash ^ (std::rotl(block * 0xCC9E2D51U, 15) * 0x1B873593U);
}

constexpr std::uint32_t mix(std::uint32_t hash, std::uint32_t block) {
    return std::rotl(mixLast(hash, block), 13) * 5 + 0xE6546B64U;
}

constexpr std::uint32_t finish(std::uint32_t hash, std::uint32_t length) {
    hash ^= length;
    hash = (hash ^ (hash >> 16)) * 0x85EBCA6BU;
    hash = (hash ^ (hash >> 13)) * 0xC2B2AE35U;
    return hash ^ (hash >> 16);
}

} // namespace stagelight::murmur3
