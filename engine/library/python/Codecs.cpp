#include "engine/library/python/Codecs.h"

#include "engine/library/Encodings.h"
#include "engine/library/python/Objects.h"
#include "engine/value/Text.h"
#include "engine/value/python/PythonText.h"

#include <algorithm>

namespace stagelight::py {
namespace {

struct Codec {
    std::string_view aliases; ///< Without hyphens or underscores.
    std::string converter;
    std::string_view shown; ///< In Python's errors.
    std::string_view mark;
};

Codec codecNamed(std::string_view encoding) {
    static const auto common = std::to_array<Codec>({
        {"utf8 u8 utf", "UTF-8", "utf-8"},
        {"utf8sig", "UTF-8", "utf-8", "\xEF\xBB\xBF"},
        {"ascii usascii", "ASCII", "ascii"},
        {"latin1 iso88591 latin l1", "ISO-8859-1", "latin-1"},
        {"utf16", "UTF-16LE", "utf-16-le", "\xFF\xFE"},
        {"utf16le", "UTF-16LE", "utf-16-le"},
        {"utf16be", "UTF-16BE", "utf-16-be"},
    });
    if (encoding == "utf-8") {
        return common.front();
    }
    std::string name(encoding);
    std::ranges::transform(name, name.begin(), [](char letter) {
        return letter == '_' ? '-' : letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter;
    });
    std::string bare = name;
    std::erase(bare, '-');
    if (const auto *found =
            std::ranges::find_if(common, [&](const Codec &codec) { return isAmong(bare, codec.aliases); });
        found != common.end()) {
        return *found;
    }
    if (isAmong(bare, "unicodeescape rawunicodeescape utf32 utf7 idna punycode macroman")) {
        unsupported(fmt::format("the encoding '{}'", encoding));
    }
    if (!isKnownEncoding(name)) {
        fail("LookupError", fmt::format("unknown encoding: {}", encoding),
             "Common ones are 'utf-8', 'latin-1' and 'cp1252'.");
    }
    return {.converter = name, .shown = "charmap"};
}

[[noreturn]] void refuseErrorHandler(std::string_view errors) {
    if (isAmong(errors, "surrogateescape surrogatepass namereplace")) {
        unsupported(fmt::format("errors='{}'", errors));
    }
    fail("LookupError", fmt::format("unknown error handler name '{}'", errors));
}

std::string_view whyUndecodable(const Codec &codec, std::string_view bytes, std::size_t start,
                                std::size_t size) {
    if (codec.shown == "utf-8") {
        const auto first = static_cast<std::uint8_t>(bytes[start]);
        return first < 0xC2 || first > 0xF4   ? "invalid start byte"
               : start + size == bytes.size() ? "unexpected end of data"
                                              : "invalid continuation byte";
    }
    return codec.shown == "ascii"     ? "ordinal not in range(128)"
           : codec.shown == "charmap" ? "character maps to <undefined>"
           : size == 1                ? "truncated data"
                                      : "illegal encoding";
}

/// Python reports a whole run of characters that cannot be encoded.
[[noreturn]] void failToEncode(const Codec &codec, std::string_view text, std::size_t start,
                               std::size_t size) {
    const std::size_t position = countCodePoints(text.substr(0, start));
    std::size_t run = 0;
    for (std::string_view rest = text.substr(start); !rest.empty(); ++run) {
        const std::string_view from = rest;
        takeCodePoint(rest);
        if (!encodeText(from.substr(0, from.size() - rest.size()), codec.converter,
                        [](std::size_t, std::size_t) { return ""; })
                 .empty()) {
            break;
        }
    }
    fail("UnicodeEncodeError",
         fmt::format("'{}' codec can't encode {}: {}", codec.shown,
                     run > 1 ? fmt::format("characters in position {}-{}", position, position + run - 1)
                             : fmt::format("character '{}' in position {}",
                                           escapeNonAscii(text.substr(start, size)), position),
                     codec.shown == "charmap" ? "character maps to <undefined>"
                     : codec.shown == "ascii" ? "ordinal not in range(128)"
                                              : "ordinal not in range(256)"),
         "Use 'utf-8', or pass errors='ignore' to drop such characters.");
}

} // namespace

void checkEncoding(std::string_view encoding) {
    codecNamed(encoding);
}

std::string decode(std::string_view bytes, std::string_view encoding, std::string_view errors) {
    Codec codec = codecNamed(encoding);
    if (codec.mark.size() == 2 && bytes.starts_with("\xFE\xFF")) {
        codec = codecNamed("utf-16-be");
        bytes.remove_prefix(2);
    } else if (bytes.starts_with(codec.mark)) {
        bytes.remove_prefix(codec.mark.size());
    }
    return decodeText(bytes, codec.converter, [&](std::size_t start, std::size_t size) -> std::string {
        if (errors == "ignore" || errors == "replace") {
            return errors == "ignore" ? "" : "\uFFFD";
        }
        if (errors == "backslashreplace") {
            const std::string quoted = bytesRepr(bytes.substr(start, size));
            return quoted.substr(2, quoted.size() - 3);
        }
        if (errors != "strict") {
            refuseErrorHandler(errors);
        }
        fail("UnicodeDecodeError",
             fmt::format("'{}' codec can't decode {}: {}", codec.shown,
                         size > 1 ? fmt::format("bytes in position {}-{}", start, start + size - 1)
                                  : fmt::format("byte {:#04x} in position {}",
                                                static_cast<std::uint8_t>(bytes[start]), start),
                         whyUndecodable(codec, bytes, start, size)),
             fmt::format("Line {} is not {} text. Name its real encoding, such as encoding='latin-1', or "
                         "pass errors='ignore'.",
                         std::ranges::count(bytes.substr(0, start), '\n') + 1, encoding));
    });
}

std::string encode(std::string_view text, std::string_view encoding, std::string_view errors, bool isStart) {
    const Codec codec = codecNamed(encoding);
    std::string bytes =
        encodeText(text, codec.converter, [&](std::size_t start, std::size_t size) -> std::string {
            std::string_view character = text.substr(start, size);
            if (errors == "ignore" || errors == "replace") {
                return errors == "ignore" ? "" : "?";
            }
            if (errors == "backslashreplace") {
                return escapeNonAscii(character);
            }
            if (errors == "xmlcharrefreplace") {
                return fmt::format("&#{};", std::uint32_t{takeCodePoint(character)});
            }
            if (errors != "strict") {
                refuseErrorHandler(errors);
            }
            failToEncode(codec, text, start, size);
        });
    return bytes.insert(0, isStart ? codec.mark : "");
}

} // namespace stagelight::py
