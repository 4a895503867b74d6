#include "engine/syntax/Rejections.h"

#include "engine/syntax/Characters.h"
#include "engine/syntax/ParseFailure.h"

#include <fmt/core.h>

namespace stagelight {
namespace {

/// The keyboard's character for one that a word processor puts in its place.
std::string_view plainSpelling(std::int32_t code) {
    switch (code) {
    case U'‘':
    case U'’':
    case U'´':
    case U'′': return "'";
    case U'“':
    case U'”':
    case U'„':
    case U'″': return "\"";
    case U'–':
    case U'—':
    case U'−': return "-";
    case U'×': return "*";
    case U'÷': return "/";
    case U'≤': return "<=";
    case U'≥': return ">=";
    case U'≠': return "!=";
    case U'…': return "...";
    case U'（': return "(";
    case U'）': return ")";
    case U'，': return ",";
    case U'：': return ":";
    default: return {};
    }
}

} // namespace

void checkProgramText(std::string_view text) {
    constexpr std::size_t largestProgram = std::size_t{8} << 20;
    if (text.size() > largestProgram) {
        refuseParse({}, "a program larger than 8 MB",
                    "Keep data in a file of its own and read it from there.");
    }
    const bool utf16 = text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF");
    constexpr std::string_view saveAsUtf8 = "Save the file with the UTF-8 encoding, then open it again.";
    if (const std::size_t found = text.find('\0'); found != std::string_view::npos && !utf16) {
        const auto at = static_cast<std::uint32_t>(found);
        failParse({at, at + 1}, "the file holds a NUL byte, so it is not program text",
                  "Check that this is the program, saved as UTF-8, and not a binary file.");
    }
    for (std::uint32_t at = 0; at < text.size();) {
        const Character character = firstCharacter(text.substr(at));
        if (character.code < 0) {
            failParse({at, at + 1},
                      utf16 ? "the file is UTF-16 text, not UTF-8"
                            : fmt::format("the byte 0x{:02X} is not UTF-8 text",
                                          static_cast<unsigned char>(text[at])),
                      saveAsUtf8);
        }
        at += character.size;
    }
}

void rejectStrayCharacter(std::string_view text, Span character) {
    const std::string_view written = slice(text, character);
    const std::int32_t code = firstCharacter(written).code;
    if (code == 0xA0) {
        failParse(character, "this is a non-breaking space (U+00A0), as pasted from slides or a web page",
                  "Delete it and type an ordinary space.");
    }
    if (isInvisible(code)) {
        failParse(character, fmt::format("there is an invisible character here (U+{:04X})", code),
                  "Delete it, or type this part of the line again.");
    }
    if (const std::string_view plain = plainSpelling(code); !plain.empty()) {
        failParse(character,
                  fmt::format("{} is a {}, as pasted from slides or a document", written,
                              plain == "'" || plain == "\"" ? "curly quote" : "typeset character"),
                  fmt::format("Type a plain {} in its place.", plain));
    }
    failParse(character,
              fmt::format("'{}' (U+{:04X}) is allowed only in strings and comments", written, code),
              "Remove it, or put it in quotes.");
}

void rejectUnopenedBracket(std::string_view text, Span closing) {
    failParse(closing, fmt::format("this '{}' has nothing to close", text[closing.begin]),
              "Remove it, or add the opening bracket that is missing before it.");
}

void rejectUnclosedBracket(std::string_view text, Span opening, std::string_view hint) {
    const char mark = text[opening.begin];
    failParse(opening, fmt::format("this '{}' is never closed", mark),
              hint.empty() ? fmt::format("Add the matching '{}'.", closerOf(mark)) : hint);
}

void rejectMismatchedBracket(std::string_view text, Span opening, Span closing) {
    failParse(
        closing,
        fmt::format("this '{}' does not match the '{}' before it", text[closing.begin], text[opening.begin]),
        fmt::format("Close that bracket with '{}' first.", closerOf(text[opening.begin])));
}

void rejectInstead(std::string_view text, std::string_view wanted, Span found, bool isAfter,
                   std::string_view hint) {
    failParse(found,
              fmt::format("expected {}{} '{}'", wanted, isAfter ? " after" : ", but found",
                          quotable(slice(text, found))),
              hint);
}

std::string_view quotable(std::string_view text) {
    constexpr std::size_t longest = 60;
    return text.size() <= longest && text.find_first_of("\r\n") == std::string_view::npos ? text : "...";
}

} // namespace stagelight
