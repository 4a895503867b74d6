#include "engine/library/Unicode.h"

#include "engine/value/Text.h"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace stagelight {
namespace {

utf8proc_int32_t codeOf(char32_t character) {
    return static_cast<utf8proc_int32_t>(character);
}

/// Flips the case of the letters from `first` on, in a word of eight ASCII bytes.
std::uint64_t flipAsciiCase(std::uint64_t word, char first) {
    constexpr std::uint64_t eachByte = 0x0101010101010101;
    const std::uint64_t inRange =
        (word + eachByte * (0x80 - first)) & ~(word + eachByte * (0x80 - first - 26));
    return word ^ (inRange & eachByte * 0x80) >> 2;
}

Value flipAsciiCase(const Value &string, char first) {
    if (string.isInlineString()) {
        return Value::fromBits(flipAsciiCase(string.bits()[0], first),
                               flipAsciiCase(string.bits()[1], first));
    }
    // Nothing else has seen the copy yet, and its padding lets the last word overhang.
    Value flipped = Value::string(string.asString());
    char *characters = const_cast<char *>(flipped.asString().data());
    for (std::size_t at = 0, size = flipped.asString().size(); at < size; at += sizeof(std::uint64_t)) {
        std::uint64_t word = 0;
        std::memcpy(&word, characters + at, sizeof word);
        word = flipAsciiCase(word, first);
        std::memcpy(characters + at, &word, sizeof word);
    }
    return flipped;
}

/// A small letter that folds to several, such as ß or a ligature, has no capital but theirs.
std::u32string lettersOf(char32_t character) {
    std::array<utf8proc_int32_t, 4> folded{};
    const bool isSmall = character >= 0x80 && utf8proc_category(codeOf(character)) == UTF8PROC_CATEGORY_LL;
    const auto count = isSmall ? utf8proc_decompose_char(codeOf(character), folded.data(), folded.size(),
                                                         UTF8PROC_CASEFOLD, nullptr)
                               : 0;
    return count > 1 ? std::u32string(folded.begin(), folded.begin() + count) : std::u32string(1, character);
}

} // namespace

Value upperCased(const Value &string) {
    if (isAscii(string)) {
        return flipAsciiCase(string, 'a');
    }
    std::string upper;
    for (std::string_view rest = string.asString(); !rest.empty();) {
        for (const char32_t letter : lettersOf(takeCodePoint(rest))) {
            appendCodePoint(upper, utf8proc_toupper(codeOf(letter)));
        }
    }
    return Value::string(upper);
}

Value lowerCased(const Value &string) {
    if (isAscii(string)) {
        return flipAsciiCase(string, 'A');
    }
    std::string lower;
    char32_t previous = U' ';
    for (std::string_view rest = string.asString(); !rest.empty();) {
        const char32_t character = takeCodePoint(rest);
        std::string_view after = rest;
        if (character < 0x80) {
            lower +=
                static_cast<char>(character >= 'A' && character <= 'Z' ? character + ('a' - 'A') : character);
        } else if (character == U'Σ' && isCased(previous) &&
                   (after.empty() || !isCased(takeCodePoint(after)))) {
            lower += "ς";
        } else if (character == U'İ') {
            lower += "i\u0307";
        } else {
            appendCodePoint(lower, utf8proc_tolower(codeOf(character)));
        }
        previous = character;
    }
    return Value::string(lower);
}

void appendTitleCase(std::string &text, char32_t character) {
    std::u32string letters = lettersOf(character);
    letters.front() = utf8proc_totitle(codeOf(letters.front()));
    for (const char32_t letter : letters) {
        appendCodePoint(text, letter);
    }
}

bool isLetter(char32_t character) {
    return character < 0x80 ? (character | 0x20) - U'a' < 26 : generalCategory(character).front() == 'L';
}

bool isUpperCase(char32_t character) {
    return utf8proc_category(codeOf(character)) == UTF8PROC_CATEGORY_LU ||
           utf8proc_isupper(codeOf(character));
}

bool isLowerCase(char32_t character) {
    return utf8proc_category(codeOf(character)) == UTF8PROC_CATEGORY_LL ||
           utf8proc_islower(codeOf(character)) || character == U'ª' || character == U'º';
}

bool isTitleCase(char32_t character) {
    return utf8proc_category(codeOf(character)) == UTF8PROC_CATEGORY_LT;
}

std::string_view generalCategory(char32_t character) {
    return utf8proc_category_string(codeOf(character));
}

int combiningClass(char32_t character) {
    return utf8proc_get_property(codeOf(character))->combining_class;
}

int decimalDigitValue(char32_t character) {
    // Unicode keeps each script's digits together, from zero to nine.
    int run = 0;
    while (utf8proc_category(codeOf(character) - run) == UTF8PROC_CATEGORY_ND) {
        ++run;
    }
    return run == 0 ? -1 : (run - 1) % 10;
}

std::string normalized(std::string_view text, TextForm form) {
    constexpr std::array<int, 5> options{UTF8PROC_COMPOSE, UTF8PROC_DECOMPOSE,
                                         UTF8PROC_COMPOSE | UTF8PROC_COMPAT,
                                         UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT, UTF8PROC_CASEFOLD};
    utf8proc_uint8_t *mapped = nullptr;
    const auto size = utf8proc_map(
        reinterpret_cast<const utf8proc_uint8_t *>(text.data()), std::ssize(text), &mapped,
        static_cast<utf8proc_option_t>(options.at(static_cast<std::size_t>(form)) | UTF8PROC_STABLE));
    const std::unique_ptr<void, void (*)(void *)> owner(mapped, std::free);
    if (size < 0) {
        throw std::bad_alloc();
    }
    return {reinterpret_cast<const char *>(mapped), static_cast<std::size_t>(size)};
}

std::size_t offsetOfCodePoint(std::string_view text, std::size_t index) {
    std::string_view rest = text;
    for (; index > 0 && !rest.empty(); --index) {
        takeCodePoint(rest);
    }
    return text.size() - rest.size();
}

char32_t takeLastCodePoint(std::string_view &text) {
    std::size_t start = text.size() - 1;
    while ((text[start] & 0xC0) == 0x80) {
        --start;
    }
    std::string_view last = text.substr(start);
    text.remove_suffix(last.size());
    return takeCodePoint(last);
}

std::string characterText(char32_t character) {
    std::string text;
    appendCodePoint(text, character);
    return text;
}

} // namespace stagelight
