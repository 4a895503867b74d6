#include "engine/library/python/PythonRandom.h"

#include <algorithm>
#include <cmath>
#include <random>

namespace stagelight {
namespace {

/// Fills the twister's state from an array of words, by its authors' scheme, which Python uses.
struct ArraySeeding {
    using result_type = std::uint32_t; // NOLINT(readability-identifier-naming): a seed sequence needs it

    template <class Word>
    void generate(Word *begin, Word *end) const {
        std::array<std::uint32_t, std::mt19937::state_size> state{19650218};
        const auto spread = [&](std::size_t at) { return state[at - 1] ^ (state[at - 1] >> 30); };
        for (std::uint32_t at = 1; at < state.size(); ++at) {
            state[at] = 1812433253U * spread(at) + at;
        }
        std::uint32_t at = 1;
        const auto advance = [&] {
            if (++at == state.size()) {
                state.front() = state.back();
                at = 1;
            }
        };
        for (std::size_t round = 0; round < std::max(state.size(), key.size()); ++round, advance()) {
            const auto word = static_cast<std::uint32_t>(round % key.size());
            state[at] = (state[at] ^ (spread(at) * 1664525U)) + key[word] + word;
        }
        for (std::size_t round = 1; round < state.size(); ++round, advance()) {
            state[at] = (state[at] ^ (spread(at) * 1566083941U)) - at;
        }
        state.front() = 0x80000000;
        std::copy_n(state.begin(), end - begin, begin);
    }

    std::span<const std::uint32_t> key;
};

std::vector<std::uint32_t> seedWords(std::int64_t seed) {
    const auto magnitude = seed < 0 ? 0 - static_cast<std::uint64_t>(seed) : seed;
    std::vector<std::uint32_t> words{static_cast<std::uint32_t>(magnitude)};
    if (magnitude > UINT32_MAX) {
        words.push_back(static_cast<std::uint32_t>(magnitude >> 32));
    }
    return words;
}

} // namespace

struct PythonRandom::Twister {
    std::mt19937 next;
};

PythonRandom::PythonRandom(std::int64_t seed) : PythonRandom(seedWords(seed)) {}

PythonRandom::PythonRandom(std::span<const std::uint32_t> key) {
    ArraySeeding seeding{key};
    twister = std::make_unique<Twister>(Twister{std::mt19937(seeding)});
}

PythonRandom::PythonRandom(const PythonRandom &other) : twister(std::make_unique<Twister>(*other.twister)) {}

PythonRandom &PythonRandom::operator=(const PythonRandom &other) {
    if (this != &other) {
        *twister = *other.twister;
    }
    return *this;
}

PythonRandom::~PythonRandom() = default;

double PythonRandom::random() {
    const std::uint64_t high = bits(27);
    return static_cast<double>(high << 26 | bits(26)) * 0x1p-53;
}

std::uint64_t PythonRandom::bits(int count) {
    const std::uint64_t low = twister->next();
    return count <= 32 ? low >> (32 - count) : low | bits(count - 32) << 32;
}

std::uint64_t PythonRandom::below(std::uint64_t limit) {
    while (true) {
        if (const std::uint64_t drawn = bits(static_cast<int>(std::bit_width(limit))); drawn < limit) {
            return drawn;
        }
    }
}

std::int64_t PythonRandom::randint(std::int64_t low, std::int64_t high) {
    return static_cast<std::int64_t>(low + below(static_cast<std::uint64_t>(high) - low + 1));
}

double PythonRandom::expovariate(double rate) {
    return -std::log(1 - random()) / rate;
}

void PythonRandom::shuffle(std::vector<Value> &items) {
    for (std::size_t size = items.size(); size > 1; --size) {
        std::swap(items[size - 1], items[below(size)]);
    }
}

std::string_view PythonRandom::state() const {
    static_assert(std::is_trivially_copyable_v<Twister>);
    return {reinterpret_cast<const char *>(twister.get()), sizeof(Twister)};
}

void PythonRandom::restore(std::string_view state) {
    state.copy(reinterpret_cast<char *>(twister.get()), sizeof(Twister));
}

} // namespace stagelight
