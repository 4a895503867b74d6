#include "engine/value/python/PythonHash.h"

#include "engine/value/Text.h"

#include <algorithm>
#include <cmath>

namespace stagelight::py {
namespace {

/// SipHash-1-3 with a key of zero.
class SipHash {
public:
    void absorb(std::uint64_t word) {
        d ^= word;
        round();
        a ^= word;
    }
    std::uint64_t finish() {
        c ^= 0xFF;
        round();
        round();
        round();
        return a ^ b ^ c ^ d;
    }

private:
    void round() {
        a += b;
        c += d;
        b = std::rotl(b, 13) ^ a;
        d = std::rotl(d, 16) ^ c;
        a = std::rotl(a, 32) + d;
        c += b;
        b = std::rotl(b, 17) ^ c;
        d = std::rotl(d, 21) ^ a;
        c = std::rotl(c, 32);
    }

    std::uint64_t a = 0x736F6D6570736575;
    std::uint64_t b = 0x646F72616E646F6D;
    std::uint64_t c = 0x6C7967656E657261;
    std::uint64_t d = 0x7465646279746573;
};

/// `tail` holds the bytes that are left over after whole words.
STAGELIGHT_INLINE_ITS_CALLS std::int64_t hashWords(std::string_view bytes, std::uint64_t tail) {
    SipHash hash;
    for (std::uint64_t at = 0, word = 0; at + sizeof word <= bytes.size(); at += sizeof word) {
        std::memcpy(&word, bytes.data() + at, sizeof word);
        hash.absorb(word);
    }
    hash.absorb(tail | std::uint64_t{bytes.size()} << 56);
    return bytes.empty() ? 0 : finishHash(hash.finish());
}

} // namespace

std::int64_t hashFloat(double number) {
    if (!std::isfinite(number)) {
        constexpr std::int64_t infinity = 314159;
        return std::isnan(number) ? 0 : number > 0 ? infinity : -infinity;
    }
    int exponent = 0;
    const auto digits = static_cast<std::uint64_t>(std::ldexp(std::frexp(std::abs(number), &exponent), 53));
    // Modulo 2^61 - 1, multiplying by a power of two is a rotation.
    const int turn = ((exponent - 53) % 61 + 61) % 61;
    const std::uint64_t hash = (digits << turn & hashModulus) | digits >> (61 - turn);
    return finishHash(number < 0 ? 0 - hash : hash);
}

std::int64_t hashBytes(std::string_view bytes) {
    std::uint64_t tail = 0;
    bytes.copy(reinterpret_cast<char *>(&tail), sizeof tail, bytes.size() / sizeof tail * sizeof tail);
    return hashWords(bytes, tail);
}

std::int64_t hashString(const Value &string) {
    std::string_view text = string.asString();
    if (isAscii(string)) {
        // A string is padded with zeros, but for an inline one's last byte, which is its size.
        std::uint64_t tail = 0;
        std::memcpy(&tail, text.data() + text.size() / sizeof tail * sizeof tail, sizeof tail);
        return hashWords(text, tail);
    }
    // CPython stores every character of a string as wide as the widest needs.
    char32_t widest = 0;
    for (std::string_view rest = text; !rest.empty();) {
        widest = std::max(widest, takeCodePoint(rest));
    }
    const int width = widest <= 0xFF ? 1 : widest <= 0xFFFF ? 2 : 4;
    std::string stored;
    while (!text.empty()) {
        stored.append(std::bit_cast<std::array<char, 4>>(takeCodePoint(text)).data(), width);
    }
    return hashBytes(stored);
}

std::int64_t hashTuple(std::span<const std::int64_t> items) {
    constexpr std::uint64_t start = 2870177450012600261;
    std::uint64_t hash = start;
    for (const std::int64_t item : items) {
        hash = std::rotl(hash + static_cast<std::uint64_t>(item) * 14029467366897019727U, 31) *
               11400714785074694791U;
    }
    hash += items.size() ^ start ^ 3527539;
    return hash == UINT64_MAX ? 1546275796 : static_cast<std::int64_t>(hash);
}

std::int64_t hashFrozenSet(std::span<const std::int64_t> items) {
    std::uint64_t hash = (items.size() + 1) * 1927868237;
    for (const std::int64_t item : items) {
        const auto bits = static_cast<std::uint64_t>(item);
        hash ^= (bits ^ 89869747 ^ bits << 16) * 3644798167;
    }
    hash = (hash ^ hash >> 11 ^ hash >> 25) * 69069 + 907133923;
    return hash == UINT64_MAX ? 590923713 : static_cast<std::int64_t>(hash);
}

} // namespace stagelight::py
