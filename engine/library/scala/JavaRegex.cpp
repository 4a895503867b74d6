#include "engine/library/scala/JavaRegex.h"

#include "engine/library/scala/Strings.h"
#include "engine/value/Text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

namespace stagelight::scalalib {
namespace {

/// What stands for one of Java's named classes inside PCRE2's brackets. Empty if the name means the same.
std::string_view classContents(std::string_view name) {
    using Named = std::pair<std::string_view, std::string_view>;
    static constexpr auto classes = std::to_array<Named>({{"Alpha", "[:alpha:]"},
                                                          {"Alnum", "[:alnum:]"},
                                                          {"Digit", "[:digit:]"},
                                                          {"Lower", "[:lower:]"},
                                                          {"Upper", "[:upper:]"},
                                                          {"Punct", "[:punct:]"},
                                                          {"Space", "[:space:]"},
                                                          {"Blank", "[:blank:]"},
                                                          {"Print", "[:print:]"},
                                                          {"Graph", "[:graph:]"},
                                                          {"Cntrl", "[:cntrl:]"},
                                                          {"XDigit", "[:xdigit:]"},
                                                          {"ASCII", "[:ascii:]"}});
    const auto found = std::ranges::find(classes, name, &Named::first);
    return found == classes.end() ? std::string_view() : found->second;
}

std::string_view propertyName(std::string_view name) {
    name.remove_prefix(name.starts_with("Is") ? 2 : 0);
    return name == "Letter" || name == "javaLetter" ? "L"
           : name == "Punctuation"                  ? "P"
           : name == "Digit"                        ? "Nd"
           : name == "javaLowerCase"                ? "Ll"
           : name == "javaUpperCase"                ? "Lu"
                                                    : name;
}

/// Rewrites the parts of Java's syntax that PCRE2 spells differently.
class Translator {
public:
    explicit Translator(std::string_view pattern) : rest(pattern) {}

    std::string run() && {
        while (!rest.empty()) {
            if (rest.front() == '\\') {
                translateEscape();
            } else if (depth > 0 || rest.front() == '[') {
                translateInClass();
            } else {
                copy(1);
            }
        }
        return std::move(result);
    }

private:
    void copy(std::size_t size) {
        result += rest.substr(0, size);
        rest.remove_prefix(std::min(size, rest.size()));
    }

    void translateEscape() {
        const std::size_t close = rest.find('}');
        if ((rest.starts_with("\\p{") || rest.starts_with("\\P{")) && close != std::string_view::npos) {
            const std::string_view name = rest.substr(3, close - 3);
            std::string contents(classContents(name));
            if (!contents.empty() && rest[1] == 'P') {
                contents.insert(2, "^");
            }
            result += contents.empty() ? fmt::format("\\{}{{{}}}", rest[1], propertyName(name))
                      : depth > 0      ? contents
                                       : '[' + contents + ']';
            rest.remove_prefix(close + 1);
        } else if (rest.starts_with("\\u") && rest.size() >= 6) {
            result += fmt::format("\\x{{{}}}", rest.substr(2, 4));
            rest.remove_prefix(6);
            return;
        } else if (rest.starts_with("\\Q")) {
            copy(std::min(rest.find("\\E"), rest.size()) + 2);
            return;
        } else {
            const bool isClass =
                rest.size() > 1 && std::string_view("wWdDsS").find(rest[1]) != std::string_view::npos;
            copy(2);
            if (!isClass) {
                return;
            }
        }
        // After a class, a hyphen makes no range.
        if (depth > 0 && rest.starts_with('-')) {
            result += '\\';
            copy(1);
        }
    }

