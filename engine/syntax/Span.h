#pragma once

#include <compare>
#include <cstdint>

namespace stagelight {

/// A range of bytes in a program's text exactly as saved, with its byte order mark and line ends.
struct Span {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    bool empty() const { return begin == end; }
    std::uint32_t size() const { return end - begin; }
    bool contains(std::uint32_t offset) const { return begin <= offset && offset < end; }
    bool contains(Span other) const { return begin <= other.begin && other.end <= end; }
    auto operator<=>(const Span &) const = default;
};

} // namespace stagelight
