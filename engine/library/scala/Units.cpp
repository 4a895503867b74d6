#include "engine/library/scala/Strings.h"
#include "engine/value/Text.h"

#include <algorithm>

namespace stagelight::scalalib {

std::u16string unitsOf(std::string_view text) {
    std::u16string units;
    while (!text.empty()) {
        const char32_t code = takeCodePoint(text);
        if (code > 0xFFFF) {
            units += static_cast<char16_t>(0xD800 + ((code - 0x10000) >> 10));
        }
        units += static_cast<char16_t>(code > 0xFFFF ? 0xDC00 + (code & 0x3FF) : code);
    }
    return units;
}

Value stringOf(std::u16string_view units) {
    std::string text;
    for (std::size_t at = 0; at < units.size(); ++at) {
        char32_t code = units[at];
        if ((code & 0xFC00) == 0xD800 && at + 1 < units.size() && (units[at + 1] & 0xFC00) == 0xDC00) {
            code = 0x10000 + ((code & 0x3FF) << 10) + (units[++at] & 0x3FF);
        }
        appendCodePoint(text, (code & ~0x7FFU) == 0xD800 ? U'?' : code);
    }
    return Value::string(text);
}

Value stringOfUnits(std::span<const Value> characters) {
    std::u16string units(characters.size(), 0);
    std::ranges::transform(characters, units.begin(),
                           [](const Value &unit) { return static_cast<char16_t>(unit.asInteger()); });
    return stringOf(units);
}

Ref<Iterator> iterateUnits(const Value &string) {
    return makeIterator([string, at = std::size_t{0}, pending = std::u16string()](Value &unit) mutable {
        std::string_view rest = string.asString().substr(at);
        if (pending.empty() && !rest.empty()) {
            const std::string_view before = rest;
            takeCodePoint(rest);
            at += before.size() - rest.size();
            pending = unitsOf(before.substr(0, before.size() - rest.size()));
        }
        if (pending.empty()) {
            return false;
        }
        unit = Value::character(pending.front());
        pending.erase(0, 1);
        return true;
    });
}

std::int64_t unitsBefore(const Value &string, std::size_t offset) {
    if (isAscii(string)) {
        return static_cast<std::int64_t>(offset);
    }
    const std::string_view text = string.asString().substr(0, offset);
    return static_cast<std::int64_t>(countCodePoints(text)) +
           std::ranges::count_if(text, [](unsigned char byte) { return byte >= 0xF0; });
}

std::int64_t unitCount(const Value &string) {
    return unitsBefore(string, string.asString().size());
}

Value unitSlice(const Value &string, std::int64_t from, std::int64_t until) {
    if (isAscii(string)) {
        return Value::string(string.asString().substr(from, until - from));
    }
    return stringOf(std::u16string_view(unitsOf(string.asString())).substr(from, until - from));
}

int compareStrings(std::string_view left, std::string_view right) {
    const auto [first, second] = std::ranges::mismatch(left, right);
    const auto isPlain = [](char byte) { return static_cast<unsigned char>(byte) < 0x80; };
    if (first != left.end() && second != right.end() && isPlain(*first) && isPlain(*second)) {
        return *first - *second;
    }
    if (isAscii(left) && isAscii(right)) {
        return static_cast<int>(std::ssize(left) - std::ssize(right));
    }
    const std::u16string own = unitsOf(left);
    const std::u16string other = unitsOf(right);
    const auto [unit, otherUnit] = std::ranges::mismatch(own, other);
    return unit != own.end() && otherUnit != other.end()
               ? *unit - *otherUnit
               : static_cast<int>(std::ssize(own) - std::ssize(other));
}

} // namespace stagelight::scalalib
