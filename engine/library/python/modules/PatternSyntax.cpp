#include "engine/library/python/modules/PatternSyntax.h"

#include "engine/library/NumberText.h"
#include "engine/library/Unicode.h"
#include "engine/value/ProgramError.h"
#include "engine/value/Text.h"

#include <fmt/core.h>

#include <algorithm>

namespace stagelight::py {
namespace {

[[noreturn]] void badPattern(std::string_view problem, std::string_view text, std::size_t offset) {
    fail("re.error", fmt::format("{} at position {}", problem, countCodePoints(text.substr(0, offset))),
         "To match one of . * + ? ( ) [ ] { } | \\ itself, put a backslash before it, or use re.escape.");
}

bool isAsciiLetter(char character) {
    return character > 0 && isLetter(character);
}

/// Rewrites what PCRE2 would read differently, and finds the commonest mistakes in Python's words.
class PatternTranslator {
public:
    PatternTranslator(std::string_view pattern, Regex::Options options)
        : pattern(pattern), isVerbose(options.extended || pattern.starts_with("(?x")),
          isUnicode(options.unicodeClasses) {}

    std::string translate() {
        while (at < pattern.size()) {
            const char character = pattern[at++];
            if (character == '\\') {
                escape(false);
            } else if (character == '[') {
                characterSet();
            } else if (character == '#' && isVerbose) {
                at = std::min(pattern.find('\n', at), pattern.size());
            } else {
                plain(character);
            }
        }
        if (!open.empty()) {
            badPattern("missing ), unterminated subpattern", pattern, open.back());
        }
        return std::move(out);
    }

private:
    bool isNext(std::string_view text) const { return pattern.substr(at).starts_with(text); }

    void plain(char character) {
        if (character == '(' && (isNext("?u)") || isNext("?#"))) {
            at = std::min(pattern.find(')', at), pattern.size() - 1) + 1;
            return;
        }
        if (character == '(' && isNext("?a")) {
            unsupported("the inline flag (?a)", "Pass flags=re.ASCII.");
        }
        const bool isRepeat = character == '*' || character == '+' || character == '?';
        if (isRepeat && (at == 1 || (character != '?' && !open.empty() && open.back() == at - 2))) {
            badPattern("nothing to repeat", pattern, at - 1);
        }
        if (character == '(') {
            open.push_back(at - 1);
        } else if (character == ')') {
            if (open.empty()) {
                badPattern("unbalanced parenthesis", pattern, at - 1);
            }
            open.pop_back();
        }
        out += character;
        if (character == '{' && isNext(",") &&
            pattern.find_first_not_of("0123456789", at + 1) == pattern.find('}', at)) {
            out += pattern.find('}', at) == std::string_view::npos ? "" : "0";
        }
    }

    void characterSet() {
        const std::size_t start = at - 1;
        out += isNext("^") ? (++at, "[^") : "[";
        for (const std::size_t first = at; at == first || !isNext("]");) {
            if (at == pattern.size()) {
                badPattern("unterminated character set", pattern, start);
            }
            if (const char character = pattern[at++]; character == '\\') {
                escape(true);
            } else {
                // PCRE2 gives [:alpha:] and its like a meaning.
                out.append(character == '[' || character == ':' || character == '.' || character == '='
                               ? "\\"
                               : "") += character;
            }
        }
        out += pattern[at++];
    }

    void escape(bool isInSet) {
        if (at == pattern.size()) {
            badPattern("bad escape (end of pattern)", pattern, at - 1);
        }
        const char letter = pattern[at++];
        const std::string_view known = isInSet ? "abdDfnrsStvwWxuU" : "aAbBdDfnrsStvwWxuUZ";
        if (letter == 'N') {
            unsupported("\\N{name} in a regular expression");
        }
        if (isAsciiLetter(letter) && known.find(letter) == std::string_view::npos) {
            badPattern(fmt::format("bad escape \\{}", letter), pattern, at - 2);
        }
        if (letter == 'u' || letter == 'U') {
            const std::string_view digits = pattern.substr(at, letter == 'u' ? 4 : 8);
            at += digits.size();
            out += fmt::format("\\x{{{}}}", digits);
        } else if (isUnicode && (letter == 's' || (letter == 'S' && !isInSet))) {
            out += isInSet ? R"(\x1c-\x1f\s)" : letter == 's' ? R"([\x1c-\x1f\s])" : R"([^\x1c-\x1f\s])";
        } else {
            out += letter == 'Z' ? "\\z" : letter == 'v' ? "\\x0b" : std::string{'\\', letter};
        }
    }

