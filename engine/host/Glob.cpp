#include "engine/host/Glob.h"

#include "engine/value/ProgramError.h"

#include <utf8proc.h>

namespace stagelight {
namespace {

/// The positions of the first brace that is closed, of its own commas and of its end; or none.
std::vector<std::size_t> firstBraceGroup(std::string_view pattern) {
    std::vector<std::size_t> marks;
    int depth = 0;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        const char character = pattern[at];
        if (character == '\\') {
            ++at;
            continue;
        }
        depth += character == '{' ? 1 : 0;
        if (depth == 1 && (character == '{' || character == ',' || character == '}')) {
            marks.push_back(at);
        }
        if (character == '}' && depth == 1) {
            return marks;
        }
        depth -= character == '}' && depth > 0 ? 1 : 0;
    }
    return {};
}

/// A byte that is not UTF-8 counts as a character.
int takeGlobCharacter(std::string_view &text) {
    utf8proc_int32_t character = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t *>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &character);
    if (size < 1) {
        character = static_cast<unsigned char>(text.front());
    }
    text.remove_prefix(size < 1 ? 1 : size);
    return character;
}

int takePlainCharacter(std::string_view &pattern) {
    if (pattern.size() > 1 && pattern.front() == '\\') {
        pattern.remove_prefix(1);
    }
    return takeGlobCharacter(pattern);
}

/// Takes one element other than `*` off the pattern, and says whether it admits the character.
bool takeGlobElement(std::string_view &pattern, int character) {
    if (pattern.front() == '?') {
        pattern.remove_prefix(1);
        return true;
    }
    if (pattern.front() != '[' || pattern.find(']') == std::string_view::npos) {
        return takePlainCharacter(pattern) == character;
    }
    const bool negated = pattern[1] == '^' || pattern[1] == '!';
    pattern.remove_prefix(negated ? 2 : 1);
    bool listed = false;
    while (!pattern.empty() && pattern.front() != ']') {
        const int first = takePlainCharacter(pattern);
        int last = first;
        if (pattern.size() > 1 && pattern[0] == '-' && pattern[1] != ']') {
            pattern.remove_prefix(1);
            last = takePlainCharacter(pattern);
        }
        listed = listed || (first <= character && character <= last);
    }
    pattern.remove_prefix(pattern.empty() ? 0 : 1);
    return listed != negated;
}

} // namespace

bool hasWildcards(std::string_view pattern) {
    return pattern.find_first_of("*?[{") != std::string_view::npos;
}

std::vector<std::string> expandBraces(const std::string &pattern) {
    constexpr std::size_t mostAlternatives = 10000;
    std::vector<std::string> expanded;
    std::vector<std::string> pending{pattern};
    while (!pending.empty()) {
        const std::string next = std::move(pending.back());
        pending.pop_back();
        const std::vector<std::size_t> marks = firstBraceGroup(next);
        if (marks.empty()) {
            expanded.push_back(next);
        }
        for (std::size_t mark = marks.size(); mark-- > 1;) {
            pending.push_back(next.substr(0, marks.front()) +
                              next.substr(marks[mark - 1] + 1, marks[mark] - marks[mark - 1] - 1) +
                              next.substr(marks.back() + 1));
        }
        if (expanded.size() + pending.size() > mostAlternatives) {
            unsupported("a path pattern with more than 10,000 alternatives in braces",
                        "Use * or a range such as [0-9] instead.");
        }
    }
    return expanded;
}

bool matchesGlob(std::string_view pattern, std::string_view name) {
    // Only the latest star ever needs to take more, so the time is at worst the product of the lengths.
    bool starred = false;
    std::string_view patternAfterStar;
    std::string_view nameAfterStar;
    while (!name.empty()) {
        if (pattern.starts_with('*')) {
            pattern.remove_prefix(1);
            starred = true;
            patternAfterStar = pattern;
            nameAfterStar = name;
        } else if (pattern.empty() || !takeGlobElement(pattern, takeGlobCharacter(name))) {
            if (!starred) {
                return false;
            }
            takeGlobCharacter(nameAfterStar);
            pattern = patternAfterStar;
            name = nameAfterStar;
        }
    }
    return pattern.find_first_not_of('*') == std::string_view::npos;
}

} // namespace stagelight
