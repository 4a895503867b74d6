// Digests, checksums and other ways to spell bytes.

#include "engine/library/time/Scanning.h"
#include "engine/sql/functions/Arithmetic.h"
#include "engine/sql/functions/Lift.h"
#include "engine/sql/functions/Typing.h"
#include "engine/sql/plan/ExprTrees.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/types/Errors.h"
#include "engine/sql/types/Hashing.h"

#include <fmt/format.h>
#include <nettle/base64.h>
#include <nettle/nettle-meta.h>
#include <zlib.h>

#include <algorithm>
#include <charconv>

namespace stagelight::sql {
namespace {

const std::uint8_t *bytesOfText(std::string_view text) {
    return reinterpret_cast<const std::uint8_t *>(text.data());
}

std::string digestOf(const nettle_hash &hash, std::string_view text) {
    std::vector<std::max_align_t> state(hash.context_size / sizeof(std::max_align_t) + 1);
    std::vector<std::uint8_t> digest(hash.digest_size);
    hash.init(state.data());
    hash.update(state.data(), text.size(), bytesOfText(text));
    hash.digest(state.data(), digest.size(), digest.data());
    return fmt::format("{:02x}", fmt::join(digest, ""));
}

std::optional<std::string> secondShaOf(std::string_view text, std::int64_t bits) {
    const nettle_hash *hash = bits == 224                ? &nettle_sha224
                              : bits == 256 || bits == 0 ? &nettle_sha256
                              : bits == 384              ? &nettle_sha384
                              : bits == 512              ? &nettle_sha512
                                                         : nullptr;
    return hash ? std::optional(digestOf(*hash, text)) : std::nullopt;
}

/// In lines of 76 characters, as mail has it.
std::string base64Of(std::string_view text) {
    constexpr std::size_t bytesPerLine = 57;
    std::string lines;
    for (std::size_t at = 0; at < text.size(); at += bytesPerLine) {
        const std::string_view piece = text.substr(at, bytesPerLine);
        std::string line(BASE64_ENCODE_RAW_LENGTH(piece.size()), ' ');
        base64_encode_raw(line.data(), piece.size(), bytesOfText(piece));
        lines += (at == 0 ? "" : "\r\n") + line;
    }
    return lines;
}

/// The first letter, then a digit for each of the next three sounds.
std::string soundexOf(std::string_view text) {
    constexpr std::string_view sounds = "0123012-02245501262301-202";
    const auto soundOf = [&](char byte) {
        return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z' ? sounds[(byte | 0x20) - 'a'] : '\0';
    };
    if (text.empty() || soundOf(text.front()) == 0) {
        return std::string(text);
    }
    std::string code(1, static_cast<char>(text.front() & ~0x20));
    char latest = soundOf(text.front());
    for (const char byte : text.substr(1)) {
        if (const char sound = soundOf(byte);
            sound != '-' && sound != std::exchange(latest, sound) && sound > '0') {
            code += sound;
        }
    }
    code.resize(4, '0');
    return code;
}

/// Digits count up to the first that the base lacks.
std::optional<std::string> inOtherBase(std::string_view text, int from, int to) {
    constexpr int largestBase = 36;
    text = trimBlanks(text);
    if (to < 0 || text.starts_with('-')) {
        unsupported("conv of signed numbers");
    }
    if (text.empty() || std::min(from, to) < 2 || std::max(from, to) > largestBase) {
        return std::nullopt;
    }
    std::uint64_t number = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), number, from).ec ==
        std::errc::result_out_of_range) {
        raiseOverflow(DataType::Long);
    }
    std::array<char, 64> digits{};
    std::string spelt(digits.data(),
                      std::to_chars(digits.data(), digits.data() + digits.size(), number, to).ptr);
    std::ranges::transform(spelt, spelt.begin(), [](char digit) {
        return static_cast<char>(digit >= 'a' ? digit & ~0x20 : digit);
    });
    return spelt;
}

/// Spark makes bytes of a string, but of nothing else.
void needsText(Expr &call) {
    if (const DataType &type = call.children[0]->type;
        !type.is(DataType::String) && !type.is(DataType::Null)) {
        rejectArgument(call, 0, "a string");
    }
}

void needsFlatValues(Expr &call) {
    if (std::ranges::any_of(call.children, [](const ExprPtr &value) { return value->type.isNested(); })) {
        unsupportedAt(call.span, "xxhash64 of arrays, structs or maps");
    }
}

} // namespace

FunctionTable encodingFunctions() {
    using Text = std::string_view;
    return {
        {"md5", "any -> string", "The text's MD5 digest, in hexadecimal.", "md5('wall')",
         strict([](Text text) { return digestOf(nettle_md5, text); }), "", needsText},
        {"sha1 sha", "any -> string", "The text's SHA-1 digest, in hexadecimal.", "sha1('wall')",
         strict([](Text text) { return digestOf(nettle_sha1, text); }), "", needsText},
        {"sha2", "any, int -> string?",
         "The text's SHA-2 digest of 224, 256, 384 or 512 bits, in hexadecimal.", "sha2('wall', 256)",
         strict([](Text text, std::int64_t bits) { return secondShaOf(text, bits); }), "", needsText},
        {"crc32", "any -> long", "The text's CRC-32 checksum.", "crc32('wall')",
         strict([](Text text) { return crc32_z(0, bytesOfText(text), text.size()); }), "", needsText},
        {"base64", "any -> string", "The text's bytes in Base64.", "base64('wall')",
         strict([](Text text) { return base64Of(text); }), "", needsText},
        {"hex", "any -> string", "A whole number, or a text's bytes, in hexadecimal.", "hex(255)",
         strict([](const Value &value) {
             return value.isString()
                        ? fmt::format("{:02X}", fmt::join(std::span(bytesOfText(value.asString()),
                                                                    value.asString().size()),
                                                          ""))
                        : fmt::format("{:X}", static_cast<std::uint64_t>(value.asInteger()));
         }),
         "",
         [](Expr &call) {
             call.children[0] = converted(
                 call.children[0], call.children[0]->type.isNumeric() ? DataType::Long : DataType::String);
         }},
        {"bin", "long -> string", "A whole number in binary.", "bin(5)",
         strict([](std::uint64_t number) { return fmt::format("{:b}", number); })},
        {"conv", "string, int, int -> string?", "A number's digits in another base.", "conv('ff', 16, 2)",
         strict([](Text text, int from, int to) { return inOtherBase(text, from, to); })},
        {"soundex", "string -> string", "A code that English names share if they sound alike.",
         "soundex('Humpty')", strict([](Text text) { return soundexOf(text); })},
        {"xxhash64", "any, any... -> long!", "A hash of these values in 64 bits.", "xxhash64('wall')",
         eachRow([](const Row &row) {
             std::uint64_t hash = firstHashSeed;
             for (std::size_t index = 0; index < row.size(); ++index) {
                 hash = row[index].isNone() ? hash : longHashValue(row[index], row.site.type(index), hash);
             }
             return hash;
         }),
         "", needsFlatValues},
    };
}

} // namespace stagelight::sql
