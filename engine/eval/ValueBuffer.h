#pragma once

#include "engine/value/Value.h"

#include <memory>

namespace stagelight {

/// The arguments or slots of one call: on the stack when they are few.
class ValueBuffer {
public:
    STAGELIGHT_INLINE explicit ValueBuffer(std::size_t size)
        : first(size <= inlineCount ? reinterpret_cast<Value *>(room.data())
                                    : std::allocator<Value>().allocate(size)),
          count(size) {
        std::uninitialized_default_construct_n(first, count);
    }
    STAGELIGHT_INLINE ~ValueBuffer() {
        std::destroy_n(first, count);
        if (count > inlineCount) {
            std::allocator<Value>().deallocate(first, count);
        }
    }
    ValueBuffer(const ValueBuffer &) = delete;
    ValueBuffer &operator=(const ValueBuffer &) = delete;

    Value &operator[](std::size_t index) { return first[index]; }
    std::span<Value> values() { return {first, count}; }

private:
    static constexpr std::size_t inlineCount = 8;

    alignas(Value) std::array<std::byte, inlineCount * sizeof(Value)> room;
    Value *first;
    std::size_t count;
};

} // namespace stagelight
