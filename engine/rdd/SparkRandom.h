#pragma once

#include "engine/library/JavaRandom.h"

#include <array>
#include <cstddef>

/// The generators behind Spark's sampling on the JVM, bit for bit.
namespace stagelight {

class XorShiftRandom : public JavaNumbers<XorShiftRandom> {
public:
    explicit XorShiftRandom(std::int64_t seed);
    std::int32_t next(int bits);

private:
    std::uint64_t state;
};

/// Poisson draws as Commons Math makes them for means below 40, from its WELL19937c generator.
class PoissonDraws {
public:
    PoissonDraws(double mean, std::int64_t seed);
    int next();

private:
    static constexpr std::size_t poolSize = 624;
    std::uint32_t nextBits(int bits);

    double mean;
    std::array<std::uint32_t, poolSize> pool{};
    std::size_t index = 0;
};

/// Scala's `byteswap32`, with which Spark spreads its seeds.
std::int32_t scrambleSeed(std::int32_t value);

} // namespace stagelight