    void translateInClass() {
        if (rest.starts_with("&&[") && depth == 1) {
            // [a&&[b]] is a lookahead for a, followed by [b].
            result.insert(classStart, "(?:(?=");
            result += "])";
            rest.remove_prefix(2);
            depth = 0;
            isIntersection = true;
        } else if (rest.starts_with("&&") || (depth > 0 && rest.starts_with("[^"))) {
            unsupported("this combination of character classes in a regular expression");
        } else if (rest.front() == '[') {
            classStart = depth == 0 ? result.size() : classStart;
            if (depth++ == 0) {
                copy(rest.starts_with("[^]") ? 3 : rest.starts_with("[^") || rest.starts_with("[]") ? 2 : 1);
            } else {
                rest.remove_prefix(1);
            }
        } else if (rest.front() == ']' && --depth > 0) {
            rest.remove_prefix(1);
        } else if (rest.starts_with("]]") && std::exchange(isIntersection, false)) {
            result += "])";
            rest.remove_prefix(2);
        } else {
            // PCRE2 would take [.a.] or [:a:] for POSIX's syntax.
            result += rest.front() == '.' || rest.front() == ':' || rest.front() == '=' ? "\\" : "";
            copy(1);
        }
    }

    std::string_view rest;
    std::string result;
    int depth = 0;
    std::size_t classStart = 0;
    bool isIntersection = false;
};

std::shared_ptr<const Regex> compileJavaRegex(std::string_view pattern) {
    try {
        if (pattern.find_first_of("[pPu") == std::string_view::npos) {
            return Regex::compile(pattern, {});
        }
        return Regex::compile(Translator(pattern).run(), {});
    } catch (const RegexError &error) {
        fail(
            "java.util.regex.PatternSyntaxException", fmt::format("{} in {}", error.message, pattern),
            R"(split, replaceAll and matches take regular expressions. For a plain * + ? ( or [, write \\ before it.)");
    }
}

/// The one ASCII character that the pattern matches, if it is no more than that.
std::optional<char> plainSeparator(std::string_view pattern) {
    if (pattern.size() == 1 && std::string_view(".$|()[{^?*+\\").find(pattern[0]) == std::string_view::npos) {
        return pattern[0];
    }
    if (pattern == "\\t" || (pattern.size() == 2 && pattern[0] == '\\' &&
                             std::ispunct(static_cast<unsigned char>(pattern[1])) != 0)) {
        return pattern[1] == 't' ? '\t' : pattern[1];
    }
    return std::nullopt;
}

using AsciiClass = std::array<bool, 128>;

/// Which ASCII characters a pattern such as \W+ or [^a-z'] matches, or null if it is more than one class.
const AsciiClass *asciiClassOf(std::string_view pattern) {
    thread_local std::string latest;
    thread_local std::optional<AsciiClass> members;
    if (pattern != latest) {
        const bool isClass = JavaMatcher(R"((\\[wWdDsS]|\[(\\.|[^\]\[\\])+\])\+?)", Value::string(pattern))
                                 .find(Regex::Anchor::Whole);
        AsciiClass found{};
        for (std::size_t code = 0; isClass && code < found.size(); ++code) {
            found.at(code) =
                JavaMatcher(pattern, Value::string(std::string(1, static_cast<char>(code)))).find();
        }
        members = isClass ? std::optional(found) : std::nullopt;
        latest = pattern;
    }
    return members ? &*members : nullptr;
}

void splitOnClass(std::string_view text, const AsciiClass &separators, bool mergesRuns,
                  std::vector<Value> &pieces) {
    pieces.reserve(std::min<std::size_t>(text.size() / 4 + 2, 64));
    std::size_t start = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (separators[static_cast<unsigned char>(text[at])]) {
            if (!mergesRuns || at > start || at == 0) {
                pieces.push_back(Value::string(text.substr(start, at - start)));
            }
            start = at + 1;
        }
    }
    pieces.push_back(Value::string(text.substr(start)));
}

void splitByRegex(const Value &string, std::string_view pattern, std::int64_t limit,
                  std::vector<Value> &pieces) {
    const std::string_view text = string.asString();
    const std::int64_t before = std::ssize(pieces);
    std::size_t start = 0;
    for (JavaMatcher matcher(pattern, string); std::ssize(pieces) - before != limit - 1 && matcher.find();) {
        // An empty match at the very start gives no piece.
        if (const Regex::Group separator = matcher.groups().front(); separator.end > 0) {
            pieces.push_back(Value::string(text.substr(start, separator.start - start)));
            start = separator.end;
        }
    }
    pieces.push_back(Value::string(text.substr(start)));
}

} // namespace

