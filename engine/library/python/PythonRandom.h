#pragma once

#include "engine/value/Value.h"

#include <memory>

namespace stagelight {

/// Draws exactly the numbers that Python's `random.Random` draws from the same seed.
class PythonRandom {
public:
    explicit PythonRandom(std::int64_t seed);
    /// From the 32-bit words of a seed of any size, least significant first.
    explicit PythonRandom(std::span<const std::uint32_t> key);
    PythonRandom(const PythonRandom &other);
    PythonRandom &operator=(const PythonRandom &other);
    ~PythonRandom();

    /// In [0, 1).
    double random();
    /// Between 1 and 64 random bits.
    std::uint64_t bits(int count);
    /// In [0, limit), for a limit above zero.
    std::uint64_t below(std::uint64_t limit);
    /// Both ends included.
    std::int64_t randint(std::int64_t low, std::int64_t high);
    double expovariate(double rate);
    void shuffle(std::vector<Value> &items);

    /// For making a copy on another thread.
    std::string_view state() const;
    void restore(std::string_view state);

private:
    struct Twister;
    std::unique_ptr<Twister> twister;
};

} // namespace stagelight