    std::string_view pattern;
    bool isVerbose;
    bool isUnicode;
    std::size_t at = 0;
    std::vector<std::size_t> open; ///< Where each unclosed group starts.
    std::string out;
};

/// Reads what follows a backslash, if it names a group.
std::optional<std::string_view> takeGroupName(std::string_view replacement, std::size_t &at) {
    const std::string_view rest = replacement.substr(at);
    if (rest.starts_with("g<") && rest.find('>') != std::string_view::npos) {
        at += rest.find('>') + 1;
        return rest.substr(2, rest.find('>') - 2);
    }
    const std::string_view digits =
        rest.substr(0, std::min<std::size_t>(2, rest.find_first_not_of("0123456789")));
    if (digits.starts_with('0')) {
        unsupported("an octal escape in a replacement", "For the whole match, write \\g<0>.");
    }
    at += digits.size();
    return digits.empty() ? std::nullopt : std::optional(digits);
}

} // namespace

std::shared_ptr<const Regex> compilePattern(std::string_view pattern, std::int64_t flags) {
    if ((flags & ~(IgnoreCase | Multiline | DotAll | UnicodeClasses | Verbose | AsciiClasses)) != 0) {
        unsupported(fmt::format("the regular expression flags {}", flags));
    }
    try {
        return Regex::compile(pattern,
                              {.ignoreCase = (flags & IgnoreCase) != 0,
                               .multiline = (flags & Multiline) != 0,
                               .dotAll = (flags & DotAll) != 0,
                               .extended = (flags & Verbose) != 0,
                               .unicodeClasses = (flags & AsciiClasses) == 0},
                              [](std::string_view text, Regex::Options options) {
                                  return PatternTranslator(text, options).translate();
                              });
    } catch (const RegexError &error) {
        fail("re.error", error.message);
    }
}

std::size_t groupNumber(const Regex &regex, std::string_view name) {
    const auto found =
        std::ranges::find_if(regex.groupNames(), [&](const auto &group) { return group.first == name; });
    return found == regex.groupNames().end() ? std::string::npos : found->second;
}

std::vector<ReplacementPart> parseReplacement(std::string_view replacement, const Regex &regex) {
    std::vector<ReplacementPart> parts(1);
    for (std::size_t at = 0; at < replacement.size();) {
        const std::size_t start = at;
        if (const char character = replacement[at++]; character != '\\') {
            parts.back().text += character;
        } else if (const std::optional<std::string_view> name = takeGroupName(replacement, at)) {
            const std::optional<std::int64_t> number = parseInt64(*name);
            parts.back().group = number ? *number : groupNumber(regex, *name);
            if (parts.back().group > regex.groupCount()) {
                number ? badPattern(fmt::format("invalid group reference {}", *name), replacement,
                                    name->data() - replacement.data())
                       : fail("IndexError", fmt::format("unknown group name '{}'", *name));
            }
            parts.emplace_back();
        } else if (at == replacement.size()) {
            badPattern("bad escape (end of pattern)", replacement, start);
        } else if (const std::size_t control = std::string_view("abfnrtv\\").find(replacement[at]);
                   control != std::string_view::npos) {
            parts.back().text += "\a\b\f\n\r\t\v\\"[control];
            ++at;
        } else if (isAsciiLetter(replacement[at])) {
            badPattern(fmt::format("bad escape \\{}", replacement[at]), replacement, start);
        } else {
            parts.back().text += '\\';
        }
    }
    return parts;
}

} // namespace stagelight::py