JavaMatcher::JavaMatcher(std::string_view pattern, Value subject)
    : subject(std::move(subject)), regex(compileJavaRegex(pattern)) {}

bool JavaMatcher::find(Regex::Anchor anchor) {
    const std::string_view text = subject.asString();
    const std::size_t start = anchor == Regex::Anchor::None ? next : 0;
    if (start > text.size() ||
        !regex->find({.subject = text, .isAscii = isAscii(subject), .start = start, .anchor = anchor},
                     found)) {
        found.clear();
        return false;
    }
    next = found.front().end;
    if (found.front().start == next) {
        do {
            ++next;
        } while (next < text.size() && (text[next] & 0xC0) == 0x80);
    }
    return true;
}

Value JavaMatcher::group(std::size_t number) const {
    if (found.empty()) {
        throwJava("IllegalStateException", "No match found");
    }
    if (number >= found.size()) {
        throwJava("IndexOutOfBoundsException", fmt::format("No group {}", number));
    }
    return found[number].matched() ? Value::string(found[number].in(subject.asString())) : Value::none();
}

std::size_t JavaMatcher::groupNamed(std::string_view name) const {
    const auto &names = regex->groupNames();
    const auto named = std::ranges::find(names, name, &std::pair<std::string, std::size_t>::first);
    if (named == names.end()) {
        throwJava("IllegalArgumentException", fmt::format("No group with name <{}>", name));
    }
    return named->second;
}

void JavaMatcher::appendReplacement(std::string &text, std::string_view replacement) const {
    const auto digitAt = [&](std::size_t at) {
        return at < replacement.size() && replacement[at] >= '0' && replacement[at] <= '9';
    };
    for (std::size_t at = 0; at < replacement.size(); ++at) {
        if (replacement[at] != '$') {
            at += replacement[at] == '\\' ? 1 : 0;
            if (at == replacement.size()) {
                throwJava("IllegalArgumentException", "character to be escaped is missing");
            }
            text += replacement[at];
            continue;
        }
        std::size_t number = 0;
        if (const std::size_t close = replacement.find('}', at);
            replacement.substr(at).starts_with("${") && close != std::string_view::npos) {
            number = groupNamed(replacement.substr(at + 2, close - at - 2));
            at = close;
        } else if (digitAt(at + 1)) {
            do {
                number = number * 10 + (replacement[++at] - '0');
            } while (digitAt(at + 1) && number * 10 + (replacement[at + 1] - '0') <= groupCount());
        } else {
            throwJava("IllegalArgumentException", "Illegal group reference",
                      R"(For a plain dollar sign in a replacement, write "\\$".)");
        }
        const Value part = group(number);
        text += part.isNone() ? "" : part.asString();
    }
}

void splitString(const Value &string, std::string_view pattern, std::int64_t limit,
                 std::vector<Value> &pieces) {
    const std::string_view text = string.asString();
    if (text.empty()) {
        pieces.push_back(string);
        return;
    }
    const std::size_t before = pieces.size();
    if (const std::optional<char> separator = limit <= 0 ? plainSeparator(pattern) : std::nullopt) {
        splitOnEach(string, {*separator, *separator}, pieces);
    } else if (limit <= 0 && pattern == "\\s+") {
        const auto isSpace = [](char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); };
        pieces.insert(pieces.end(), isSpace(text.front()) ? 1 : 0, Value::string({}));
        splitOnRuns(string, {'\t', '\r', ' ', ' '}, pieces);
        pieces.insert(pieces.end(), isSpace(text.back()) ? 1 : 0, Value::string({}));
    } else if (const AsciiClass *separators =
                   limit <= 0 && isAscii(string) ? asciiClassOf(pattern) : nullptr) {
        splitOnClass(text, *separators, pattern.ends_with('+'), pieces);
    } else {
        splitByRegex(string, pattern, limit, pieces);
    }
    while (limit == 0 && pieces.size() > before && pieces.back().asString().empty()) {
        pieces.pop_back();
    }
}

std::vector<Value> splitString(const Value &string, std::string_view pattern, std::int64_t limit) {
    std::vector<Value> pieces;
    splitString(string, pattern, limit, pieces);
    return pieces;
}

} // namespace stagelight::scalalib
