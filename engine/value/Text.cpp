#include "engine/value/Text.h"

#include <boost/locale/utf.hpp>

#include <algorithm>

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace stagelight {
namespace {

using Utf8 = boost::locale::utf::utf_traits<char>;
constexpr std::size_t scanWidth = 64;
static_assert(LongString::padding >= scanWidth);

bool isContinuation(char byte) {
    return (byte & 0xC0) == 0x80;
}

/// One bit for each of 64 bytes that is a separator.
std::uint64_t separatorBits(const char *bytes, AsciiSeparators separators) {
    std::uint64_t bits = 0;
#if defined(__SSE2__)
    const auto within = [](__m128i block, char first, char last) {
        const __m128i distance = _mm_sub_epi8(block, _mm_set1_epi8(first));
        return _mm_cmpeq_epi8(_mm_min_epu8(distance, _mm_set1_epi8(static_cast<char>(last - first))),
                              distance);
    };
#pragma GCC unroll 4
    for (std::size_t at = 0; at < scanWidth; at += 16) {
        const __m128i block = _mm_loadu_si128(reinterpret_cast<const __m128i *>(bytes + at));
        const __m128i found = _mm_or_si128(within(block, separators.first, separators.last),
                                           within(block, separators.otherFirst, separators.otherLast));
        bits |= static_cast<std::uint64_t>(_mm_movemask_epi8(found)) << at;
    }
#else
    for (std::size_t at = 0; at < scanWidth; ++at) {
        const char byte = bytes[at];
        const bool found = (byte >= separators.first && byte <= separators.last) ||
                           (byte >= separators.otherFirst && byte <= separators.otherLast);
        bits |= std::uint64_t{found} << at;
    }
#endif
    return bits;
}

/// Finds the ends of pieces 64 bytes at a time, so that no branch depends on the length of a word.
template <bool KeepsEmpty>
STAGELIGHT_INLINE_ITS_CALLS void splitAscii(const Value &string, AsciiSeparators separators,
                                            std::vector<Value> &pieces) {
    std::array<char, scanWidth + sizeof(Value)> copy;
    std::string_view text = string.asString();
    if (string.isInlineString()) {
        copy.fill(0);
        std::memcpy(copy.data(), text.data(), sizeof(Value));
        text = {copy.data(), text.size()};
    }
    pieces.reserve(std::min<std::size_t>(text.size() / 4 + 2, 64));
    std::size_t start = 0;
    std::uint64_t afterSeparator = 1;
    for (std::size_t block = 0; block <= text.size(); block += scanWidth) {
        std::uint64_t found = separatorBits(text.data() + block, separators);
        if (const std::size_t left = text.size() - block; left < scanWidth) {
            // The end of the text counts as one last separator.
            found = (found & ((std::uint64_t{1} << left) - 1)) | (std::uint64_t{1} << left);
        }
        const std::uint64_t follows = (found << 1) | afterSeparator;
        std::uint64_t starts = KeepsEmpty ? follows : follows & ~found;
        std::uint64_t ends = KeepsEmpty ? found : found & ~follows;
        bool isOpen = afterSeparator == 0;
        for (; ends != 0; ends &= ends - 1) {
            if (!std::exchange(isOpen, false)) {
                start = block + std::countr_zero(starts);
                starts &= starts - 1;
            }
            pieces.push_back(
                Value::paddedString({text.data() + start, block + std::countr_zero(ends) - start}));
        }
        if (starts != 0) {
            start = block + std::countr_zero(starts);
        }
        afterSeparator = found >> (scanWidth - 1);
    }
}

} // namespace

bool isAscii(std::string_view text) {
    std::uint64_t seen = 0;
    std::uint64_t word = 0;
    if (text.size() < sizeof word) {
        return std::ranges::none_of(text, [](char byte) { return (byte & 0x80) != 0; });
    }
    for (std::size_t at = 0; at + sizeof word < text.size(); at += sizeof word) {
        std::memcpy(&word, text.data() + at, sizeof word);
        seen |= word;
    }
    std::memcpy(&word, text.data() + text.size() - sizeof word, sizeof word);
    return ((seen | word) & 0x8080808080808080) == 0;
}

std::size_t countCodePoints(std::string_view text) {
    return text.size() - std::ranges::count_if(text, isContinuation);
}

char32_t takeCodePoint(std::string_view &text) {
    const char *next = text.data();
    const char32_t codePoint = Utf8::decode_valid(next);
    text.remove_prefix(next - text.data());
    return codePoint;
}

void appendCodePoint(std::string &text, char32_t codePoint) {
    Utf8::encode(codePoint, std::back_inserter(text));
}

std::size_t validUtf8Prefix(std::string_view bytes) {
    for (auto next = bytes.begin(); next != bytes.end();) {
        const auto start = next;
        if (!boost::locale::utf::is_valid_codepoint(Utf8::decode(next, bytes.end()))) {
            return start - bytes.begin();
        }
    }
    return bytes.size();
}

std::size_t brokenLength(std::string_view bytes) {
    for (std::size_t size = std::min<std::size_t>(3, bytes.size()); size > 1; --size) {
        const std::string completed = std::string(bytes.substr(0, size)) + "\x80\x80";
        if (validUtf8Prefix(completed) > size) {
            return size;
        }
    }
    return 1;
}

std::string repairUtf8(std::string_view bytes) {
    std::string text;
    while (true) {
        const std::size_t valid = validUtf8Prefix(bytes);
        text += bytes.substr(0, valid);
        bytes.remove_prefix(valid);
        if (bytes.empty()) {
            return text;
        }
        appendCodePoint(text, U'\uFFFD');
        bytes.remove_prefix(brokenLength(bytes));
    }
}

std::string elide(std::string text, std::size_t characters) {
    std::size_t seen = 0;
    std::size_t cut = 0;
    for (std::size_t at = 0; at < text.size() && text.size() > characters; ++at) {
        if (!isContinuation(text[at]) && ++seen >= characters) {
            if (seen > characters) {
                return text.replace(cut, std::string::npos, "…");
            }
            cut = at;
        }
    }
    return text;
}

void splitOnRuns(const Value &string, AsciiSeparators separators, std::vector<Value> &pieces) {
    splitAscii<false>(string, separators, pieces);
}

void splitOnEach(const Value &string, AsciiSeparators separators, std::vector<Value> &pieces) {
    splitAscii<true>(string, separators, pieces);
}

} // namespace stagelight
