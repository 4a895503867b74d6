#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace stagelight {

/// Why a pattern does not compile, in PCRE2's words and numbers.
struct RegexError {
    int code = 0;
    std::string message;
    std::size_t offset = 0;
};

/// A compiled regular expression in PCRE2's syntax, over valid UTF-8. It belongs to one thread.
class Regex {
public:
    struct Options {
        bool ignoreCase = false;
        bool multiline = false;
        bool dotAll = false;
        bool extended = false;
        bool unicodeClasses = false; ///< Whether \w, \d, \s and \b go beyond ASCII.
    };
    enum class Anchor : std::uint8_t { None, Start, Whole };
    /// A group's byte offsets in the subject.
    struct Group {
        std::size_t start;
        std::size_t end;
        bool matched() const { return start != std::string_view::npos; }
        std::string_view in(std::string_view subject) const { return subject.substr(start, end - start); }
    };
    struct Search {
        std::string_view subject;
        bool isAscii = false; ///< Known of the subject, which allows a faster search.
        std::size_t start = 0;
        Anchor anchor = Anchor::None;
        bool refuseEmptyAtStart = false;
    };

    /// Rewrites a language's own dialect in PCRE2's.
    using Translate = std::string (*)(std::string_view pattern, Options options);

    /// From this thread's cache of recent patterns if it is there. Throws RegexError.
    static std::shared_ptr<const Regex> compile(std::string_view pattern, Options options,
                                                Translate translate = nullptr);
    Regex(std::string pattern, Options options);
    ~Regex();

    /// Fills `groups`, the whole match first. A search that backtracks beyond a limit stops the program.
    bool find(const Search &search, std::vector<Group> &groups) const;
    /// Without the whole match.
    std::size_t groupCount() const { return groups; }
    /// Names and numbers, ordered by number.
    const std::vector<std::pair<std::string, std::size_t>> &groupNames() const { return names; }

private:
    struct Program;
    const Program &program(Anchor anchor, bool forAscii) const;

    std::string pattern;
    Options options;
    std::size_t groups = 0;
    std::vector<std::pair<std::string, std::size_t>> names;
    bool hasAsciiForm = false;
    /// PCRE2's machine code fixes anchoring and UTF-8 handling, so each pairing is compiled when first used.
    mutable std::array<std::unique_ptr<Program>, 6> programs;
};

} // namespace stagelight
