#pragma once

#include <cstdint>
#include <span>
#include <vector>

/// The positions of keys with these hash codes, in the order in which Scala's collections give them.
namespace stagelight::scalalib {

/// As an immutable HashSet does.
std::vector<std::uint32_t> trieOrder(std::span<const std::int32_t> hashCodes);
/// As a mutable HashSet that starts with so many buckets does.
std::vector<std::uint32_t> bucketOrder(std::span<const std::int32_t> hashCodes, std::size_t buckets = 16);

} // namespace stagelight::scalalib
