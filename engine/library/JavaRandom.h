#pragma once

#include <cstdint>

namespace stagelight {

/// The numbers that java.util.Random makes from a source of bits.
template <class Source>
class JavaNumbers {
public:
    std::int32_t nextInt() { return bits(32); }
    std::int32_t nextInt(std::int32_t bound) {
        if ((bound & (bound - 1)) == 0) {
            return static_cast<std::int32_t>((std::int64_t{bound} * bits(31)) >> 31);
        }
        while (true) {
            // Draws from the last, incomplete run of `bound` numbers would favour small results.
            const std::int64_t drawn = bits(31);
            if (drawn - drawn % bound + bound - 1 <= INT32_MAX) {
                return static_cast<std::int32_t>(drawn % bound);
            }
        }
    }
    std::int64_t nextLong() {
        const std::uint64_t high = static_cast<std::uint64_t>(bits(32)) << 32;
        return static_cast<std::int64_t>(high + static_cast<std::uint64_t>(std::int64_t{bits(32)}));
    }
    double nextDouble() {
        const std::int64_t high = std::int64_t{bits(26)} << 27;
        return static_cast<double>(high + bits(27)) * 0x1p-53;
    }

private:
    friend Source;
    JavaNumbers() = default;
    std::int32_t bits(int count) { return static_cast<Source *>(this)->next(count); }
};

/// java.util.Random, bit for bit.
class JavaRandom : public JavaNumbers<JavaRandom> {
public:
    explicit JavaRandom(std::int64_t seed) : state((static_cast<std::uint64_t>(seed) ^ multiplier) & mask) {}

    std::int32_t next(int bits) {
        state = (state * multiplier + 11) & mask;
        return static_cast<std::int32_t>(state >> (48 - bits));
    }

private:
    static constexpr std::uint64_t multiplier = 0x5DEECE66D;
    static constexpr std::uint64_t mask = (std::uint64_t{1} << 48) - 1;

    std::uint64_t state;
};

} // namespace stagelight
