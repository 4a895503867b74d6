#pragma once

#include <utility>

namespace stagelight {

/// Says, for as long as it lives, whether what this thread serializes is captured by a function on its way to
/// tasks. The JVM refuses an instance there unless its class is Serializable, though it may be cached, or be
/// reached through an `object`.
class ClosureScope {
public:
    explicit ClosureScope(bool isCaptured) : outer(std::exchange(inside, isCaptured)) {}
    ~ClosureScope() { inside = outer; }
    ClosureScope(const ClosureScope &) = delete;
    ClosureScope &operator=(const ClosureScope &) = delete;

    static bool isInside() { return inside; }

private:
    static inline thread_local bool inside = false;
    bool outer;
};

} // namespace stagelight
