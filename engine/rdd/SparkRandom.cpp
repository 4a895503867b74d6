#include "engine/rdd/SparkRandom.h"

#include "engine/value/Murmur3.h"
#include "engine/value/ProgramError.h"

#include <boost/endian/conversion.hpp>

#include <cmath>

namespace stagelight {

XorShiftRandom::XorShiftRandom(std::int64_t seed) {
    const std::uint64_t bytes = boost::endian::endian_reverse(static_cast<std::uint64_t>(seed));
    const auto hash = [&](std::uint32_t start) {
        const std::uint32_t half = murmur3::mix(start, static_cast<std::uint32_t>(bytes));
        return murmur3::finish(murmur3::mix(half, static_cast<std::uint32_t>(bytes >> 32)), 8);
    };
    const std::uint32_t low = hash(0x3C074A61);
    state = std::uint64_t{hash(low)} << 32 | low;
}

std::int32_t XorShiftRandom::next(int bits) {
    state ^= state << 21;
    state ^= state >> 35;
    state ^= state << 4;
    return static_cast<std::int32_t>(state & ((std::uint64_t{1} << bits) - 1));
}

PoissonDraws::PoissonDraws(double mean, std::int64_t seed) : mean(mean) {
    if (mean >= 40) {
        unsupported("sampling with replacement at a fraction of 40 or more");
    }
    pool[0] = static_cast<std::uint32_t>(seed >> 32);
    pool[1] = static_cast<std::uint32_t>(seed);
    for (std::size_t at = 2; at < poolSize; ++at) {
        const std::int64_t earlier = static_cast<std::int32_t>(pool[at - 2]);
        pool[at] = static_cast<std::uint32_t>(1812433253 * (earlier ^ (earlier >> 30)) +
                                              static_cast<std::int64_t>(at));
    }
}

std::uint32_t PoissonDraws::nextBits(int bits) {
    const auto ahead = [&](std::size_t distance) -> std::uint32_t & {
        return pool[(index + distance) % poolSize];
    };
    constexpr std::uint32_t topBit = 0x80000000;
    std::uint32_t &last = ahead(poolSize - 1);
    std::uint32_t &beforeLast = ahead(poolSize - 2);
    const std::uint32_t joined = (last & topBit) | (beforeLast & ~topBit);
    const std::uint32_t first = ahead(0) ^ (ahead(0) << 25) ^ ahead(70) ^ (ahead(70) >> 27);
    const std::uint32_t second = (ahead(179) >> 9) ^ ahead(449) ^ (ahead(449) >> 1);
    const std::uint32_t both = first ^ second;
    std::uint32_t drawn = joined ^ first ^ (first << 9) ^ second ^ (second << 21) ^ both ^ (both >> 21);
    ahead(0) = both;
    last = drawn;
    beforeLast &= topBit;
    index = (index + poolSize - 1) % poolSize;
    drawn ^= (drawn << 7) & 0xE46E1700;
    drawn ^= (drawn << 15) & 0x9B868000;
    return drawn >> (32 - bits);
}

int PoissonDraws::next() {
    const double threshold = std::exp(-mean);
    int count = 0;
    for (double product = 1; count < 1000 * mean; ++count) {
        const std::uint64_t high = std::uint64_t{nextBits(26)} << 26;
        product *= static_cast<double>(high | nextBits(26)) * 0x1p-52;
        if (product < threshold) {
            break;
        }
    }
    return count;
}

std::int32_t scrambleSeed(std::int32_t value) {
    constexpr std::uint32_t factor = 0x9E3775CD;
    return static_cast<std::int32_t>(
        boost::endian::endian_reverse(static_cast<std::uint32_t>(value) * factor) * factor);
}

} // namespace stagelight
